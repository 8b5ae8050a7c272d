// Notes save themselves. Each save names the text that it started from, so that the server can
// keep what another device wrote meanwhile.
import { csrfToken } from "./csrf.js";

function notesFormOf(event) {
  return event.detail?.ctx?.request.form?.closest("[data-notes]");
}

function savedText(form) {
  return form.dataset.base ?? form.elements.text.defaultValue;
}

function unsavedForms() {
  const forms = [...document.querySelectorAll("[data-notes]")];
  return forms.filter((form) => form.elements.text.value !== savedText(form));
}

function showStatus(form, text) {
  form.querySelector("[role=status]").textContent = text;
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-notes]")) showStatus(target.form, "Saving…");
});

document.addEventListener("htmx:before:request", (event) => {
  const form = notesFormOf(event);
  if (form) event.detail.ctx.request.body.set("base", savedText(form));
});

document.addEventListener("htmx:after:request", (event) => {
  const form = notesFormOf(event);
  if (!form) return;
  const { response, request, text } = event.detail.ctx;
  if (response.status !== 200) {
    showStatus(form, "Not saved.");
    return;
  }
  const field = form.elements.text;
  const sent = request.body.get("text").replaceAll("\r\n", "\n");
  const { saved } = JSON.parse(text);
  form.dataset.base = saved;
  localStorage.removeItem(draftKey(form));
  if (saved !== sent) field.value += saved.slice(sent.length);
  if (field.value === saved) showStatus(form, "Saved.");
});

document.addEventListener("htmx:error", (event) => {
  const form = notesFormOf(event);
  if (form) showStatus(form, "Not saved yet.");
});

document.addEventListener("live:frame", () => {
  for (const form of unsavedForms()) htmx.trigger(form, "change");
});

// What is unsaved when the sign-in ends waits in this browser, and is saved on coming back.
function draftKey(form) {
  return `countup notes ${document.querySelector("[data-seat]").dataset.seat} ${form.getAttribute("hx-post")}`;
}

document.addEventListener("live:leaving", () => {
  for (const form of unsavedForms()) {
    localStorage.setItem(draftKey(form), JSON.stringify({ text: form.elements.text.value, base: savedText(form) }));
  }
});

for (const form of document.querySelectorAll("[data-notes]")) {
  const draft = JSON.parse(localStorage.getItem(draftKey(form)));
  if (draft) {
    form.elements.text.value = draft.text;
    form.dataset.base = draft.base;
  }
}

window.addEventListener("pagehide", () => {
  for (const form of unsavedForms()) {
    const fields = { text: form.elements.text.value, base: savedText(form), csrfmiddlewaretoken: csrfToken() };
    navigator.sendBeacon(form.getAttribute("hx-post"), new URLSearchParams(fields));
  }
});

window.addEventListener("beforeunload", (event) => {
  if (unsavedForms().length) event.preventDefault();
});
