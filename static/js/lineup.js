// Puts every GMC on one side, in the list of who takes part in an encounter.
document.addEventListener("click", ({ target }) => {
  const side = target.closest("#lineup [data-everyone]")?.dataset.everyone;
  if (!side) return;
  for (const choice of document.querySelectorAll(`#lineup [value="${side}"]`)) choice.checked = true;
});
