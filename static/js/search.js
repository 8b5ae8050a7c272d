// "/" opens the search over whatever page this is, so nothing typed there is left behind.
import { hasSingleKeys } from "./shortcuts.js";

const finder = document.getElementById("finder");
const box = finder.querySelector("input");

function openFinder(event) {
  if (!finder.showModal) return; // until an old browser has its stand-in, the link leads to the search page
  event.preventDefault();
  if (!finder.open) finder.showModal();
  box.select();
}

function moveFocus(current, offset) {
  const stops = [box, ...finder.querySelectorAll("a")];
  stops[stops.indexOf(current) + offset]?.focus();
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-search]")) openFinder(event);
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input:not([type=radio], [type=checkbox]), textarea");
  if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey && hasSingleKeys()) openFinder(event);
});

finder.addEventListener("click", (event) => {
  if (event.target.closest("a")) finder.close();
});

finder.addEventListener("keydown", (event) => {
  if (event.key === "ArrowDown") moveFocus(event.target, 1);
  else if (event.key === "ArrowUp") moveFocus(event.target, -1);
  else if (event.key === "Enter" && event.target === box) box.form.submit();
  else if (event.key === "Escape") finder.close();
  else return;
  event.preventDefault();
});
