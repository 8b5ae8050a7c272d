// The GM's box for a quick note or a whisper.

// The bubble on a PC's card turns it to a whisper for that player.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-whisper-to]");
  const fields = document.getElementById("jot")?.elements;
  if (!button || !fields) return;
  fields.mode.value = "whisper";
  fields.to.value = button.dataset.whisperTo;
  fields.text.focus();
});

// Whoever taps Note or Whisper, or picks a player, is about to type. Arrow keys keep their place.
let isByPointer = false;

document.addEventListener("pointerdown", () => (isByPointer = true), { capture: true });
document.addEventListener("keydown", () => (isByPointer = false), { capture: true });
for (const [type, selector] of [["click", "#jot [name=mode]"], ["change", "#jot-to"]]) {
  document.addEventListener(type, ({ target }) => {
    if (isByPointer && target.matches(selector)) target.form.elements.text.focus();
  });
}

// What is in the box outlasts the page, as when a sign-in has lapsed.
const DRAFT = `countup jot ${location.pathname}`;

function keepDraft({ target: { form } }) {
  if (form?.id === "jot") sessionStorage.setItem(DRAFT, new URLSearchParams(new FormData(form)));
}

document.addEventListener("input", keepDraft);
document.addEventListener("reset", ({ target }) => target.id === "jot" && sessionStorage.removeItem(DRAFT));
const box = document.getElementById("jot");
const draft = new URLSearchParams(sessionStorage.getItem(DRAFT) ?? "");
if (box && draft.get("text") && !box.elements.text.value) {
  for (const [name, value] of draft) box.elements[name].value = value;
}
