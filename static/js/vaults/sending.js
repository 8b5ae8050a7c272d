// Sends a form whose work takes a while, and shows how far it has got.
import { csrfToken } from "../csrf.js";

const UNANSWERED = "The server did not answer. Open “Import a vault” to see how far it got.";
const CAUSES = {
  403: "Reload the page and try again.",
  404: "You are signed out, or no longer have this seat. Sign in in another tab, and try again.",
};

export function isBusy(form) {
  return !form.querySelector(".progress-of").hidden;
}

// With no share, the bar only shows that something is going on.
export function showProgress(form, words, share) {
  const label = form.querySelector(".progress-of");
  const bar = label.querySelector("progress");
  label.hidden = !words;
  label.firstElementChild.textContent = share ? `${words} ${Math.floor(share * 100)}%` : words;
  if (share) bar.value = share;
  else bar.removeAttribute("value");
  form.setAttribute("aria-busy", Boolean(words));
  for (const button of form.querySelectorAll("button")) button.disabled = Boolean(words);
  if (words) form.querySelector("[data-refusal]").textContent = "";
}

export function refuse(form, message) {
  showProgress(form, "");
  form.querySelector("[data-refusal]").textContent = message;
}

// The server writes a line of JSON for each step of its work.
function latestReport(request) {
  if (!request.getResponseHeader("Content-Type")?.includes("json")) return {};
  for (const line of request.responseText.split("\n").slice(-3).reverse()) {
    try {
      return JSON.parse(line);
    } catch {
      // it has not all come yet
    }
  }
  return {};
}

export function send(form, body, words, isUpload = false) {
  const request = new XMLHttpRequest();
  if (isUpload) request.upload.onprogress = ({ loaded, total }) => showProgress(form, "Sending…", loaded / total);
  request.onprogress = () => showProgress(form, words, latestReport(request).done);
  request.onloadend = () => {
    const { url, message } = latestReport(request);
    if (url) location.assign(url);
    else refuse(form, message ?? CAUSES[request.status] ?? UNANSWERED);
  };
  body.set("csrfmiddlewaretoken", csrfToken());
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.send(body);
  showProgress(form, isUpload ? "Sending…" : words);
}
