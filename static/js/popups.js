// Tells the server when a popup has been on this screen. It is loaded with the first of them.
import { csrfToken } from "./csrf.js";
import { element } from "./elements.js";

const reported = new Set();
const buzzed = new Set();

async function report({ seenAt, number }) {
  const key = `${seenAt} ${number}`;
  if (reported.has(key)) return;
  reported.add(key);
  if (!buzzed.has(key)) navigator.vibrate?.(60);
  buzzed.add(key);
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams({ number }) };
  const answer = await fetch(seenAt, request).catch(() => null);
  if (!answer?.ok) reported.delete(key);
}

// One that is scrolled out of sight, under others, has not been seen.
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const popup = target.closest("[data-seen-at]");
    if (popup && isIntersecting && !document.hidden) report(popup.dataset);
  }
});

export function reportSeen() {
  watcher.disconnect();
  for (const words of document.querySelectorAll("[data-seen-at] [role=alert]")) watcher.observe(words);
}

// A GM who looks through a player's eyes can dismiss nothing, but can put it out of the way.
document.addEventListener("click", (event) => {
  if (!document.getElementById("previewing") || !event.target.closest(".popup > button")) return;
  event.stopPropagation();
  document.documentElement.classList.add("without-popups");
}, { capture: true });

document.addEventListener("click", (event) => {
  const id = event.target.closest("[data-focuses]")?.dataset.focuses;
  if (!id) return;
  event.preventDefault();
  event.target.closest("details").open = true;
  document.getElementById(id).focus(); // within the tap, or a phone keeps its keyboard down
});

// A whisper can go while its answer is being typed, as when another GM dismisses it. The answer stays.
let answering = null;

function keepAnswer() {
  if (!answering?.value || answering.isConnected) return;
  const form = answering.form.cloneNode(true);
  const field = form.elements.text;
  const close = element("button", { type: "button", className: "quiet", textContent: "Discard" });
  const card = element("section", { className: "popup whisper unsent-answer" });
  card.append(element("p", { className: "label", textContent: "The whisper is gone. Your answer is not sent yet." }), form);
  form.append(close);
  field.removeAttribute("id");
  field.value = answering.value;
  answering = null;
  for (const [part, type] of [[close, "click"], [form, "reset"]]) part.addEventListener(type, () => card.remove());
  document.querySelector("main").append(card);
  htmx.process(card);
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

document.addEventListener("input", ({ target }) => {
  if (target.closest(".popups .whisper")) answering = target;
});
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.closest(".whisper")?.contains(answering)) answering = null;
});
for (const type of ["live:frame", "popups:frame"]) document.addEventListener(type, keepAnswer);
