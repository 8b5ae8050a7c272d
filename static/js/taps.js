// A tap acts once. For a moment, its button and whatever slides under the finger are held, and
// take no other. What is meant to be tapped again and again is marked data-repeat.
const DOUBLE_TAP_MS = 500;
const SETTLE_MS = 450;
const CONTROLS = "button, a";

let lastTap = JSON.parse(sessionStorage?.countupTap ?? "{}"); // it may have led to this page
let lastControl = null;
let underFinger = null;
let timer;
const unanswered = new Set();
const appearedAt = new Map();

// The next step's button appears where the last one was, even if someone else's tap brought it.
function noteDockButtons(now) {
  const ids = [...document.querySelectorAll(".dock button[id]:enabled")].map((button) => button.id);
  for (const id of appearedAt.keys()) if (!ids.includes(id)) appearedAt.delete(id);
  for (const id of ids) if (!appearedAt.has(id)) appearedAt.set(id, now);
}

function hold() {
  const now = Date.now();
  const held = [...appearedAt].filter(([, at]) => now < at + SETTLE_MS).map(([id]) => document.getElementById(id));
  if (now < lastTap.at + DOUBLE_TAP_MS || unanswered.has(lastTap)) {
    held.push(lastControl, underFinger);
  }
  for (const control of document.querySelectorAll("[aria-disabled]")) control.removeAttribute("aria-disabled");
  for (const control of held) control?.setAttribute("aria-disabled", "true");
  clearTimeout(timer);
  if (held.length) timer = setTimeout(hold, 25);
}

function lookUnderFinger(now = Date.now()) {
  underFinger = lastTap.point && document.elementFromPoint(...lastTap.point)?.closest(CONTROLS);
  noteDockButtons(now);
  hold();
}

function takeTap(event) {
  const control = event.target.closest(CONTROLS);
  if (control?.matches("[aria-disabled]")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control && event.isTrusted) { // a shortcut key is pressed again on purpose
    const point = event.detail ? [event.clientX, event.clientY] : null; // a key has none
    lastTap = control.closest("[data-repeat], [data-key]") ? {} : { at: Date.now(), point };
    lastControl = underFinger = control;
    sessionStorage?.setItem("countupTap", JSON.stringify(lastTap));
    hold();
  }
}

document.addEventListener("click", takeTap, { capture: true });
for (const name of ["action:answered", "live:frame"]) document.addEventListener(name, () => lookUnderFinger());
lookUnderFinger(0); // the buttons that came with the page need no wait

// A request whose answer was lost keeps its key, so that trying again cannot make it act twice.
const lostKeys = new Map();

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  ctx.sent = `${ctx.request.action} ${[...ctx.request.body]}`;
  ctx.request.headers["Idempotency-Key"] = lostKeys.get(ctx.sent) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (ctx.sourceElement.contains(lastControl) && Date.now() < lastTap.at + DOUBLE_TAP_MS) {
    ctx.tap = lastTap;
    unanswered.add(lastTap);
  }
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  unanswered.delete(ctx.tap);
  if (ctx.text === undefined || ctx.response.status >= 500) lostKeys.set(ctx.sent, ctx.request.headers["Idempotency-Key"]);
  else lostKeys.delete(ctx.sent);
});
