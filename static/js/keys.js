// A button with aria-keyshortcuts is pressed by that key, unless the key is being typed somewhere.
// A key presses only what is on show, and says so when it does nothing.
import { hasSingleKeys } from "./shortcuts.js";
import { toast } from "./toasts.js";

const KEYS = ["n", "d", "r", "e", "u"];
const FIELDS = "input:not([type=radio], [type=checkbox]), select, textarea, dialog";
const TYPING_MS = 1500;

// Words that miss their field, as when a frame has taken it away, must not play the round.
let typedAt = -Infinity;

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
  const key = event.key?.toLowerCase() ?? ""; // a browser's autofill names none
  const isInField = event.target.closest(FIELDS);
  const isTyping = event.timeStamp < typedAt + TYPING_MS;
  if (["enter", "tab", "escape"].includes(key)) {
    typedAt = -Infinity;
  } else if (isInField || isTyping || (/^\p{L}$/u.test(key) && !KEYS.includes(key))) {
    typedAt = event.timeStamp;
    if (!isInField && KEYS.includes(key)) toast(`${key.toUpperCase()} did nothing, as you seem to be typing.`, "warning");
  } else if (KEYS.includes(key)) {
    press(key);
  }
});
document.addEventListener("pointerdown", () => (typedAt = -Infinity));
