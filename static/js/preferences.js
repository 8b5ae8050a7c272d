// A choice that this browser keeps for itself. Dictation can press single keys by accident.
(() => {
  const box = document.getElementById("single-keys");
  box.checked = hasSingleKeys();
  box.addEventListener("change", () => {
    localStorage.countupSingleKeys = box.checked;
    toast(`Single-key shortcuts are ${box.checked ? "on" : "off"} in this browser.`);
  });
})();
