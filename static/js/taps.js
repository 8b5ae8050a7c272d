// A tap acts once. For a moment, its button and whatever slides under the finger are held, and
// take no other. What is meant to be tapped again and again is marked data-repeat.
const DOUBLE_TAP_MS = 500;
const SLOW_DOUBLE_TAP_MS = 1200; // for what is marked data-drastic
const SETTLE_MS = 450;
const PAGE_PATIENCE_MS = 10000;
const CONTROLS = "button, a, [hx-trigger*=change] [type=checkbox]";
const ARRIVING = ":is(.dock, .turn, .called, .popup) button[id]:enabled, .popup a[id]";

let lastTap = JSON.parse(sessionStorage?.countupTap ?? "{}"); // it may have led to this page
// After a key, an editor that has come straight back must not be sent again unread.
let lastControl = lastTap.page === location.href && !lastTap.point && document.querySelector("[data-draft] .primary");
let underFinger = null;
let point = null;
let timer;
const unanswered = new Set();
const appearedAt = new Map();

// The next step's button appears where the last one was, even if someone else's tap brought it.
function noteArrivals(now) {
  const ids = [...document.querySelectorAll(ARRIVING)].map((button) => button.id);
  for (const id of appearedAt.keys()) if (!ids.includes(id)) appearedAt.delete(id);
  for (const id of ids) if (!appearedAt.has(id)) appearedAt.set(id, now);
}

function hold() {
  const now = Date.now();
  const held = [...appearedAt].filter(([, at]) => now < at + SETTLE_MS).map(([id]) => document.getElementById(id));
  if (now < lastTap.at + DOUBLE_TAP_MS || unanswered.has(lastTap)) held.push(lastControl, underFinger);
  if (now < lastTap.at + SLOW_DOUBLE_TAP_MS && underFinger?.matches("[data-drastic]")) held.push(underFinger);
  for (const control of document.querySelectorAll("[aria-disabled]")) control.removeAttribute("aria-disabled");
  for (const control of held.filter(Boolean)) control.setAttribute("aria-disabled", "true");
  clearTimeout(timer);
  if (held.length) timer = setTimeout(hold, 25);
}

function lookUnderFinger() {
  const found = lastTap.point && document.elementFromPoint(...lastTap.point);
  underFinger = (found?.closest("label")?.control ?? found)?.closest(CONTROLS);
  hold();
}

function takeTap(event) {
  const control = event.target.closest(CONTROLS);
  const isShortcut = !event.isTrusted && control?.matches("[aria-keyshortcuts]"); // pressed again on purpose
  if (control?.matches("[aria-disabled]")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control && !isShortcut) {
    lastTap = control.closest("[data-repeat], [data-key]") ? {} : { at: Date.now(), point, page: location.href };
    lastControl = underFinger = control;
    sessionStorage?.setItem("countupTap", JSON.stringify(lastTap));
    hold();
  }
}

document.addEventListener("pointerup", (event) => (point = [event.clientX, event.clientY]), { capture: true });
document.addEventListener("keydown", () => (point = null), { capture: true });
document.addEventListener("click", takeTap, { capture: true });
for (const type of ["live:frame", "popups:frame"]) {
  document.addEventListener(type, () => {
    noteArrivals(Date.now());
    lookUnderFinger();
  });
}
noteArrivals(0); // those that came with the page need no wait
lookUnderFinger();

// Safari before 15.4 does not say which button sent a form.
let clicked;

document.addEventListener("click", ({ target }) => {
  clicked = target.closest("button:not([type=button])");
  setTimeout(() => (clicked = null));
});
document.addEventListener("submit", (event) => {
  if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
}, { capture: true });

// The answer to a whole page's form is the next page.
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  const tap = lastTap;
  unanswered.add(tap);
  setTimeout(() => unanswered.delete(tap), PAGE_PATIENCE_MS);
});
window.addEventListener("pagehide", () => unanswered.clear());

// The same request at once, or after its answer was lost, has the same key, and so acts once.
let previous = {};

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  const sent = `${ctx.request.action} ${[...ctx.request.body].map(([name, value]) => [name, value.name ?? value])}`;
  const isAgain = sent === previous.sent && Date.now() < previous.until;
  const key = isAgain ? previous.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
  ctx.request.headers["Idempotency-Key"] = key;
  ctx.record = previous = { sent, key, until: Infinity, repeats: ctx.request.submitter?.closest("[data-repeat]") };
  if (ctx.sourceElement.contains(lastControl || null) && Date.now() < lastTap.at + DOUBLE_TAP_MS) {
    previous.tap = lastTap;
    unanswered.add(lastTap);
  }
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const { record } = ctx;
  const isAnswered = ctx.text !== undefined && ctx.response.status < 500;
  if (record && isAnswered) record.until = record.repeats ? 0 : Date.now() + DOUBLE_TAP_MS;
  if (unanswered.delete(record?.tap)) lookUnderFinger(); // a dialog may have opened or closed
  else hold();
});
