// The choices that this browser keeps for itself.
import { hasSingleKeys, setSingleKeys } from "./shortcuts.js";
import { toast } from "./toasts.js";

const box = document.getElementById("single-keys");
box.checked = hasSingleKeys();
box.addEventListener("change", () => {
  setSingleKeys(box.checked);
  toast(`Single-key shortcuts are ${box.checked ? "on" : "off"} in this browser.`);
});
