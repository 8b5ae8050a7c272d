// The plain shared screen, for a TV that is too old for modules and htmx.
var SMALLEST_SCALE = 0.25;
var SHRINK_BY = 0.94;
var REMS_ACROSS = 74;
var REMS_DOWN = 42;
var UPRIGHT_REM_PX = 16;

var region = document.getElementById("live");
var stamp = "none";
var isLeaving = false;

// A game's script sets these. It may keep a frame waiting, and it finishes one that is in place.
var game = {
  isReadyFor: function (html) { return true; },
  paint: function () {}
};

function overflows() {
  return region.scrollHeight > region.clientHeight || region.scrollWidth > region.clientWidth;
}

// Nobody scrolls a TV, so the screen shrinks until all of it fits.
function fit() {
  var isUpright = innerWidth < innerHeight;
  var rem = isUpright ? UPRIGHT_REM_PX : Math.min(innerWidth / REMS_ACROSS, innerHeight / REMS_DOWN);
  for (var scale = 1; scale > SMALLEST_SCALE; scale *= SHRINK_BY) {
    document.documentElement.style.fontSize = rem * scale + "px";
    if (!overflows()) return;
  }
}

function finish() {
  var names = document.getElementById("role");
  document.title = names.getAttribute("data-title") + " · " + names.getAttribute("data-campaign") + " · Countup";
  document.body.className = document.getElementById("between") ? "between" : "";
  game.paint();
  fit();
}

function showFrame(html) {
  var isShown = false;
  try {
    region.innerHTML = html;
    finish();
    isShown = true;
  } finally {
    show(document.getElementById("stuck"), !isShown);
  }
}

function leave() {
  if (isLeaving) return;
  isLeaving = true;
  region.innerHTML = "";
  location.replace(region.getAttribute("data-leave-to"));
}

function take(answer) {
  if (answer.status === 403 || answer.status === 404) {
    leave();
    return true;
  }
  var given = answer.status && answer.getResponseHeader("Live-Stamp");
  if (!given) {
    stamp = "none";
    return false;
  }
  if (answer.status === 200) {
    if (!game.isReadyFor(answer.responseText)) return true;
    showFrame(answer.responseText);
  }
  stamp = given;
  region.setAttribute("data-connected", "");
  return true;
}

document.addEventListener("DOMContentLoaded", function () {
  keepAsking(function () { return ["Live-Stamp", stamp]; }, take);
  finish();
});
window.addEventListener("load", fit); // with its typeface
window.addEventListener("resize", fit);
