// A button with aria-keyshortcuts is pressed by that key, unless the key is being typed somewhere.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !hasSingleKeys()) return;
  if (event.target.closest("input:not([type=radio], [type=checkbox]), select, textarea, dialog")) return;
  document.querySelector(`button[aria-keyshortcuts~="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});
