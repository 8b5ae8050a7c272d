// A long upload, and then long work on the server, each with its progress.
const MEGABYTE = 2 ** 20;

const form = document.querySelector("form[data-upload]");
const refusal = form.querySelector("[role=alert]");
const progress = form.querySelector(".progress-of");
const button = form.querySelector("button");

function showProgress(words, share) {
  progress.firstElementChild.textContent = words;
  progress.lastElementChild.value = share;
  progress.hidden = !words;
  button.disabled = Boolean(words);
}

function refuse(message) {
  showProgress("", 0);
  refusal.textContent = message;
}

// The server writes a line of JSON for each step of its work.
function latestReport(request) {
  const line = request.responseText.match(/\{.*\}/g)?.at(-1);
  return line && request.getResponseHeader("Content-Type").includes("json") ? JSON.parse(line) : {};
}

function upload() {
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => showProgress("Sending…", loaded / total);
  request.onprogress = () => showProgress("Reading it in…", latestReport(request).done ?? 1);
  request.onloadend = () => {
    const { url, message } = latestReport(request);
    if (url) location.assign(url);
    else refuse(message ?? "The server did not answer. Look among your campaigns before you try again.");
  };
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.send(new FormData(form));
  refusal.textContent = "";
  showProgress("Sending…", 0);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const limit = form.dataset.upload;
  if (form.elements.file.files[0].size > limit * MEGABYTE) refuse(form.dataset.tooLarge);
  else upload();
});
