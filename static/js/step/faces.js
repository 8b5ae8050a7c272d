// Keying in the real dice of a Step. The server judges them.
document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-key]");
  if (!key) return;
  const field = key.form.elements.faces;
  const faces = field.value.match(/\d+/g) ?? [];
  if (key.dataset.key) faces.push(key.dataset.key);
  else faces.pop();
  field.value = faces.join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
