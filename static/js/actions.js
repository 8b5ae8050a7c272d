// What happens around an htmx request. An action's result arrives by the stream; its answer
// carries at most a message, a refusal, or a dialog that offers ways on.
import { csrfToken } from "./csrf.js";
import { element } from "./elements.js";
import { hasSingleKeys } from "./shortcuts.js";
import "./taps.js";
import { TOAST_MS, toast, toasts } from "./toasts.js";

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

// What has been typed since the form was sent is the start of the next, and stays.
function clear(form, sent) {
  const field = document.activeElement;
  const before = field.form === form && field.type === "text" && sent.get(field.name);
  const added = before && field.value.startsWith(before) && field.value.slice(before.length);
  form.reset();
  if (added) field.value = added;
}

function announceAnswer(ok) {
  document.dispatchEvent(new CustomEvent("action:answered", { detail: { ok } }));
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.headers["X-CSRFToken"] = csrfToken();
  ctx.tappedAt = (ctx.sourceEvent?.submitter ?? ctx.sourceElement).getBoundingClientRect();
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status >= 400) ctx.swap = "none";
  if (ctx.request.method === "GET") return;
  const { status, headers } = ctx.response;
  const { form } = ctx.request;
  const answer = headers.get("Content-Type")?.includes("json") ? JSON.parse(ctx.text) : null;
  clearRefusal();
  if (dialog.open) dialog.close();
  if (status < 300) {
    if (form?.matches("[data-clear]")) clear(form, ctx.request.body);
    if (form?.matches("[data-folds]")) form.closest("details")?.removeAttribute("open"); // a frame may have removed it
    toasts.querySelector(".error")?.remove();
    if (answer?.details) import("./results.js").then(({ showResult }) => showResult(answer, ctx.tappedAt));
    else if (answer?.message) toast(answer.message);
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
  if (!ctx || ctx.request.method === "GET" || ctx.sourceElement.matches("[data-retries]")) return;
  toast("The table did not answer, so that may not have gone through. Try again.", "error");
  announceAnswer(false);
});

if (!CSS.supports("selector(:has(*))")) import("./fallbacks.js");
for (const line of toasts.children) setTimeout(() => line.remove(), TOAST_MS * 2);
document.documentElement.classList.toggle("keyless", !hasSingleKeys());
document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector("form [aria-invalid]")?.focus();
