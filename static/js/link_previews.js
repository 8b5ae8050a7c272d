// A link in a text shows a card of its target: under the mouse, with the keyboard's focus, or
// when a finger rests on it. The card stands outside whatever a live page replaces.
import { element } from "./elements.js";

const REST_MS = 350;
const PRESS_MS = 450;
const LEAVE_MS = 250;
const GAP = 8;
const KEYBOARD_FOCUS = CSS.supports("selector(:focus-visible)") ? ":focus-visible" : ":focus";

const campaign = location.pathname.match(/^(\/as\/\d+)?\/c\/\d+\//)[0];
const card = element("div", { className: "link-card", id: "link-card", hidden: true });
card.setAttribute("role", "tooltip");
document.body.append(card);

let wanted = null; // the link whose card is shown, or on its way
let timer;
let isPressing = false;
let wasLongPress = false;

const linkAt = (target) => target.closest?.("a[data-preview]");

function later(step, ms) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

function hide() {
  clearTimeout(timer);
  wanted?.removeAttribute("aria-describedby");
  wanted = null;
  card.hidden = true;
}

// Under the link's last line or, where there is no room, over its first.
function place() {
  const lines = [...wanted.getClientRects()];
  if (!lines.length) return hide();
  const { clientWidth, clientHeight } = document.documentElement;
  const last = lines[lines.length - 1];
  const over = lines[0].top - GAP - card.offsetHeight;
  const isUnder = last.bottom + GAP + card.offsetHeight < clientHeight || over < 0;
  const { left } = isUnder ? last : lines[0];
  card.style.top = `${isUnder ? last.bottom + GAP : over}px`;
  card.style.left = `${Math.max(GAP, Math.min(left, clientWidth - card.offsetWidth - GAP))}px`;
}

// The stylesheet comes with the first card, so a page that shows none never loads it.
async function keepStyles() {
  const styles = card.querySelector("link");
  if (document.head.querySelector(`link[href="${styles.getAttribute("href")}"]`)) return styles.remove();
  document.head.append(styles);
  await new Promise((resolve) => (styles.onload = styles.onerror = resolve));
}

// It is fetched each time, since the target may have been taken from this viewer.
async function show(link) {
  hide();
  wanted = link;
  const answer = await fetch(`${campaign}previews/${link.dataset.preview}/`).catch(() => null);
  const html = answer?.ok && (await answer.text());
  if (!html || wanted !== link) return;
  card.innerHTML = html;
  card.querySelector("a").target = link.target;
  await keepStyles();
  if (wanted !== link) return;
  link.setAttribute("aria-describedby", card.id);
  card.hidden = false;
  place();
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  const link = linkAt(target);
  if (card.contains(target) || (link && link === wanted)) clearTimeout(timer);
  else if (link) later(() => show(link), REST_MS);
});

document.addEventListener("pointerout", ({ target, pointerType }) => {
  if (pointerType !== "touch" && (linkAt(target) || card.contains(target))) later(hide, LEAVE_MS);
});

document.addEventListener("focusin", ({ target }) => {
  if (linkAt(target) && target.matches(KEYBOARD_FOCUS)) later(() => show(target), REST_MS);
});

document.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (linkAt(target) && !card.contains(relatedTarget) && !card.matches(":hover")) hide();
});

document.addEventListener("pointerdown", ({ target, pointerType }) => {
  wasLongPress = false;
  if (!card.contains(target)) hide();
  const link = linkAt(target);
  isPressing = Boolean(link) && pointerType === "touch";
  if (!isPressing) return;
  link.style.webkitTouchCallout = link.style.webkitUserSelect = "none";
  later(() => {
    wasLongPress = true;
    show(link);
  }, PRESS_MS);
});

function endPress() {
  if (isPressing) clearTimeout(timer);
  isPressing = false;
}

document.addEventListener("pointerup", endPress);
document.addEventListener("pointercancel", endPress);
document.addEventListener("contextmenu", (event) => {
  if (!isPressing) return;
  event.preventDefault();
  if (!wasLongPress) show(linkAt(event.target)); // this phone's long press is the shorter
  wasLongPress = true;
});
document.addEventListener("click", (event) => {
  if (wasLongPress && linkAt(event.target)) event.preventDefault();
  wasLongPress = false;
}, { capture: true });

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if (!card.hidden) event.stopPropagation();
  hide();
}, { capture: true });
document.addEventListener("scroll", () => card.hidden || place(), { capture: true, passive: true });
document.addEventListener("live:frame", () => card.hidden || place());
document.addEventListener("live:leaving", hide);
