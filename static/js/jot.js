// The bubble on a PC's card turns the GM's box to a whisper for that player.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-whisper-to]");
  const box = document.getElementById("jot");
  if (!button || !box) return;
  box.elements.mode.value = "whisper";
  box.elements.to.value = button.dataset.whisperTo;
  box.elements.text.focus();
});
