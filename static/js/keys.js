// A button with aria-keyshortcuts is pressed by that key, unless the key is being typed somewhere.
import { hasSingleKeys } from "./shortcuts.js";

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !hasSingleKeys()) return;
  if (event.target.closest("input:not([type=radio], [type=checkbox]), select, textarea, dialog")) return;
  const key = CSS.escape(event.key.toLowerCase());
  document.querySelector(`button[aria-keyshortcuts~="${key}"]`)?.click();
});
