// The bubble on a PC's card turns the GM's box to a whisper for that player.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-whisper-to]");
  const box = document.getElementById("jot");
  if (!button || !box) return;
  box.elements.mode.value = "whisper";
  box.elements.to.value = button.dataset.whisperTo;
  box.elements.text.focus();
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
