// A scene's title is dragged beside another, or onto a game session, or moved by Shift and an arrow.
(() => {
  let dragged, focused;

  const move = (column, values) => htmx.ajax("POST", column.dataset.move, { source: document.body, values, swap: "none" });
  const clear = () => document.querySelector("[data-drop]")?.removeAttribute("data-drop");

  document.addEventListener("dragstart", ({ target }) => (dragged = target.closest?.("[data-move]")));
  document.addEventListener("dragend", () => {
    dragged = null;
    clear();
  });

  document.addEventListener("dragover", (event) => {
    const target = dragged && event.target.closest("[data-scene], [data-session]");
    clear();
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
    if (before !== dragged.dataset.scene) move(dragged, session ? { session } : { before });
  });

  document.addEventListener("keydown", (event) => {
    const column = event.shiftKey && event.target.closest("[data-move]");
    const before = column && column.dataset[{ ArrowLeft: "earlier", ArrowRight: "later" }[event.key]];
    if (typeof before !== "string") return;
    event.preventDefault();
    focused = event.target.id;
    history.replaceState(null, "", event.target.href);
    move(column, { before });
  });

  document.addEventListener("live:frame", () => {
    if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus();
  });
  document.addEventListener("pointerdown", () => (focused = null));
})();
