// A file that takes a while to make shows its progress, and says so if it fails.
import { element } from "./elements.js";
import { toast, toasts } from "./toasts.js";

const KEEP_FILE_MS = 60000;

function showProgress() {
  const line = element("label", { className: "toast progress-of", textContent: "Making the file…" });
  const bar = element("progress");
  line.append(bar);
  toasts.replaceChildren(line);
  return bar;
}

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''(.*)/i);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="(.*)"/)[1];
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  toast(`Saved as ${name}`);
}

async function showFailure(blob) {
  const answer = blob?.type.includes("json") ? JSON.parse(await blob.text()) : {};
  toast(answer.message || "The file could not be made. Try again.", "error");
}

function download(address) {
  const bar = showProgress();
  const request = new XMLHttpRequest();
  request.responseType = "blob";
  request.onprogress = ({ loaded, total }) => {
    if (total) bar.value = loaded / total;
  };
  request.onloadend = () => {
    const disposition = request.getResponseHeader("Content-Disposition");
    if (disposition) save(request.response, fileName(disposition));
    else showFailure(request.response);
  };
  request.open("GET", address);
  request.setRequestHeader("Accept", "application/json, */*");
  request.send();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-slow]");
  if (!link) return;
  event.preventDefault();
  if (!toasts.querySelector("progress")) download(link.href);
});
