// What is typed in a form[data-draft] is kept in this browser until the server has taken it.
// A draft keeps the stamps of the texts that it began from, so a newer text is still noticed.
import { csrfToken } from "./csrf.js";
import { element } from "./elements.js";

const SENT = "countup draft sent";
const NOT_KEPT = ["csrfmiddlewaretoken", "key"];

sessionStorage.countupTab ??= Math.random();
const viewer = document.querySelector("[data-viewer]").dataset.viewer;
const pagePrefix = `countup draft ${viewer} ${location.pathname}${location.search} in tab `;
const key = pagePrefix + sessionStorage.countupTab;
const form = document.querySelector("form[data-draft]");

// A form was saved if sending it led, by a redirect, straight to this page of the campaign.
function forgetSavedDraft() {
  const sent = JSON.parse(sessionStorage.getItem(SENT));
  sessionStorage.removeItem(SENT);
  const redirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (redirected && sent?.from === document.referrer) localStorage.removeItem(sent.key);
}

function keptFields() {
  return [...form.elements].filter(
    (field) => field.name && field.type !== "submit" && !NOT_KEPT.includes(field.name),
  );
}

const isTickable = (field) => ["checkbox", "radio"].includes(field.type);
const nameOf = (field) => (isTickable(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTickable(field) ? "checked" : "value");

function currentValues() {
  const entries = keptFields().map((field) => [nameOf(field), field[propertyOf(field)]]);
  return JSON.stringify(Object.fromEntries(entries));
}

function restore(draft) {
  for (const field of keptFields()) {
    if (nameOf(field) in draft) field[propertyOf(field)] = draft[nameOf(field)];
  }
  const notice = element("p", { className: "notice", id: "draft", textContent: "Your unsaved draft is back." });
  const discard = element("button", { type: "button", textContent: "Discard the draft" });
  discard.addEventListener("click", () => {
    localStorage.removeItem(key);
    location.replace(location.href);
  });
  notice.append(discard);
  form.prepend(notice);
}

// Each tab has a draft of its own. One that has none takes over another's, which may be closed.
function takeOverDraft() {
  const otherKey = Object.keys(localStorage).find((name) => name.startsWith(pagePrefix));
  if (!otherKey) return;
  localStorage.setItem(key, localStorage.getItem(otherKey));
  localStorage.removeItem(otherKey);
}

function watchForm() {
  const wasRefused = Boolean(form.querySelector("[role=alert]"));
  const savedValues = wasRefused ? null : currentValues();

  function keep() {
    if (currentValues() === savedValues) localStorage.removeItem(key);
    else localStorage.setItem(key, currentValues());
  }

  if (wasRefused) {
    keep();
  } else {
    if (!(key in localStorage)) takeOverDraft();
    const draft = localStorage.getItem(key);
    if (draft && draft !== savedValues) restore(JSON.parse(draft));
  }

  form.addEventListener("input", keep);
  form.addEventListener("submit", () => {
    if (csrfToken()) form.elements.csrfmiddlewaretoken.value = csrfToken();
    sessionStorage.setItem(SENT, JSON.stringify({ key, from: location.href.split("#")[0] }));
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    form.requestSubmit();
  });
}

forgetSavedDraft();
if (form) watchForm();
