// A scene's page: its menus close as menus do, and a search offers something as soon as it opens.
const openMenus = () => [...document.querySelectorAll(".prep-menu[open]")];

function close(fold) {
  if (fold.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
  fold.open = false;
}

function lookAfresh({ target }) {
  const field = target.open && target.querySelector(".prep-search input");
  if (!field) return;
  field.value = "";
  field.focus();
  htmx.trigger(field, "look");
}

document.addEventListener("toggle", lookAfresh, { capture: true });
document.addEventListener("click", (event) => {
  for (const menu of openMenus()) if (!event.composedPath().includes(menu)) menu.open = false;
});
document.addEventListener("keydown", ({ key, target, isComposing }) => {
  if (key === "Escape") openMenus().forEach(close);
  if (key === "ArrowDown" || (key === "Enter" && !isComposing)) {
    const choice = target.matches("input") && target.closest(".prep-search")?.querySelector("button");
    if (choice) setTimeout(() => choice.focus()); // or this same Enter would press it
  }
});
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const fold = ctx.sourceElement.closest(".prep-menu, .prep-add");
  const isDone = ctx.request.method === "POST" && ctx.response.status < 300;
  if (fold && isDone && !ctx.sourceElement.matches("[data-stays-open]")) close(fold);
});
