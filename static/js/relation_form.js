const form = document.getElementById("relation");

form.addEventListener("click", (event) => {
  const label = event.target.closest("[data-label]")?.dataset.label;
  if (label) form.elements.label.value = label;
});

// Enter in a search goes to what it has found, and does not send the form.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.type !== "search") return;
  event.preventDefault();
  event.target.closest("fieldset").querySelector("[type=radio]:not(:checked)")?.focus();
});
