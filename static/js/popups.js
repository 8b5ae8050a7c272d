// Tells the server when a popup has been on this screen. It is loaded with the first of them.
import { csrfToken } from "./csrf.js";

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

export function reportSeen() {
  if (document.hidden) return;
  for (const popup of document.querySelectorAll("[data-seen-at]")) report(popup.dataset);
}

document.addEventListener("click", (event) => {
  const id = event.target.closest("[data-focuses]")?.dataset.focuses;
  if (!id) return;
  event.preventDefault();
  event.target.closest("details").open = true;
  document.getElementById(id).focus(); // within the tap, or a phone keeps its keyboard down
});
