// Shows the shared screen's controls while a pointer moves, or a remote is in use.
(function () {
  var SHOWN_MS = 4000;

  var controls = document.getElementById("screen-controls");
  var timer;

  function showForAWhile() {
    controls.classList.add("is-wanted");
    clearTimeout(timer);
    timer = setTimeout(function () { controls.classList.remove("is-wanted"); }, SHOWN_MS);
  }

  // A remote has arrows, and no Tab.
  function moveFocus(event) {
    var step = { 37: -1, 38: -1, 39: 1, 40: 1 }[event.keyCode];
    var all = Array.prototype.slice.call(controls.querySelectorAll("a, button:not([hidden])"));
    if (!step || !all.length) return;
    var place = all.indexOf(document.activeElement);
    event.preventDefault();
    all[place < 0 ? 0 : (place + step + all.length) % all.length].focus();
  }

  ["mousemove", "touchstart", "keydown"].forEach(function (type) {
    document.addEventListener(type, showForAWhile);
  });
  document.addEventListener("keydown", moveFocus);
  controls.addEventListener("focus", showForAWhile, true);
  showForAWhile();
})();
