// A <details class="menu"> lies over the page, so a tap elsewhere or Escape closes it.
const openMenus = () => document.querySelectorAll("details.menu[open]");

document.addEventListener("click", ({ target }) => {
  if (target.closest("dialog")) return;
  for (const menu of openMenus()) {
    if (!menu.contains(target) || target.closest("[data-closes-menu]")) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  const [menu] = openMenus();
  if (event.key !== "Escape" || !menu || event.target.closest("dialog")) return;
  event.stopPropagation();
  menu.open = false;
  menu.querySelector("summary").focus();
}, { capture: true });
