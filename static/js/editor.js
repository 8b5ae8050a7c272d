// After "[[", a text offers the names that it could link to.
for (const text of document.querySelectorAll("textarea[data-names]")) {
  const list = Object.assign(document.createElement("ul"), { className: "names", id: `${text.id}-names`, hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Names to link to");
  text.after(list);
  text.setAttribute("aria-autocomplete", "list");
  text.setAttribute("aria-controls", list.id);
  let active = 0;

  const begun = () => text.value.slice(0, text.selectionStart).match(/\[\[([^\[\]|\n]{0,80})$/)?.[1];

  // A textarea does not say where its caret is, so an unseen twin is laid out up to there.
  function place() {
    const twin = document.createElement("div");
    const style = getComputedStyle(text);
    for (const name of ["font", "padding", "border", "width", "lineHeight"]) twin.style[name] = style[name];
    Object.assign(twin.style, { position: "absolute", visibility: "hidden", whiteSpace: "pre-wrap" });
    twin.textContent = text.value.slice(0, text.selectionStart);
    const caret = twin.appendChild(Object.assign(document.createElement("span"), { textContent: "." }));
    text.before(twin);
    list.style.top = `${text.offsetTop + caret.offsetTop + caret.offsetHeight + 6 - text.scrollTop}px`;
    list.style.left = `${Math.max(0, Math.min(caret.offsetLeft, text.offsetWidth - list.offsetWidth))}px`;
    twin.remove();
  }

  function highlight(place) {
    active = (place + list.children.length) % list.children.length;
    [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === active));
    text.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function close() {
    list.hidden = true;
    text.removeAttribute("aria-activedescendant");
  }

  function take(item) {
    const end = text.selectionStart;
    const closing = text.value.startsWith("]]", end) ? 2 : 0;
    text.setRangeText(`${item.dataset.name}]]`, end - begun().length, end + closing, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  text.addEventListener("input", async () => {
    const typed = begun();
    if (typed === undefined) return close();
    const answer = await fetch(`${text.dataset.names}?${new URLSearchParams({ q: typed })}`).catch(() => null);
    const names = answer?.ok ? (await answer.json()).names : [];
    if (typed !== begun()) return;
    if (!names.length) return close();
    list.replaceChildren(
      ...names.map(([name, kind], place) => {
        const item = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, textContent: `${name} ` });
        item.setAttribute("role", "option");
        item.dataset.name = name;
        item.append(Object.assign(document.createElement("small"), { textContent: kind }));
        return item;
      }),
    );
    list.hidden = false;
    place();
    highlight(0);
  });

  text.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (begun() === undefined) return close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) highlight(active + step);
    else if (["Enter", "Tab"].includes(event.key)) take(list.children[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  text.addEventListener("blur", close);
  text.addEventListener("click", close);
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.target.closest("li")) take(event.target.closest("li"));
  });
}
