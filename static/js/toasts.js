import { element } from "./elements.js";

export const TOAST_MS = 6000;
export const toasts = document.getElementById("toasts");

export function toast(message, kind = "") {
  const line = element("p", { className: `toast ${kind}`, textContent: message });
  toasts.replaceChildren(line);
  setTimeout(() => line.remove(), TOAST_MS);
}
