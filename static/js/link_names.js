// After "[[", a text offers the names that it could link to.
import { element } from "./elements.js";
import { holdForm, replaceRange } from "./text_edits.js";

const UNFINISHED_LINK = /\[\[([^\[\]|\n]{0,80})$/;
const CARET_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];
const PATIENCE_MS = 5000;

// Links that a key has finished, and whose names have yet to come.
const awaitedLinks = new Set();

// It is undefined unless the text ends in a link.
function typedName(text) {
  return text.match(UNFINISHED_LINK)?.[1];
}

async function fetchNames(address, typed) {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(`${address}?${new URLSearchParams({ q: typed })}`, { signal: asking.signal });
    return answer.ok ? (await answer.json()).names : [];
  } catch {
    return [];
  }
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

export function offerNames(textarea) {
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
    active.scrollIntoView({ block: "nearest" });
    highlightedFor = textBeforeCaret();
  }

  function closeList() {
    awaitedNames = highlightedFor = null;
    list.hidden = true;
    textarea.removeAttribute("aria-activedescendant");
  }

  function replace(start, end, words) {
    for (const link of awaitedLinks) {
      if (link.textarea !== textarea || link.text.length <= end) continue;
      link.text = link.text.slice(0, start) + words + link.text.slice(end);
    }
    replaceRange(textarea, start, end, words);
    offer(); // the caret may be back in a later link
  }

  function finishLink(text, name) {
    const start = text.length - typedName(text).length;
    const end = textarea.value.startsWith("]]", text.length) ? text.length + 2 : text.length;
    replace(start, end, `${name}]]`);
  }

  // Someone who types ahead of the list means the best match for all that was typed.
  async function chooseByKey(key) {
    const text = textBeforeCaret();
    if (text === highlightedFor) return finishLink(text, list.children[activeIndex].dataset.name);
    closeList();
    const link = { textarea, text };
    awaitedLinks.add(link);
    const release = holdForm(textarea.form);
    const [bestMatch] = await fetchNames(textarea.dataset.names, typedName(text));
    awaitedLinks.delete(link);
    if (textarea.value.startsWith(link.text)) {
      if (bestMatch) finishLink(link.text, bestMatch[0]);
      else if (key === "Enter") replace(link.text.length, link.text.length, "\n");
    }
    release();
  }

  async function offer() {
    const text = textBeforeCaret();
    if (typedName(text) === undefined) return closeList();
    const request = fetchNames(textarea.dataset.names, typedName(text));
    awaitedNames = request;
    const names = await request;
    if (request !== awaitedNames) return;
    awaitedNames = null;
    if (text !== textBeforeCaret()) return;
    if (!names.length) return closeList();
    list.replaceChildren(...names.map(([name, kind], index) => nameOption(`${list.id}-${index}`, name, kind)));
    list.hidden = false;
    placeUnderCaret(list, textarea);
    highlight(0);
  }

  textarea.addEventListener("input", offer);
  textarea.addEventListener("editor:link", offer);

  textarea.addEventListener("keydown", (event) => {
    if (CARET_KEYS.includes(event.key) && !event.isComposing) return closeList();
    const isOffering = !list.hidden || (awaitedNames && !event.key.startsWith("Arrow"));
    if (!isOffering || event.isComposing) return;
    if (typedName(textBeforeCaret()) === undefined) return closeList();
    if (event.key === "ArrowDown") highlight(activeIndex + 1);
    else if (event.key === "ArrowUp") highlight(activeIndex - 1);
    else if (["Enter", "Tab"].includes(event.key)) chooseByKey(event.key);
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
