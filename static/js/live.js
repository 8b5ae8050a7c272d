// Keeps #live in step with the game.
import { connect, disconnect, follow, pollIfPolling } from "./connection.js";

const LONGEST_PRESS_MS = 500;
const KEYBOARD_FOCUS = CSS.supports("selector(:focus-visible)") ? ":focus-visible" : ":focus";

const region = document.getElementById("live");
const warning = document.getElementById("out-of-touch");
const stuck = document.getElementById("stuck");
const asked = new WeakMap();
let isRedirected = false;
let swapping = Promise.resolve();
let press;
let endPress = () => {};
let newestFrame;

function markConnected(isConnected) {
  warning.hidden = isConnected;
  region.toggleAttribute("data-connected", isConnected);
}

function markStuck() {
  stuck.hidden = false;
  document.dispatchEvent(new Event("live:stuck"));
}

function queueFrame(html) {
  newestFrame = html;
  swapping = swapping.then(() => showFrame(html)).catch((error) => {
    console.error(error);
    markStuck();
  });
}

// Signed out, this same address says so.
function leave(isSignedOut) {
  disconnect();
  if (isRedirected) return;
  document.dispatchEvent(new Event("live:leaving"));
  region.replaceChildren();
  if (isSignedOut) location.reload();
  else location.replace(region.dataset.leaveTo);
}

const currentStep = () => region.querySelector("[data-step]")?.dataset.step;
const currentRole = () => region.querySelector("#role").dataset.gm;

async function showFrame(html) {
  const coming = { html, newest: newestFrame, wait: null };
  document.dispatchEvent(new CustomEvent("live:coming", { detail: coming }));
  await coming.wait;
  await press;
  document.dispatchEvent(new Event("live:before"));
  const stepBefore = currentStep();
  const roleBefore = currentRole();
  const focused = region.querySelector(KEYBOARD_FOCUS);
  const cell = focused?.closest("td");
  await htmx.swap({ text: html, target: region, sourceElement: region, swap: "innerMorph settle:0" });
  if (currentRole() !== roleBefore) {
    location.reload(); // the navigation is outside the region
    return;
  }
  if (currentStep() !== stepBefore) window.scrollTo(0, 0);
  stuck.hidden = true;
  window.addEventListener("error", markStuck); // a listener's fault is not thrown here
  document.dispatchEvent(new Event("live:frame"));
  window.removeEventListener("error", markStuck);
  if (focused?.matches("button, h1") && document.activeElement.matches("body, h1")) moveFocusOn(cell);
}

// Nothing moves while a finger is down.
function startPress() {
  press = new Promise((resolve) => (endPress = resolve));
  setTimeout(endPress, LONGEST_PRESS_MS);
}

// When its button goes, the focus moves on.
function moveFocusOn(cell) {
  const selectors = [".dock [aria-keyshortcuts~=n]:enabled", ".dock .primary:enabled", "h1[tabindex]"];
  const offered = selectors.flatMap((selector) => [...region.querySelectorAll(selector)]);
  const next = cell?.querySelector("a") ?? offered.find((control) => !control.closest("details:not([open])"));
  next?.focus({ preventScroll: true });
}

// A menu that acts at once shows the server's choice, once it is answered.
function showServerChoices() {
  for (const menu of region.querySelectorAll("select[data-follows]")) {
    const index = Math.max(0, [...menu.options].findIndex((option) => option.defaultSelected));
    if (menu.selectedIndex !== index && !asked.has(menu.form)) menu.selectedIndex = index;
  }
  for (const box of region.querySelectorAll("input[data-follows]")) {
    if (!asked.has(box.form)) box.checked = box.defaultChecked;
  }
}

function showLocalTimes() {
  for (const time of region.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

// Outside #live.
function showNames() {
  const { campaign, title, own, unread } = region.querySelector("#role").dataset;
  document.title = `${title} · ${campaign} · Countup`;
  for (const each of document.querySelectorAll("[data-campaign-name]")) each.replaceChildren(campaign);
  const tab = document.getElementById("own-name");
  if (!tab) return;
  document.getElementById("world-dot").hidden = !unread;
  tab.textContent = own || "Sheet";
  tab.nextElementSibling.textContent = own ? "sheet" : "";
}

function attendToPopups() {
  if (document.getElementById("popups")) import("./popups.js").then(({ reportSeen }) => reportSeen());
}

document.addEventListener("live:frame", attendToPopups);
document.addEventListener("live:frame", showNames);
document.addEventListener("live:frame", showServerChoices);
document.addEventListener("live:frame", showLocalTimes);
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => asked.set(ctx.sourceElement, ctx));
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (asked.get(ctx.sourceElement) === ctx) asked.delete(ctx.sourceElement);
});
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  isRedirected ||= Boolean(ctx.hx.redirect);
  if (ctx.response.headers.has("Signed-Out")) leave(true);
});
document.addEventListener("action:answered", ({ detail }) => {
  if (warning.hidden) pollIfPolling();
  else connect();
  setTimeout(showServerChoices, detail.ok ? 500 : 20);
});

// The address holds what is selected, and a new stream shows it.
function select(address, source) {
  const selection = { address, source };
  document.dispatchEvent(new CustomEvent("live:selecting", { detail: selection }));
  history.replaceState(null, "", selection.address);
  connect();
}

function selectByLink(event) {
  const link = event.target.closest("a[data-select]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  select(link.getAttribute("href"), link); // in an SVG, `href` is not a string
}

function selectByForm(event) {
  const form = event.target.closest("form[data-select]");
  if (!form) return;
  if (event.type === "submit") event.preventDefault();
  select(`?${new URLSearchParams(new FormData(form))}`, form);
}

document.addEventListener("pointerdown", startPress);
for (const type of ["click", "pointercancel"]) document.addEventListener(type, () => setTimeout(endPress), { capture: true });
document.addEventListener("click", selectByLink);
document.addEventListener("input", selectByForm);
document.addEventListener("submit", selectByForm);

showLocalTimes();
region.querySelector(".tabs [aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });
follow({ queueFrame, markConnected, leave });
