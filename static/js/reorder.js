// A scene's title is dragged beside another, or onto a game session, or moved by Shift and an arrow.
const DIRECTIONS = { ArrowLeft: "earlier", ArrowRight: "later" };

let dragged = null;
let focusedId = null;

function moveScene(column, values) {
  htmx.ajax("POST", column.dataset.move, { source: document.body, values, swap: "none" });
}

function clearDropMark() {
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
}

document.addEventListener("dragstart", ({ target }) => {
  dragged = target.closest?.("[data-move]"); // selected text can be dragged too
});

document.addEventListener("dragend", () => {
  dragged = null;
  clearDropMark();
});

document.addEventListener("dragover", (event) => {
  clearDropMark();
  if (!dragged) return;
  const target = event.target.closest("[data-scene], [data-session]");
  if (!target || target === dragged) return;
  event.preventDefault();
  const { left, width } = target.getBoundingClientRect();
  target.dataset.drop = event.clientX < left + width / 2 ? "before" : "after";
});

document.addEventListener("drop", (event) => {
  const target = document.querySelector("[data-drop]");
  if (!target || !dragged) return;
  event.preventDefault();
  const { session, scene, after, drop } = target.dataset;
  const before = drop === "before" ? scene : after;
  if (before !== dragged.dataset.scene) moveScene(dragged, session ? { session } : { before });
});

document.addEventListener("keydown", (event) => {
  const direction = DIRECTIONS[event.key];
  if (!event.shiftKey || !direction) return;
  const column = event.target.closest("[data-move]");
  const before = column?.dataset[direction];
  if (before === undefined) return;
  event.preventDefault();
  focusedId = event.target.id;
  history.replaceState(null, "", event.target.href);
  moveScene(column, { before });
});

document.addEventListener("live:frame", () => {
  if (focusedId && document.activeElement === document.body) document.getElementById(focusedId)?.focus();
});

document.addEventListener("pointerdown", () => {
  focusedId = null;
});
