// The drawer on the GM's Play page. Its trail is in the query string, and a new stream shows it.
import { connect } from "./connection.js";
import { element } from "./elements.js";

const LONGEST_TRAIL = 12;

const live = document.getElementById("live");
const base = location.pathname;
const state = () => document.getElementById("drawer-state").dataset;
const drawer = () => document.getElementById("drawer");
const openable = new RegExp(`^(?:${state().opens})$`);
const query = () => new URLSearchParams(location.search);
const trail = () => query().getAll("drawer");
const pathOf = (address) => address.split("?")[0];
const words = (text) => text?.split(" ").filter(Boolean) ?? [];

let opener = null;
let shownPath = drawer() ? pathOf(state().shown) : "";

function addressWith(steps, parameters = query()) {
  parameters.delete("drawer");
  for (const step of steps.slice(-LONGEST_TRAIL)) parameters.append("drawer", step);
  return `${base}?${parameters}`.replace(/\?$/, "");
}

function show(steps, parameters) {
  history.replaceState(null, "", addressWith(steps, parameters));
  connect();
}

function close() {
  const parameters = query();
  for (const name of words(drawer()?.dataset.forgets)) parameters.delete(name);
  show([], parameters);
}

// An address in the drawer is relative to what it shows.
function resolved(href, source) {
  const shown = state().shown;
  const isInPage = source.closest("#drawer") && shown.includes("/");
  return new URL(href, location.origin + base + (isInPage ? shown : ""));
}

// Whether the drawer took it.
function open(url, source) {
  if (url.origin !== location.origin || !url.pathname.startsWith(base)) return false;
  const path = url.pathname.slice(base.length);
  const parameters = query();
  let step = path + url.search;
  if (!path && url.searchParams.has("drawer")) {
    step = url.searchParams.get("drawer");
    for (const [name, value] of url.searchParams) parameters.set(name, value);
  } else if (!openable.test(path)) {
    return false;
  }
  const isInside = Boolean(source.closest("#drawer"));
  const before = isInside ? trail() : [];
  if (before.length && pathOf(before[before.length - 1]) === pathOf(step)) before.pop();
  if (!isInside) opener = source;
  show([...before, step], parameters);
  return true;
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#drawer-close")) return close();
  if (event.target.closest("#drawer-back")) return show(trail().slice(0, -1));
  const link = event.target.closest(":is(#live, #finder, #link-card) a[href]:not([data-as-page], [data-select], [download], [target=_blank], [href^='#'])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (open(resolved(link.getAttribute("href"), link), link)) event.preventDefault();
});

// Selecting on the page leaves the drawer open, and selecting in the drawer leaves the page as it is.
document.addEventListener("live:selecting", ({ detail }) => {
  const url = resolved(detail.address, detail.source);
  if (url.pathname !== base) {
    detail.address = addressWith([...trail().slice(0, -1), url.pathname.slice(base.length) + url.search]);
  } else if (!url.searchParams.has("drawer")) {
    const parameters = url.searchParams;
    const isLeft = words(drawer()?.dataset.forgets).some((name) => !parameters.has(name));
    detail.address = addressWith(isLeft ? [] : trail(), parameters);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && drawer() && !event.defaultPrevented && !document.querySelector("dialog[open]")) close();
});

function loadFiles() {
  for (const href of words(drawer()?.dataset.styles)) {
    if (!document.querySelector(`link[href="${href}"]`)) document.head.append(element("link", { rel: "stylesheet", href }));
  }
  for (const path of words(drawer()?.dataset.scripts)) import(path);
}

function follow() {
  document.documentElement.classList.toggle("with-drawer", Boolean(drawer()));
  loadFiles();
  const path = drawer() ? pathOf(state().shown) : "";
  if (path === shownPath) return;
  shownPath = path;
  if (!path) return opener?.focus();
  live.querySelector("#drawer-body").scrollTop = 0;
  drawer().focus({ preventScroll: true });
}

document.addEventListener("live:frame", follow);
follow();
