// The conveniences of a page's editor, and of the pages that sort and share many.
const SEARCH_AFTER_MS = 200;

// A new page's text follows its kind, until someone has written in it.
function followKind(kind) {
  const templates = JSON.parse(document.getElementById("page-templates")?.textContent ?? "{}");
  const { text } = kind.form.elements;
  const status = document.getElementById("status-field");
  const showStatus = () => (status.hidden = kind.value !== "thread" && !status.querySelector(".error"));
  kind.addEventListener("change", () => {
    showStatus();
    if (!Object.values(templates).includes(text.value)) return;
    text.value = templates[kind.value];
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });
  showStatus();
}

// The spare rows are there all along, so that a draft can fill them.
function offerSpareRows(button) {
  const rows = [...document.querySelectorAll(".property-row")];
  const nextSpare = () => rows.find((row) => row.hidden);
  for (const row of rows) row.hidden = [...row.querySelectorAll("input:not([type])")].every((field) => !field.value);
  button.hidden = !nextSpare();
  button.addEventListener("click", () => {
    const row = nextSpare();
    row.hidden = false;
    row.querySelector("input").focus();
    if (!nextSpare()) button.replaceWith("Save, and there is room for more.");
  });
}

function narrowOptions(search) {
  const menu = document.getElementById(search.dataset.narrows);
  let waiting;
  async function load() {
    const sought = search.value;
    const answer = await fetch(`${search.dataset.options}&${new URLSearchParams({ sought, parent: menu.value })}`);
    const options = await answer.text();
    if (answer.ok && sought === search.value) menu.innerHTML = options;
  }
  search.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => load().catch(console.warn), SEARCH_AFTER_MS);
  });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    menu.focus();
  });
}

function tickAll(box) {
  box.addEventListener("change", () => {
    for (const each of box.form.querySelectorAll(`[name=${box.dataset.ticksAll}]`)) each.checked = box.checked;
  });
}

const forEach = (selector, enhance) => document.querySelectorAll(selector).forEach(enhance);

forEach("#details [name=kind]", followKind);
forEach("#add-property", offerSpareRows);
forEach("[data-narrows]", narrowOptions);
forEach("[data-ticks-all]", tickAll);
forEach("[data-sends-changes]", (form) => form.addEventListener("change", () => form.submit()));

// The list does not follow the game, so it is loaded again once a change is taken back.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.closest?.("[data-rearranges]") && ctx.response.status < 300) location.reload();
});
