// Changing a textarea as typing would, so that Ctrl+Z takes the change back.
import { element } from "./elements.js";
import { toast } from "./toasts.js";

// Only execCommand() reaches the browser's own history, and only in the field that has the focus.
export function replaceRange(textarea, start, end, words) {
  const { selectionStart, selectionEnd, scrollTop } = textarea;
  const isCaretThere = start <= selectionStart && selectionStart <= end;
  const moved = (place) => (place >= end ? place + words.length - (end - start) : Math.min(place, start));
  const focused = document.activeElement;
  const { scrollX, scrollY } = window;
  textarea.focus({ preventScroll: true });
  textarea.setSelectionRange(0, 0); // which parts this change from the typing before it
  textarea.setSelectionRange(start, end);
  const command = words || start === end ? "insertText" : "delete";
  if (document.activeElement !== textarea || !document.execCommand(command, false, words)) {
    textarea.setRangeText(words, start, end, "end");
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (focused !== textarea) focused?.focus({ preventScroll: true });
  if (isCaretThere && focused === textarea) return;
  if (!isCaretThere) textarea.setSelectionRange(moved(selectionStart), moved(selectionEnd));
  textarea.scrollTop = scrollTop;
  window.scrollTo(scrollX, scrollY);
}

// The line breaks that put words at this place in a paragraph of their own.
export function asParagraph(textarea, start, end, words) {
  const before = textarea.value.slice(Math.max(0, start - 2), start);
  const after = textarea.value.slice(end, end + 2);
  const opening = start === 0 ? "" : "\n\n".slice(before.match(/\n*$/)[0].length);
  const closing = after ? "\n\n".slice(after.match(/^\n*/)[0].length) : "\n";
  return opening + words + closing;
}

// A form is not sent while one of its texts still waits for something.
const waits = new Set();
let held = null; // the form, and the name and value of the button that sent it

// Safari 15 has no requestSubmit(), and taps.js still holds the Save button.
function sendHeldForm() {
  if (!held || waits.size) return;
  const { form, name, value } = held;
  const sender = element("input", { type: "submit", hidden: true, name, value });
  form.append(sender);
  held = null;
  sender.click();
  sender.remove();
}

// Gives the function that ends the wait. After a failure the form stays, with the reason on it.
export function holdForm(form, fileName = "") {
  const wait = { form, fileName };
  waits.add(wait);
  return (hasFailed = false) => {
    waits.delete(wait);
    if (hasFailed && held && fileName) toast(`Not saved yet, since ${fileName} did not go in. Save again to go without it.`, "error");
    if (hasFailed) held = null;
    sendHeldForm();
  };
}

const awaitedFile = () => [...waits].find(({ fileName }) => fileName)?.fileName;

document.addEventListener("submit", (event) => {
  if (![...waits].some(({ form }) => form === event.target)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  held = { form: event.target, name: event.submitter?.name ?? "", value: event.submitter?.value ?? "" };
  if (awaitedFile()) toast(`It will be saved as soon as ${awaitedFile()} has arrived.`);
}, { capture: true });

window.addEventListener("beforeunload", (event) => {
  if (awaitedFile()) event.preventDefault();
});
