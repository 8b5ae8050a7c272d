// The plain shared screen, for a TV that is too old for modules and htmx.
var region = document.getElementById("live");
var stamp = "none";
var isLeaving = false;
var beatShown;

// A game's script sets these. It may keep a frame waiting, and it finishes one that is in place.
var game = {
  isReadyFor: function (html) { return true; },
  paint: function () {}
};

function tell(type) {
  var event = document.createEvent("Event");
  event.initEvent(type, false, false);
  document.dispatchEvent(event);
}

function markIfSeen() {
  var fight = document.getElementById("arena");
  var beat = region.querySelector("[data-at]:not([hidden])");
  var beatBefore = beatShown;
  beatShown = beat && beat.id;
  if (fight) fight.classList[beatShown === beatBefore ? "add" : "remove"]("is-seen");
}

function finish() {
  var names = document.getElementById("role");
  document.title = names.getAttribute("data-title") + " · " + names.getAttribute("data-campaign") + " · Countup";
  document.body.className = document.getElementById("between") ? "between" : "";
  game.paint();
  markIfSeen();
  tell("live:painted");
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
