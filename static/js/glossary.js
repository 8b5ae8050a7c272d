// Shows pieces of the glossary's page: what some words mean, or the cards of a first roll.
import { element } from "./elements.js";
import { toast } from "./toasts.js";

const dialog = document.getElementById("dialog");
let page;
let isTeaching = false;

async function glossary() {
  if (page) return page;
  const answer = await fetch(document.querySelector("[data-words-at]").dataset.wordsAt).catch(() => null);
  if (answer?.ok) page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page;
}

function holding(parent, ...children) {
  parent.append(...children);
  return parent;
}

export async function explain(names) {
  if (!(await glossary())) return toast("The table did not answer. Try again.", "error");
  const entries = [...page.querySelectorAll("[data-names]")];
  const entryFor = (name) => entries.find((entry) => entry.dataset.names.split("|").includes(name));
  const found = [...new Set(names.toLowerCase().split("|").map(entryFor))].filter(Boolean);
  if (!found.length) return toast("The glossary does not have that word.");
  const list = holding(element("dl", { className: "meanings" }), ...found.map((entry) => entry.cloneNode(true)));
  list.querySelector("dt").id = "dialog-title";
  const close = element("button", { textContent: "Got it", autofocus: found.length === 1 });
  dialog.replaceChildren(list, holding(element("form", { method: "dialog" }), close));
  if (!dialog.open) dialog.showModal();
}

export async function teach() {
  if (isTeaching) return;
  isTeaching = true;
  const lessons = [...((await glossary())?.querySelectorAll(".lesson") ?? [])];
  isTeaching = Boolean(page); // or it is tried again at the next roll
  if (!lessons.length) return;
  const place = element("div");
  place.setAttribute("aria-live", "polite");
  const progress = element("small");
  const skip = element("button", { className: "quiet", textContent: "Skip" });
  const next = element("button", { className: "soft" });
  const card = element("aside", { className: "card first-roll" });
  card.setAttribute("aria-label", "Your first roll");
  card.dataset.repeat = "";
  let shown = 0;

  function finish() {
    localStorage?.setItem("countupHasRolled", "true");
    card.remove();
  }

  function showNext() {
    if (shown === lessons.length) return finish();
    place.replaceChildren(Object.assign(lessons[shown].cloneNode(true), { className: "lesson" }));
    shown += 1;
    progress.textContent = `${shown} of ${lessons.length}`;
    next.textContent = shown < lessons.length ? "Next" : "Got it";
    skip.hidden = shown === lessons.length;
  }

  skip.addEventListener("click", finish);
  next.addEventListener("click", showNext);
  // Playing on skips them too, but someone else's turn does not.
  let hasActed = false;
  document.addEventListener("htmx:before:request", () => (hasActed = true));
  document.addEventListener("live:frame", () => hasActed && !document.querySelector("[data-own-roll]") && finish());
  window.addEventListener("pagehide", finish);
  showNext();
  document.body.append(holding(card, place, holding(element("div", { className: "row" }), progress, skip, next)));
}
