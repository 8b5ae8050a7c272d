// Shows each new roll for a while, beside the face of whoever made it. Both shared screens use it.
(function () {
  var SHOWN_MS = 6000;
  var SETTLING_MS = 40; // for a frame to be whole, and fitted to the screen

  var live = document.getElementById("live");
  var layer = document.createElement("div");
  var results = {}; // of each roll that this screen has had, by its key
  var scene = null;
  var pending;

  function listOf(elements) { return Array.prototype.slice.call(elements); }
  function each(elements, act) { Array.prototype.forEach.call(listOf(elements), act); }
  function keyOf(toast) { return toast.getAttribute("data-key"); }
  function withKey(parent, key) { return parent.querySelector('[data-key="' + key + '"]'); }
  function remove(toast) { if (toast && toast.parentNode) layer.removeChild(toast); }
  function clamp(least, value, most) { return Math.max(least, Math.min(value, most)); }

  function show(roll) {
    var toast = roll.cloneNode(true);
    remove(withKey(layer, keyOf(roll)));
    toast.appendChild(document.createElement("i")); // its tail
    layer.appendChild(toast);
    setTimeout(function () { remove(toast); }, SHOWN_MS);
  }

  // A player may still be choosing sets.
  function keepUpToDate(toast, roll) {
    var tail = toast.lastChild;
    if (toast.innerHTML === roll.innerHTML + tail.outerHTML) return;
    toast.innerHTML = roll.innerHTML;
    toast.appendChild(tail); // as markup, its position would be an inline style, which the CSP refuses
  }

  function overlaps(box, other) {
    return box.left < other.left + other.width && other.left < box.left + box.width &&
      box.top < other.top + other.height && other.top < box.top + box.height;
  }

  // Above a face in a scene. In a fight the faces stand down both sides, so toward the middle.
  function spotFor(toast, margin) {
    var box = { width: toast.offsetWidth, height: toast.offsetHeight, tail: "" };
    var member = document.getElementById("member-" + toast.getAttribute("data-face"));
    var face = member && (member.querySelector(".avatar") || member).getBoundingClientRect();
    if (!face || !face.width) {
      box.left = (innerWidth - box.width) / 2;
      box.top = innerHeight * 0.62 - box.height;
    } else if (live.querySelector(".vista")) {
      box.tail = "down";
      box.at = face.left + face.width / 2;
      box.left = box.at - box.width / 2;
      box.top = face.top - box.height - margin;
    } else {
      var row = member.getBoundingClientRect();
      box.tail = face.left < innerWidth / 2 ? "left" : "right";
      box.left = box.tail === "left" ? row.right + margin : row.left - box.width - margin;
      box.top = face.top + (face.height - box.height) / 2;
    }
    box.left = clamp(margin, box.left, innerWidth - box.width - margin);
    box.top = clamp(margin, box.top, innerHeight - box.height - margin);
    return box;
  }

  // The newest is nearest to its face, and the others make way.
  function place() {
    var taken = [];
    each(listOf(layer.children).reverse(), function (toast) {
      var margin = parseFloat(getComputedStyle(toast).fontSize);
      var box = spotFor(toast, margin);
      var way = box.top > innerHeight / 3 ? -1 : 1;
      while (taken.some(overlaps.bind(null, box))) box.top += way * margin / 4;
      taken.push({ left: box.left, top: box.top - margin * 0.8, width: box.width, height: box.height + margin * 1.6 });
      toast.setAttribute("data-tail", box.tail);
      toast.style.left = box.left + "px";
      toast.style.top = box.top + "px";
      toast.lastChild.style.left = box.tail === "down" ? clamp(margin, box.at - box.left, box.width - margin) + "px" : "";
    });
  }

  function readFrame() {
    var list = document.getElementById("rolls");
    if (!list) return;
    var isOld = list.getAttribute("data-scene") !== scene;
    var isBehindKnown = false; // an undo lets an earlier roll back in at the end of the list
    var fresh = [];
    scene = list.getAttribute("data-scene");
    each(list.children, function (roll) {
      var key = keyOf(roll);
      var result = roll.getAttribute("data-result");
      var isKnown = key in results;
      var toast = withKey(layer, key);
      var isNews = isKnown ? roll.hasAttribute("data-settled") && results[key] !== result : !isBehindKnown;
      if (isNews && !isOld) fresh.unshift(roll);
      else if (toast) keepUpToDate(toast, roll);
      if (!isKnown || isNews || toast) results[key] = result;
      isBehindKnown = isBehindKnown || (isKnown && !isNews);
    });
    if (!fresh.length) {
      each(layer.children, function (toast) { if (!withKey(list, keyOf(toast))) remove(toast); });
    }
    fresh.forEach(show);
    place();
  }

  layer.id = "roll-toasts";
  layer.setAttribute("role", "status");
  document.body.appendChild(layer);
  readFrame();
  new MutationObserver(function () {
    clearTimeout(pending);
    pending = setTimeout(readFrame, SETTLING_MS);
  }).observe(live, { childList: true, subtree: true, characterData: true, attributeFilter: ["data-key", "data-result", "data-settled"], attributes: true });
  window.addEventListener("resize", place);
})();
