// What happens around an htmx request. An action's result arrives by the stream; its answer
// carries at most a message, a refusal, or a dialog that offers ways on.
import { csrfToken } from "./csrf.js";
import { element } from "./elements.js";
import { hasSingleKeys } from "./shortcuts.js";
import { TOAST_MS, toast, toasts } from "./toasts.js";

const DOUBLE_TAP_MS = 400;
const SETTLE_MS = 450;
const CAUSES = {
  403: "Reload the page and try again.",
  404: "It is no longer there, or you have no seat here.",
};

const dialog = document.getElementById("dialog");
let refusal = null;

function refuse(form, name, message) {
  const field = name && form?.elements[name];
  if (!(field instanceof HTMLInputElement) || field.type === "hidden" || !field.isConnected) {
    toast(message, "error");
    return;
  }
  const line = element("p", { className: "error", textContent: message });
  line.setAttribute("role", "alert");
  refusal = { field, line };
  showRefusal();
  line.scrollIntoView({ block: "nearest" });
}

function showRefusal() {
  if (!refusal) return;
  const { field, line } = refusal;
  field.setAttribute("aria-invalid", "true");
  (field.closest(".inline, .row") ?? field).after(line);
}

function clearRefusal() {
  if (!refusal) return;
  refusal.field.removeAttribute("aria-invalid");
  refusal.line.remove();
  refusal = null;
}

// The server knows nothing of a message at a field, so it is lifted out for each frame.
document.addEventListener("live:before", () => refusal?.line.remove());
document.addEventListener("live:frame", showRefusal);
document.addEventListener("input", (event) => {
  if (event.target === refusal?.field) clearRefusal();
});

function announceAnswer(ok) {
  document.dispatchEvent(new CustomEvent("action:answered", { detail: { ok } }));
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status >= 400) ctx.swap = "none";
  if (ctx.request.method === "GET") return;
  const { status, headers } = ctx.response;
  const { form } = ctx.request;
  const answer = headers.get("Content-Type")?.includes("json") ? JSON.parse(ctx.text) : null;
  clearRefusal();
  dialog.close();
  if (status < 300) {
    if (form?.matches("[data-clear]")) form.reset();
    toasts.querySelector(".error")?.remove();
    if (answer?.message) toast(answer.message);
  } else if (status === 409 && !answer) {
    dialog.innerHTML = ctx.text;
    htmx.process(dialog);
    dialog.showModal();
  } else if (status === 409) {
    toast(answer.message);
  } else if (answer) {
    refuse(form, answer.field, answer.message);
  } else {
    toast(`That did not go through. ${CAUSES[status] ?? "The server reports an error."}`, "error");
  }
  announceAnswer(status < 300);
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (!ctx || ctx.request.method === "GET") return;
  toast("The table did not answer, so that may not have gone through. Try again.", "error");
  announceAnswer(false);
});

// The next step's button appears where the last one was, and must not take a tap meant for that.
const appearedAt = new Map();

function settleButtons(now) {
  const buttons = [...document.querySelectorAll(".dock button[id]:enabled")];
  for (const id of appearedAt.keys()) {
    if (!buttons.some((button) => button.id === id)) appearedAt.delete(id);
  }
  for (const button of buttons) {
    if (!appearedAt.has(button.id)) appearedAt.set(button.id, now);
    const wait = appearedAt.get(button.id) + SETTLE_MS - performance.now();
    if (wait <= 0) continue;
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), wait);
  }
}

let lastTapAt = -Infinity;

function dropStrayTap(event) {
  const button = event.target.closest(".dock button:not([data-key]), .track button");
  if (!button) return;
  const isDoubleTap = event.detail > 1 && event.timeStamp - lastTapAt < DOUBLE_TAP_MS;
  if (isDoubleTap || button.matches("[aria-disabled]")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTapAt = event.timeStamp;
  }
}

document.addEventListener("live:frame", () => settleButtons(performance.now()));
document.addEventListener("click", dropStrayTap, { capture: true });
settleButtons(-Infinity); // those that came with the page need no wait

for (const line of toasts.children) setTimeout(() => line.remove(), TOAST_MS * 2);
document.documentElement.classList.toggle("keyless", !hasSingleKeys());
document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector("form [aria-invalid]")?.focus();
