// A part with data-if shows only while the field of that name holds one of the values in data-is
// or, with none given, anything. Rows of effects show once they are in use, and a new
// one starts with the verb in data-add.
const verbOf = (row) => row.querySelector("[name$='-does']");

function show() {
  for (const part of document.querySelectorAll("[data-if]")) {
    const { value } = part.closest("form").elements[part.dataset.if];
    part.hidden = part.dataset.is ? !part.dataset.is.split(" ").includes(value) : !value;
  }
  for (const list of document.querySelectorAll("[data-effects]")) {
    const rows = [...list.querySelectorAll("[data-effect]")];
    for (const row of rows) row.hidden = !verbOf(row).value && !row.contains(document.activeElement);
    list.querySelector("[data-add]").hidden = rows.every((row) => !row.hidden);
  }
}

function setVerb(row, verb) {
  verbOf(row).value = verb;
  verbOf(row).dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-effects]");
  if (!list) return;
  const add = list.querySelector("[data-add]");
  if (target === add) {
    const row = list.querySelector("[data-effect][hidden]");
    setVerb(row, add.dataset.add);
    verbOf(row).focus();
  } else if (target.matches("[data-remove]")) {
    const row = target.closest("[data-effect]");
    add.hidden = false;
    add.focus();
    row.querySelector(".error")?.remove();
    setVerb(row, "");
  }
});
document.addEventListener("input", show);
window.addEventListener("pageshow", show);
show();
