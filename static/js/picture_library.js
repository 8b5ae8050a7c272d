// The library page: uploads one file after another, and copies what shows a picture in a text.
import { element } from "./elements.js";
import { onDroppedFiles, progressWords, uploadPicture } from "./picture_upload.js";
import { toast } from "./toasts.js";

const page = document.getElementById("live");
const { uploadTo } = document.getElementById("library").dataset;
const { megabytes } = document.getElementById("picture").dataset;

// It stands outside the part of the page that each frame replaces.
const report = element("div", { className: "card stack upload-report", hidden: true });
const status = element("p");
const refusals = element("ul", { className: "error" });
const close = element("button", { type: "button", textContent: "Close", onclick: () => (report.hidden = true) });
report.setAttribute("role", "status");
report.append(status, refusals, close);
document.body.append(report);

const waiting = [];
let isBusy = false;

async function upload(files) {
  waiting.push(...files);
  if (isBusy || !waiting.length) return;
  isBusy = close.hidden = true;
  report.hidden = false;
  refusals.replaceChildren();
  const added = new Set();
  while (waiting.length) {
    const file = waiting.shift();
    const more = () => (waiting.length ? ` (${waiting.length} more to go)` : "");
    const onProgress = (share) => (status.textContent = progressWords(file.name, share) + more());
    await uploadPicture(uploadTo, file, { megabytes, onProgress }).then(
      ({ id }) => added.add(id),
      ({ message }) => refusals.append(element("li", { textContent: message })),
    );
  }
  status.textContent = added.size === 1 ? "1 picture is in the library." : `${added.size} pictures are in the library.`;
  if (!added.size) status.textContent = "Nothing was added.";
  isBusy = close.hidden = false;
  report.hidden = !refusals.children.length;
  if (report.hidden) toast(status.textContent);
}

page.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  upload([...target.files]);
  target.value = "";
});
document.addEventListener("paste", ({ clipboardData }) => upload([...clipboardData.files]));
window.addEventListener("beforeunload", (event) => isBusy && event.preventDefault());
onDroppedFiles(page, upload);

// Over plain HTTP there is no navigator.clipboard.
page.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-copy-picture]")) return;
  document.getElementById("to-paste").select();
  toast(document.execCommand("copy") ? "Copied. Paste it in any text." : "It is selected, for you to copy.");
});
