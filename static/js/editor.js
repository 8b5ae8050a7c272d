// After "[[", a text offers the names that it could link to.
import { element } from "./elements.js";

const UNFINISHED_LINK = /\[\[([^\[\]|\n]{0,80})$/;

async function fetchNames(address, typed) {
  const answer = await fetch(`${address}?${new URLSearchParams({ q: typed })}`).catch(() => null);
  return answer?.ok ? (await answer.json()).names : [];
}

function nameOption(id, name, kind) {
  const option = element("li", { id, textContent: `${name} ` });
  option.setAttribute("role", "option");
  option.dataset.name = name;
  option.append(element("small", { textContent: kind }));
  return option;
}

// A textarea does not say where its caret is, so an unseen twin is laid out up to there.
function placeUnderCaret(list, textarea) {
  const twin = element("div", { textContent: textarea.value.slice(0, textarea.selectionStart) });
  const style = getComputedStyle(textarea);
  for (const name of ["font", "padding", "border", "width", "lineHeight"]) twin.style[name] = style[name];
  Object.assign(twin.style, { position: "absolute", visibility: "hidden", whiteSpace: "pre-wrap" });
  const caret = element("span", { textContent: "." });
  twin.append(caret);
  textarea.before(twin);
  list.style.top = `${textarea.offsetTop + caret.offsetTop + caret.offsetHeight + 6 - textarea.scrollTop}px`;
  list.style.left = `${Math.max(0, Math.min(caret.offsetLeft, textarea.offsetWidth - list.offsetWidth))}px`;
  twin.remove();
}

function offerNames(textarea) {
  const list = element("ul", { className: "names", id: `${textarea.id}-names`, hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Names to link to");
  textarea.after(list);
  textarea.setAttribute("aria-autocomplete", "list");
  textarea.setAttribute("aria-controls", list.id);
  let activeIndex = 0;

  // It is undefined unless the caret is in a link.
  function typedName() {
    return textarea.value.slice(0, textarea.selectionStart).match(UNFINISHED_LINK)?.[1];
  }

  function highlight(index) {
    const options = [...list.children];
    activeIndex = (index + options.length) % options.length;
    const active = options[activeIndex];
    for (const option of options) option.setAttribute("aria-selected", option === active);
    textarea.setAttribute("aria-activedescendant", active.id);
  }

  function closeList() {
    list.hidden = true;
    textarea.removeAttribute("aria-activedescendant");
  }

  function choose(option) {
    const caret = textarea.selectionStart;
    const start = caret - typedName().length;
    const end = textarea.value.startsWith("]]", caret) ? caret + 2 : caret;
    textarea.setRangeText(`${option.dataset.name}]]`, start, end, "end");
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  }

  textarea.addEventListener("input", async () => {
    const typed = typedName();
    if (typed === undefined) return closeList();
    const names = await fetchNames(textarea.dataset.names, typed);
    if (typed !== typedName()) return;
    if (!names.length) return closeList();
    list.replaceChildren(...names.map(([name, kind], index) => nameOption(`${list.id}-${index}`, name, kind)));
    list.hidden = false;
    placeUnderCaret(list, textarea);
    highlight(0);
  });

  textarea.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (typedName() === undefined) return closeList();
    if (event.key === "ArrowDown") highlight(activeIndex + 1);
    else if (event.key === "ArrowUp") highlight(activeIndex - 1);
    else if (["Enter", "Tab"].includes(event.key)) choose(list.children[activeIndex]);
    else if (event.key === "Escape") closeList();
    else return;
    event.preventDefault();
  });
  textarea.addEventListener("blur", closeList);
  textarea.addEventListener("click", closeList);
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const option = event.target.closest("li");
    if (option) choose(option);
  });
}

for (const textarea of document.querySelectorAll("textarea[data-names]")) offerNames(textarea);
