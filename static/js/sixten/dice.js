// Tapping dice: pairing the rolled ones, and keying in real ones. The server judges both.
import "../feel.js";

document.addEventListener("change", ({ target }) => {
  const tray = target.closest("form[data-pairs]");
  if (tray?.querySelectorAll(":checked").length === 2) {
    htmx.trigger(tray, "submit");
    setTimeout(() => tray.reset());
  }
});

// The words over a menu. Those of one that acts at once come with the next frame.
function showMenuChoices() {
  for (const menu of document.querySelectorAll(".long-menu > select:not([data-follows])")) {
    menu.nextElementSibling.textContent = menu.selectedOptions[0]?.text;
  }
}

for (const type of ["change", "live:frame"]) document.addEventListener(type, showMenuChoices);

function facesIn(text = "") {
  return text.match(/10|\d/g) ?? [];
}

function pressKey(key) {
  const field = key.form.elements.faces;
  const [d6Text, d10Text] = field.value.split("/");
  const d6 = facesIn(d6Text);
  const d10 = facesIn(d10Text);
  const kind = key.dataset.key;
  if (kind === "back") {
    if (d10.length) d10.pop();
    else d6.pop();
  } else {
    const faces = kind === "d6" ? d6 : d10;
    if (faces.length < key.form.dataset[kind]) faces.push(key.value);
  }
  field.value = d6.length || d10.length ? `${d6.join(" ")} / ${d10.join(" ")}` : "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const keypad = target.closest(".keypad > summary")?.parentNode;
  if (keypad) setTimeout(() => keypad.scrollIntoView({ block: "nearest" }));
  const key = target.closest("[data-key]");
  if (key) pressKey(key);
});
