// The minus and plus buttons beside a number. The server judges what is typed there.
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".up-or-down [data-by]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  field.stepUp(Number(button.dataset.by));
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
