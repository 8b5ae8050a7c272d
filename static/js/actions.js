// What happens around an htmx request. An action's result arrives by the stream; its answer
// carries at most a message, a refusal, or a dialog that offers ways on.

// Read each time: signing in from another tab changes it.
const csrfToken = () => document.cookie.match(/countup_csrf=(\w+)/)?.[1] ?? "";

const hasSingleKeys = () => localStorage?.countupSingleKeys !== "false"; // a TV may have no storage
document.documentElement.classList.toggle("keyless", !hasSingleKeys());

const TOAST_MS = 6000;

function toast(message, kind = "") {
  const line = Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: message });
  document.getElementById("toasts").replaceChildren(line);
  setTimeout(() => line.remove(), TOAST_MS);
}

(() => {
  const dialog = document.getElementById("dialog");
  const toasts = document.getElementById("toasts");
  const DOUBLE_TAP_MS = 400;
  const SETTLE_MS = 450;
  let refusal = null;

  for (const line of [...toasts.children]) setTimeout(() => line.remove(), TOAST_MS * 2);

  function refuse(form, name, message) {
    const field = name && form?.elements[name];
    if (!(field instanceof HTMLInputElement) || field.type === "hidden" || !field.isConnected) {
      return toast(message, "error");
    }
    const line = Object.assign(document.createElement("p"), { className: "error", textContent: message });
    line.setAttribute("role", "alert");
    refusal = { field, line };
    showRefusal();
    line.scrollIntoView({ block: "nearest" });
  }

  function showRefusal() {
    refusal?.field.setAttribute("aria-invalid", "true");
    (refusal?.field.closest(".inline, .row") ?? refusal?.field)?.after(refusal.line);
  }

  function clearRefusal() {
    refusal?.field.removeAttribute("aria-invalid");
    refusal?.line.remove();
    refusal = null;
  }

  // The server knows nothing of a message at a field, so it is lifted out for each frame.
  document.addEventListener("live:before", () => refusal?.line.remove());
  document.addEventListener("live:frame", showRefusal);
  document.addEventListener("input", (event) => event.target === refusal?.field && clearRefusal());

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
      const causes = { 403: "Reload the page and try again.", 404: "It is no longer there, or you have no seat here." };
      toast(`That did not go through. ${causes[status] ?? "The server reports an error."}`, "error");
    }
    document.dispatchEvent(new CustomEvent("action:answered", { detail: { ok: status < 300 } }));
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!ctx || ctx.request.method === "GET") return;
    toast("The table did not answer, so that may not have gone through. Try again.", "error");
    document.dispatchEvent(new CustomEvent("action:answered", { detail: { ok: false } }));
  });

  // The next step's button appears where the last one was, and must not take a tap meant for that.
  const appeared = new Map();
  function settleButtons(event) {
    const buttons = [...document.querySelectorAll(".dock button[id]:enabled")];
    for (const id of appeared.keys()) if (!buttons.some((each) => each.id === id)) appeared.delete(id);
    for (const button of buttons) {
      if (!appeared.has(button.id)) appeared.set(button.id, event ? performance.now() : -Infinity);
      const wait = appeared.get(button.id) + SETTLE_MS - performance.now();
      if (wait <= 0) continue;
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => button.removeAttribute("aria-disabled"), wait);
    }
  }
  document.addEventListener("live:frame", settleButtons);
  settleButtons();

  let lastTap = -Infinity;
  document.addEventListener("click", (event) => {
    const button = event.target.closest(".dock button:not([data-key]), .track button");
    if (!button) return;
    if (button.matches("[aria-disabled]") || (event.detail > 1 && event.timeStamp - lastTap < DOUBLE_TAP_MS)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = event.timeStamp;
    }
  }, true);

  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  document.querySelector("form [aria-invalid]")?.focus();
})();
