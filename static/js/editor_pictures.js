// A picture that is pasted or dropped in a text goes to the library. Meanwhile a few words hold
// its place, wherever typing moves them.
import { element } from "./elements.js";
import { pickPicture } from "./picture_picker.js";
import { atCaret, underPointer } from "./picture_places.js";
import { ignoreMissedDrops, onDroppedFiles, progressWords, uploadPicture } from "./picture_upload.js";
import { holdForm, replaceRange } from "./text_edits.js";

let queue = Promise.resolve();
let added = 0;

// A browser calls every pasted picture image.png.
function withOwnName(file) {
  if (!/^image\.\w+$/.test(file.name)) return file;
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const name = `Pasted ${now.slice(0, 10)} ${now.slice(11, 19).replaceAll(":", "")}`;
  return new File([file], file.name.replace("image", name), { type: file.type });
}

function insert(textarea, { place, around }, pictures) {
  textarea.focus({ preventScroll: true });
  textarea.setSelectionRange(place, place);
  replaceRange(textarea, place, place, around(pictures));
}

export async function insertFromLibrary(textarea) {
  const choice = await pickPicture(textarea.closest(".editor").dataset.choices);
  if (choice) insert(textarea, atCaret(textarea), [`![[${choice.name}]]`]);
}

// If nothing has happened since, the placeholder leaves the history too, so Ctrl+Z skips it.
function takeBack(textarea, { before, after, caret }) {
  if (textarea.value !== after || textarea.selectionStart !== caret || document.activeElement !== textarea) return false;
  document.execCommand("undo");
  if (textarea.value === before) return true;
  if (textarea.value !== after) document.execCommand("redo");
  return false;
}

// A draft may still hold one from before a reload.
function newPlaceholder(textarea) {
  const words = `[Adding picture ${(added += 1)}…]`;
  return textarea.value.includes(words) ? newPlaceholder(textarea) : words;
}

// Gives whether its place was still there. A picture that was refused takes its line breaks along.
function fill(textarea, placeholder, words, history) {
  const withBreaks = history && !words && history.spot.around([placeholder]);
  const going = withBreaks && textarea.value.includes(withBreaks) ? withBreaks : placeholder;
  const start = textarea.value.indexOf(going);
  if (start < 0) return false;
  if (!(history && takeBack(textarea, history))) replaceRange(textarea, start, start + going.length, words);
  else if (words) insert(textarea, history.spot, [words]);
  return true;
}

export function takePictures(editor, textarea) {
  const { uploadTo, limit: megabytes } = editor.dataset;
  const lines = editor.querySelector(".uploads");
  let composed = Promise.resolve(); // a change would cut short a word that is being composed

  async function send(file, placeholder, history) {
    const line = element("p", { className: "hint", textContent: progressWords(file.name, 0) });
    const onProgress = (share) => (line.textContent = progressWords(file.name, share));
    const release = holdForm(textarea.form, file.name);
    lines.append(line);
    const sent = queue.then(() => uploadPicture(uploadTo, file, { megabytes, onProgress }));
    queue = sent.catch((error) => error);
    const { name, message, id } = await queue;
    await composed;
    const isPlaced = fill(textarea, placeholder, id ? `![[${name}]]` : "", history);
    if (!id) Object.assign(line, { className: "error", textContent: message }).scrollIntoView({ block: "nearest" });
    else if (isPlaced) line.remove();
    else line.textContent = `Its place in the text is gone, but the library has it: ![[${name}]]`;
    if (!id) line.setAttribute("role", "alert");
    editor.dispatchEvent(new Event("editor:changed"));
    release(!id);
  }

  function take(files, spot) {
    if (!files.length) return;
    editor.querySelector("[data-view=write]").click();
    for (const line of lines.querySelectorAll(".error")) line.remove();
    const placeholders = files.map(() => newPlaceholder(textarea));
    const before = textarea.value;
    insert(textarea, spot, placeholders);
    const history = files.length === 1 && { spot, before, after: textarea.value, caret: textarea.selectionStart };
    files.forEach((file, index) => send(file, placeholders[index], history));
  }

  // Cells that are copied from a spreadsheet come with a picture of themselves.
  textarea.addEventListener("paste", (event) => {
    const files = [...event.clipboardData.files];
    const words = event.clipboardData.getData("text/plain").trim();
    const namesTheFiles = /^(https?|file):\S+$/.test(words) || files.some(({ name }) => words.includes(name));
    if (!files.length || (words && !namesTheFiles)) return;
    event.preventDefault();
    take(files.map(withOwnName), atCaret(textarea));
  });
  textarea.addEventListener("compositionstart", () => {
    composed = new Promise((resolve) => textarea.addEventListener("compositionend", () => setTimeout(resolve), { once: true }));
  });
  onDroppedFiles(editor, (files, event) => take(files, underPointer(textarea, event)));
}

ignoreMissedDrops();
