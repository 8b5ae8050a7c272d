// Tapping dice: pairing the rolled ones, and keying in real ones. The server judges both.
(() => {
  document.addEventListener("change", ({ target }) => {
    const tray = target.closest("form[data-pairs]");
    if (tray?.querySelectorAll(":checked").length === 2) {
      tray.requestSubmit();
      setTimeout(() => tray.reset());
    }
  });

  document.addEventListener("click", ({ target }) => {
    const keypad = target.closest(".keypad > summary")?.parentNode;
    if (keypad) setTimeout(() => keypad.scrollIntoView({ block: "nearest" }));
    const key = target.closest("[data-key]");
    if (!key) return;
    const field = key.form.elements.faces;
    const [d6, d10] = [0, 1].map((half) => field.value.split("/")[half]?.match(/10|\d/g) ?? []);
    const kind = key.dataset.key;
    if (kind === "back") {
      (d10.length ? d10 : d6).pop();
    } else {
      const faces = kind === "d6" ? d6 : d10;
      if (faces.length < key.form.dataset[kind]) faces.push(key.value);
    }
    field.value = d6.length + d10.length ? `${d6.join(" ")} / ${d10.join(" ")}` : "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
