// Sends one file to the library. It gives the picture's id and name, or throws words to show.
import { csrfToken } from "./csrf.js";

const MEGABYTE = 2 ** 20;

function refusalOf(request, file) {
  if (request.getResponseHeader("Signed-Out")) {
    return `${file.name} was not added: you are signed out. Sign in again in another tab, then add it again.`;
  }
  if (request.response?.message) return request.response.message;
  if (request.status === 404) return `${file.name} was not added: you have no seat here.`;
  if (request.status === 403) return `${file.name} was not added. Reload the page and try again.`;
  if (request.status) return `${file.name} was not added: the server reports an error.`;
  return `The table did not answer, so ${file.name} may not have been added. Try again.`;
}

export function uploadPicture(address, file, { megabytes, forMap = false, onProgress = () => {} }) {
  return new Promise((resolve, reject) => {
    if (file.size > megabytes * MEGABYTE) throw new Error(`${file.name} is over the limit of ${megabytes} MB.`);
    const body = new FormData();
    body.append("picture", file, file.name);
    if (forMap) body.append("for_map", "on");
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => (request.response?.id ? resolve(request.response) : reject(new Error(refusalOf(request, file))));
    request.open("POST", address);
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.send(body);
  });
}

export function progressWords(name, share) {
  return share < 1 ? `Sending ${name}: ${Math.round(share * 100)}%` : `Redrawing ${name}…`;
}

// A browser may offer one of the page's own pictures as a file, which a slip would upload again.
const OWN_DRAG = "application/x-countup";
const hasFiles = ({ dataTransfer }) => dataTransfer?.types.includes("Files") && !dataTransfer.types.includes(OWN_DRAG);

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (target.tagName === "IMG") dataTransfer.setData(OWN_DRAG, "picture");
});

// The browser would leave the page, and its unsaved words, to show a file that is dropped beside a zone.
export function ignoreMissedDrops() {
  window.addEventListener("dragover", (event) => {
    if (!hasFiles(event) || event.defaultPrevented || event.target.type === "file") return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "none";
  });
}

export function onDroppedFiles(zone, take) {
  zone.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    take([...event.dataTransfer.files], event);
  });
}
