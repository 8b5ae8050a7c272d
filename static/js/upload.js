// A long upload, and then long work on the server, each with its progress.
document.querySelector("form[data-upload]").addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const [alert, bar, button] = ["[role=alert]", ".progress-of", "button"].map((each) => form.querySelector(each));

  function show(words, done) {
    bar.firstElementChild.textContent = words;
    bar.lastElementChild.value = done;
    bar.hidden = !words;
    button.disabled = Boolean(words);
  }

  function refuse(message) {
    show("", 0);
    alert.textContent = message;
  }

  if (form.elements.file.files[0].size > form.dataset.upload * 2 ** 20) {
    return refuse(`That file is over the limit of ${form.dataset.upload} MB.`);
  }
  const request = new XMLHttpRequest();
  const latest = () => {
    const line = request.responseText.match(/\{.*\}/g)?.at(-1);
    return line && request.getResponseHeader("Content-Type").includes("json") ? JSON.parse(line) : {};
  };
  request.upload.onprogress = ({ loaded, total }) => show("Sending…", loaded / total);
  request.onprogress = () => show("Reading it in…", latest().done ?? 1);
  request.onloadend = () => {
    const { url, message } = latest();
    if (url) location.assign(url);
    else refuse(message ?? "The server did not answer. Look among your campaigns before you try again.");
  };
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.send(new FormData(form));
  alert.textContent = "";
  show("Sending…", 0);
});
