// The World's tree: it remembers its open branches, and its pages move by drag or by keyboard.
import { connect } from "./connection.js";
import { hasSingleKeys } from "./shortcuts.js";
import { toast } from "./toasts.js";

const OPEN_AFTER_MS = 700; // of holding a page over a closed branch
const YEAR_S = 365 * 24 * 60 * 60;
const SCROLLED = "countup tree scrolled";

const tree = () => document.getElementById("tree");
const scroller = () => document.getElementById("tree-rows");
const rows = () => [...tree().querySelectorAll(".tree-row")];
const levelOf = (row) => Number(row.getAttribute("aria-level") ?? 1);
const foldOf = (row) => row.querySelector(".tree-fold");
const isOpen = (row) => foldOf(row)?.getAttribute("aria-expanded") === "true";
const focusOn = (row) => row?.querySelector(".tree-link").focus();

let dragged = null;
let over = null;
let opening;
let movedByKey = null;

function remember() {
  const { cookie, remembered } = tree().dataset;
  document.cookie = `${cookie}=${remembered}; path=/; max-age=${YEAR_S}; samesite=lax`;
}

// The nearest row above that is no deeper than `level`. A heading ends the search.
function rowAbove(row, level) {
  let above = row.previousElementSibling;
  while (above?.matches(".tree-row") && (levelOf(above) > level || above.matches(".pager"))) {
    above = above.previousElementSibling;
  }
  return above?.matches(".tree-row") ? above : null;
}

const parentOf = (row) => rowAbove(row, levelOf(row) - 1);

// With no target, it goes to the top.
async function move(row, target) {
  const { page = "", kind = "" } = target?.dataset ?? {};
  await htmx.ajax("POST", row.dataset.move, { values: { parent: page, kind } });
  if (page) {
    const address = new URL(location.href);
    address.searchParams.set("open", `${tree().dataset.remembered}.${page}-1`);
    history.replaceState(null, "", address);
  }
  connect(); // a new stream knows of the offer to take it back
}

function moveInward(row) {
  const above = rowAbove(row, levelOf(row));
  if (above?.dataset.page && levelOf(above) === levelOf(row)) return move(row, above);
  toast("There is no page just above it to go inside. M offers them all.", "warning");
}

function moveOutward(row) {
  const parent = parentOf(row);
  if (!parent?.dataset.page) return toast("It is at the top already.", "warning");
  const grandparent = parentOf(parent);
  move(row, grandparent?.dataset.page ? grandparent : null);
}

function goInward(row, next) {
  if (isOpen(row)) focusOn(next);
  else foldOf(row)?.click();
}

function goOutward(row) {
  if (isOpen(row)) foldOf(row).click();
  else focusOn(parentOf(row));
}

function onRowKey(event, row) {
  const all = rows();
  const next = all[all.indexOf(row) + 1];
  const { move: mayMove, movePage } = row.dataset;
  const isMoving = event.shiftKey && mayMove && !event.repeat && !document.getElementById("find").value;
  movedByKey = isMoving ? row.id : null;
  if (event.key === "ArrowDown") focusOn(next);
  else if (event.key === "ArrowUp") focusOn(all[all.indexOf(row) - 1]);
  else if (event.key === "ArrowRight") (isMoving ? moveInward : goInward)(row, next);
  else if (event.key === "ArrowLeft") (isMoving ? moveOutward : goOutward)(row);
  else if (event.key.toLowerCase() === "m" && mayMove && hasSingleKeys()) location.assign(movePage);
  else return;
  event.preventDefault();
}

// The list trails the typing, so Enter opens its first page only once it has caught up.
function onFindKey(event) {
  const isCurrent = event.target.value && event.target.value === tree().dataset.sought;
  if (event.key === "ArrowDown") focusOn(rows()[0]);
  else if (event.key === "Enter" && isCurrent) rows()[0].querySelector(".tree-link").click();
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const row = event.target.closest(".tree-row");
  if (row) onRowKey(event, row);
  else if (event.target.id === "find") onFindKey(event);
});

function dropTarget(event) {
  const target = dragged && event.target.closest?.("#tree :is([data-page], [data-kind])");
  return target && target.dataset.page !== dragged.dataset.page ? target : null;
}

function hover(target) {
  if (target === over) return;
  over?.removeAttribute("data-drop");
  clearTimeout(opening);
  over = target;
  over?.setAttribute("data-drop", "");
  if (over && foldOf(over) && !isOpen(over)) opening = setTimeout(() => foldOf(target)?.click(), OPEN_AFTER_MS);
}

function endDrag() {
  hover(null);
  tree().querySelector("[data-dragged]")?.removeAttribute("data-dragged");
  dragged = null;
}

document.addEventListener("dragstart", (event) => {
  const row = event.target.closest?.("[data-move]");
  dragged = row?.cloneNode(); // a frame may take the row away
  row?.setAttribute("data-dragged", "");
});
document.addEventListener("dragover", (event) => {
  hover(dropTarget(event));
  if (over) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const target = dropTarget(event);
  if (!target) return;
  event.preventDefault();
  move(dragged, target);
  endDrag();
});
document.addEventListener("dragend", endDrag);

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.closest?.("[data-rearranges]")) connect();
});
document.addEventListener("click", (event) => {
  const menu = document.getElementById("tree-new");
  if (menu && !menu.contains(event.target)) menu.open = false;
});
document.addEventListener("live:frame", () => {
  remember();
  if (movedByKey && document.activeElement === document.body) focusOn(document.getElementById(movedByKey));
});
document.addEventListener("pointerdown", () => (movedByKey = null));
window.addEventListener("pagehide", () => sessionStorage.setItem(SCROLLED, scroller()?.scrollTop ?? 0));

remember();
scroller().scrollTop = Number(sessionStorage.getItem(SCROLLED));
const current = tree().querySelector(".current");
const hidden = current ? current.offsetTop - scroller().scrollTop : 0;
if (current && (hidden < 0 || hidden + current.offsetHeight > scroller().clientHeight)) {
  scroller().scrollTop = current.offsetTop - scroller().clientHeight / 2;
}
