// What came of a herb or a Gift, beside the button that was tapped. It stays until the next tap.
import { element } from "./elements.js";
import { toasts } from "./toasts.js";

const MARGIN_PX = 8;
const READING_MS = 20000;
const DOUBLE_TAP_MS = 1000;

export function showResult({ message, details }, button) {
  const card = element("p", { className: "toast result" });
  card.append(element("b", { textContent: message }), ...details.map((line) => `\n${line}`));
  toasts.replaceChildren(card);
  const above = button.top - card.offsetHeight - MARGIN_PX;
  card.style.top = `${above > MARGIN_PX ? above : button.bottom + MARGIN_PX}px`;
  card.style.bottom = "auto";
  if (innerWidth > 2 * card.offsetWidth) {
    const left = Math.min(button.left, innerWidth - card.offsetWidth - MARGIN_PX);
    card.style.margin = `0 0 0 ${left}px`;
  }
  const remove = () => card.remove();
  setTimeout(() => document.addEventListener("pointerdown", remove, { once: true }), DOUBLE_TAP_MS);
  setTimeout(remove, READING_MS);
}
