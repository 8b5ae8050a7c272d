// What Safari before 15.4 lacks. Only a browser without :has() loads this, as each got that last.

function at(index) {
  return this[index < 0 ? this.length + index : index];
}

if (!Array.prototype.at) Object.defineProperty(Array.prototype, "at", { value: at });

// htmx reports a request that has timed out only if its signal gives that reason.
if (!("reason" in AbortSignal.prototype)) {
  const { abort } = AbortController.prototype;
  AbortController.prototype.abort = function (reason) {
    this.signal.reason ??= reason;
    abort.call(this);
  };
}

// An open keypad takes the place of the button that would roll.
function markKeypads() {
  for (const dock of document.querySelectorAll(".dock")) {
    dock.classList.toggle("keying", Boolean(dock.querySelector(".keypad[open]")));
  }
}

document.addEventListener("toggle", markKeypads, { capture: true });
document.addEventListener("live:frame", markKeypads);
markKeypads();

function standInFor(dialog) {
  let opener;
  dialog.classList.add("stand-in");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.showModal = () => {
    opener = document.activeElement;
    dialog.setAttribute("open", "");
    dialog.querySelector("input:not([type=hidden]), select, button, a")?.focus();
  };
  dialog.close = () => {
    dialog.removeAttribute("open");
    opener?.focus();
  };
}

// Nothing behind an open dialog takes a tap, and its own closing button sends no form.
function guardDialog(event) {
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return;
  const closes = event.target.closest("[formmethod=dialog], form[method=dialog] button");
  if (dialog.contains(event.target) && !closes) return;
  event.preventDefault();
  event.stopPropagation();
  if (closes) dialog.close();
}

if (!window.HTMLDialogElement) {
  document.querySelectorAll("dialog").forEach(standInFor);
  window.addEventListener("click", guardDialog, { capture: true });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.querySelector("dialog[open]")?.close();
  });
}
