// A button with aria-keyshortcuts is pressed by that key, unless the key is being typed somewhere.
// A key presses only what is on show, and says so when it does nothing.
import { hasSingleKeys } from "./shortcuts.js";
import { toast } from "./toasts.js";

const KEYS = ["n", "d", "r", "e", "u"];

// Twins take turns in one place, and each keeps its key.
function isOnShow(button) {
  const place = button.matches("[data-twin]") ? button.parentElement : button;
  return place.getClientRects().length > 0 && !button.closest("details:not([open])");
}

function press(key) {
  const button = [...document.querySelectorAll(`button[aria-keyshortcuts~="${key}"]:enabled`)].find(isOnShow);
  if (!button) {
    toast(`${key.toUpperCase()} has nothing to do just now.`, "warning");
  } else if (button.matches("[aria-disabled]")) {
    toast(`${key.toUpperCase()} came too soon after the last step. Press it again.`, "warning");
  } else {
    document.querySelector(".toast.warning")?.remove();
    button.scrollIntoView({ block: "nearest" });
    button.click();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !hasSingleKeys()) return;
  if (event.target.closest("input:not([type=radio], [type=checkbox]), select, textarea, dialog")) return;
  if (KEYS.includes(event.key.toLowerCase())) press(event.key.toLowerCase());
});
