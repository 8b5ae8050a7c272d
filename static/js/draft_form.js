// What is typed in a form[data-draft] is kept in this browser, in a draft for each tab.
// A draft keeps the stamps of the texts that it began from, so a newer text is still noticed.
import { csrfToken } from "./csrf.js";
import { SENT } from "./drafts.js";
import { element } from "./elements.js";

const DISCARDED = "countup draft discarded";
const NOT_KEPT = ["csrfmiddlewaretoken", "key", "once"];

const form = document.querySelector("form[data-draft]");
const { seat, viewer } = document.querySelector("[data-viewer]").dataset;
// On a live page the query changes with what is selected, so the form names its own address.
const address = form.dataset.draftAt ?? location.pathname + location.search;
const prefixFor = (owner) => `countup draft ${owner} ${address} in tab `;
// A guest who is given the seat back is a new user. Older drafts are under the user's number.
const prefixes = [prefixFor(`seat ${seat}`), prefixFor(viewer)];
sessionStorage.countupTab ??= Math.random();
const key = prefixes[0] + sessionStorage.countupTab;

function keptFields(source = form) {
  return [...source.elements].filter(
    (field) => field.name && field.type !== "submit" && !NOT_KEPT.includes(field.name),
  );
}

const isTickable = (field) => ["checkbox", "radio"].includes(field.type);
const nameOf = (field) => (isTickable(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTickable(field) ? "checked" : "value");

// After an edit conflict the form has newer stamps, and data-draft those that it began from.
function currentValues(source = form) {
  const entries = keptFields(source).map((field) => [nameOf(field), field[propertyOf(field)]]);
  return JSON.stringify({ ...Object.fromEntries(entries), ...JSON.parse(form.dataset.draft || "{}") });
}

// On a slow connection she may have typed before this script came.
function valuesAsServed() {
  const copy = form.cloneNode(true);
  HTMLFormElement.prototype.reset.call(copy);
  return currentValues(copy);
}

const wasRefused = Boolean(form.querySelector("[role=alert]"));
const savedValues = wasRefused ? null : valuesAsServed();
let isDiscarded = false;

function keep() {
  if (isDiscarded || currentValues() === savedValues) localStorage.removeItem(key);
  else localStorage.setItem(key, currentValues());
}

function discard() {
  isDiscarded = true;
  keep();
  sessionStorage.setItem(DISCARDED, prefixes[0]);
  sessionStorage.countupTab = Math.random(); // a duplicated tab starts with the original's
  location.replace(location.href.split("#")[0]);
}

function restore(draft) {
  for (const field of keptFields()) {
    if (nameOf(field) in draft) field[propertyOf(field)] = draft[nameOf(field)];
  }
  const notice = element("p", { className: "notice", id: "draft", textContent: "Your unsaved draft is back." });
  const button = element("button", { type: "button", textContent: "Discard the draft" });
  button.addEventListener("click", discard);
  notice.append(button);
  form.prepend(notice);
}

// A tab with no draft takes another's. If that tab is still open, it puts its own back.
function takeOverDraft() {
  const otherKey = Object.keys(localStorage).find((name) => prefixes.some((prefix) => name.startsWith(prefix)));
  if (!otherKey) return;
  localStorage.setItem(key, localStorage.getItem(otherKey));
  localStorage.removeItem(otherKey);
}

if (wasRefused) {
  keep();
} else {
  if (!(key in localStorage) && sessionStorage.getItem(DISCARDED) !== prefixes[0]) takeOverDraft();
  const draft = localStorage.getItem(key);
  if (draft && draft !== savedValues) restore(JSON.parse(draft));
}
sessionStorage.removeItem(DISCARDED);

window.addEventListener("storage", (event) => {
  if (event.key === key && event.newValue === null) keep();
});
form.addEventListener("input", keep);
form.addEventListener("submit", () => {
  keep();
  if (csrfToken()) form.elements.csrfmiddlewaretoken.value = csrfToken();
  sessionStorage.setItem(SENT, JSON.stringify({ key, from: location.href.split("#")[0] }));
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
  event.preventDefault();
  form.querySelector(".primary").click();
});
