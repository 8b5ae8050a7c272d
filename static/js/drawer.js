// The drawer on the GM's Play page. Its trail is in the query string, and a new stream shows it.
import { connect } from "./connection.js";
import { keepFiles } from "./drawer_files.js";
import { toast } from "./toasts.js";

const LONGEST_TRAIL = 12;
const LINKS = ":is(#live, #finder, #link-card) a[href]:not([data-as-page], [data-select], [download], [target=_blank], [href^='#'], .map-tools > *)";

const base = location.pathname;
const coversPage = matchMedia("(max-width: 44rem)");
const state = () => document.getElementById("drawer-state").dataset;
const drawer = () => document.getElementById("drawer");
const openable = new RegExp(`^(?:${state().opens})$`);
const query = () => new URLSearchParams(location.search);
const trail = () => query().getAll("drawer");
const pathOf = (step) => step.split("?")[0];
const stepOf = (url) => url.pathname.slice(base.length) + url.search + url.hash;
const forgotten = () => drawer()?.dataset.forgets.split(" ").filter(Boolean) ?? [];
const sceneToLeave = () => drawer()?.querySelector("[data-leaves-scene]")?.dataset.leavesScene;

let opener = null;
let hasOwnEntry = false; // in the browser's history, so that a phone's Back button closes it
let shownPath = drawer() ? pathOf(state().shown) : "";
let leaving = sceneToLeave();

function addressWith(steps, parameters = query()) {
  parameters.delete("drawer");
  for (const step of steps.slice(-LONGEST_TRAIL)) parameters.append("drawer", step);
  return `${base}?${parameters}`.replace(/\?$/, "");
}

function show(steps, parameters) {
  if (drawer()?.contains(document.activeElement)) drawer().focus(); // a field that saves itself does so now
  history.replaceState(null, "", addressWith(steps, parameters));
  connect();
}

function close() {
  if (hasOwnEntry) return history.back();
  const parameters = query();
  for (const name of forgotten()) parameters.delete(name);
  show([], parameters);
}

// An address in the drawer is relative to what it shows.
function resolved(href, source) {
  const { shown } = state();
  const isInPage = source.closest("#drawer") && shown.includes("/");
  return new URL(href, location.origin + base + (isInPage ? shown : ""));
}

// Whether the drawer took it.
function open(url, source, replaces = false) {
  if (url.origin !== location.origin || !url.pathname.startsWith(base)) return false;
  const isInside = Boolean(source.closest("#drawer"));
  const path = url.pathname.slice(base.length);
  const parameters = query();
  let step = stepOf(url);
  if (!path && url.searchParams.has("drawer")) {
    step = url.searchParams.get("drawer");
    for (const [name, value] of url.searchParams) parameters.set(name, value);
  } else if (!path && !url.search && isInside) {
    close();
    return true;
  } else if (!openable.test(path)) {
    return false;
  }
  const before = isInside ? trail() : [];
  if (replaces || pathOf(before[before.length - 1] ?? "") === pathOf(step)) before.pop();
  if (!isInside) opener = source;
  if (coversPage.matches && !trail().length) {
    history.pushState(null, "");
    hasOwnEntry = true;
  }
  show([...before, step], parameters);
  return true;
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#drawer-close")) return close();
  if (event.target.closest("#drawer-back")) return show(trail().slice(0, -1));
  const link = event.target.closest(LINKS);
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (open(resolved(link.getAttribute("href"), link), link)) event.preventDefault();
});

window.addEventListener("popstate", () => {
  hasOwnEntry = false;
  connect();
});

// Selecting on the page leaves the drawer open, and selecting in the drawer leaves the page as it is.
document.addEventListener("live:selecting", ({ detail }) => {
  const url = resolved(detail.address, detail.source);
  if (url.pathname !== base) {
    detail.address = addressWith([...trail().slice(0, -1), stepOf(url)]);
  } else if (!url.searchParams.has("drawer")) {
    const isLeft = forgotten().some((name) => !url.searchParams.has(name));
    detail.address = addressWith(isLeft ? [] : trail(), url.searchParams);
  }
});

// Those that an action has left for the page that it would have led to.
async function showMessages() {
  const html = await fetch(state().messagesAt).then((answer) => answer.text(), () => "");
  for (const line of new DOMParser().parseFromString(html, "text/html").querySelectorAll("#toasts > p")) toast(line.textContent);
}

// An action in the drawer leads on within it. One that leads anywhere else is done with it.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (!ctx.hx.redirect || !ctx.isFromDrawer) return;
  const url = new URL(ctx.hx.redirect, location.href);
  delete ctx.hx.redirect;
  if (drawer() && !open(url, drawer(), true)) close();
  showMessages();
}, { capture: true });
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.isFromDrawer = Boolean(ctx.sourceElement.closest("#drawer")); // a frame may remove it before the answer
});

// Enter in the search would lead to the page of all its hits.
document.getElementById("finder").addEventListener("keydown", (event) => {
  const { form, name, value } = event.target;
  if (event.key !== "Enter" || name !== "q") return;
  event.stopPropagation();
  event.preventDefault();
  event.currentTarget.close();
  open(new URL(`${form.action}?${new URLSearchParams({ q: value })}`), form);
}, { capture: true });

// Whatever else Escape closes goes first.
window.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
  if (!drawer() || event.target.closest("dialog")) return;
  const field = event.target.closest("#drawer :is(input[type=text], input:not([type]), textarea)");
  if (field && field.value !== field.defaultValue) return drawer().focus(); // what is typed stays
  const menu = drawer().querySelector(".show-phones[open]");
  if (!menu) return close();
  menu.open = false;
  menu.querySelector("summary").focus();
});

function markLinks() {
  for (const link of document.querySelectorAll("#live .prose a[href]")) {
    link.classList.toggle("in-drawer", Boolean(shownPath) && link.getAttribute("href") === base + shownPath);
  }
}

function focusBack() {
  const candidates = [opener, opener?.closest("details")?.querySelector("summary"), document.querySelector("#live h1")];
  for (const each of candidates) {
    if (document.activeElement === document.body) each?.focus({ preventScroll: true });
  }
}

// The buttons that float over a cover get a bar, once text is under them.
function markScrolled() {
  document.documentElement.classList.toggle("drawer-scrolled", document.querySelector(".drawer-body")?.scrollTop > 120);
}

function follow() {
  markScrolled();
  document.documentElement.classList.toggle("with-drawer", Boolean(drawer()));
  const { shown } = state();
  // A panel can go with its fight, and must not come back with the next.
  if (shown && !drawer() && shown === trail().pop()) close();
  // The choice of the next scene, or of who splits off, is done with once that scene has come.
  const before = leaving;
  leaving = sceneToLeave();
  if (before && leaving && before !== leaving) close();
  const path = drawer() ? pathOf(shown) : "";
  const hasMoved = path !== shownPath;
  shownPath = path;
  markLinks();
  if (hasMoved && !path) focusBack();
  else if (hasMoved && !drawer().querySelector("input:focus")) drawer().focus({ preventScroll: true });
}

document.addEventListener("live:frame", follow, { capture: true }); // before taps.js looks under the finger
document.addEventListener("scroll", markScrolled, { capture: true, passive: true });
keepFiles(drawer);
follow();
