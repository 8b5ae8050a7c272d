// After "[[", a text offers the names that it could link to.
import { element } from "./elements.js";

const UNFINISHED_LINK = /\[\[([^\[\]|\n]{0,80})$/;

// It is undefined unless the text ends in a link.
function typedName(text) {
  return text.match(UNFINISHED_LINK)?.[1];
}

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
  let awaitedNames = null;
  let highlightedFor = null; // the list trails the typing by one answer from the server

  function textBeforeCaret() {
    return textarea.value.slice(0, textarea.selectionStart);
  }

  function highlight(index) {
    const options = [...list.children];
    activeIndex = (index + options.length) % options.length;
    const active = options[activeIndex];
    for (const option of options) option.setAttribute("aria-selected", option === active);
    textarea.setAttribute("aria-activedescendant", active.id);
    highlightedFor = textBeforeCaret();
  }

  function closeList() {
    awaitedNames = null;
    list.hidden = true;
    textarea.removeAttribute("aria-activedescendant");
  }

  function finishLink(text, name) {
    const start = text.length - typedName(text).length;
    const end = textarea.value.startsWith("]]", text.length) ? text.length + 2 : text.length;
    const isCaretInLink = start <= textarea.selectionStart && textarea.selectionStart <= end;
    textarea.setRangeText(`${name}]]`, start, end, isCaretInLink ? "end" : "preserve");
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Someone who types ahead of the list means the best match for all that she typed.
  async function chooseByKey() {
    const text = textBeforeCaret();
    if (text === highlightedFor) return finishLink(text, list.children[activeIndex].dataset.name);
    closeList();
    const [bestMatch] = await fetchNames(textarea.dataset.names, typedName(text));
    if (bestMatch && textarea.value.startsWith(text)) finishLink(text, bestMatch[0]);
  }

  textarea.addEventListener("input", async () => {
    const text = textBeforeCaret();
    if (typedName(text) === undefined) return closeList();
    const request = fetchNames(textarea.dataset.names, typedName(text));
    awaitedNames = request;
    const names = await request;
    if (request !== awaitedNames || text !== textBeforeCaret()) return;
    if (!names.length) return closeList();
    list.replaceChildren(...names.map(([name, kind], index) => nameOption(`${list.id}-${index}`, name, kind)));
    list.hidden = false;
    placeUnderCaret(list, textarea);
    highlight(0);
  });

  textarea.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (typedName(textBeforeCaret()) === undefined) return closeList();
    if (event.key === "ArrowDown") highlight(activeIndex + 1);
    else if (event.key === "ArrowUp") highlight(activeIndex - 1);
    else if (["Enter", "Tab"].includes(event.key)) chooseByKey();
    else if (event.key === "Escape") closeList();
    else return;
    event.preventDefault();
  });
  textarea.addEventListener("blur", closeList);
  textarea.addEventListener("click", closeList);
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const option = event.target.closest("li");
    if (typedName(textBeforeCaret()) === undefined) closeList();
    else if (option) finishLink(textBeforeCaret(), option.dataset.name);
  });
}

for (const textarea of document.querySelectorAll("textarea[data-names]")) offerNames(textarea);
