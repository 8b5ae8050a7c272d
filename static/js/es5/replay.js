// Moves the count on the plain shared screen, one beat at a time, as ../replay.js does elsewhere.
(function () {
  var BEAT_MS = 1400;
  var round = null;
  var beatsShown = 0;
  var timer = null;

  function each(board, selector, act) {
    Array.prototype.forEach.call(board.querySelectorAll(selector), act);
  }

  function numberIn(element, name) {
    return Number(element.getAttribute("data-" + name));
  }

  function stateAt(place, current) {
    if (place < current) return "past";
    return place === current ? "now" : "coming";
  }

  function paint(board) {
    each(board, "[data-from]", function (part) {
      show(part, beatsShown >= numberIn(part, "from") && beatsShown < (numberIn(part, "until") || Infinity));
    });
    each(board, "[data-beat]", function (part) {
      part.setAttribute("data-state", stateAt(numberIn(part, "beat"), beatsShown));
    });
    each(board, ".member", function (member) {
      member.classList[member.querySelector(".vitals.down:not([hidden])") ? "add" : "remove"]("down");
    });
    var beat = board.querySelector("[data-at]:not([hidden])");
    each(board, "[data-d10]", function (tick) {
      tick.setAttribute("data-state", stateAt(numberIn(tick, "d10"), beat ? numberIn(beat, "at") : 0));
    });
  }

  function endBeat() {
    timer = null;
    finish();
  }

  game.paint = function () {
    var board = document.querySelector("[data-round]");
    var roundBefore = round;
    round = board && board.getAttribute("data-round");
    if (!board) return;
    var beatsReached = numberIn(board, "shown");
    if (round !== roundBefore || beatsReached <= beatsShown) {
      beatsShown = beatsReached;
    } else if (!timer) {
      beatsShown += 1;
      timer = setTimeout(endBeat, BEAT_MS);
    }
    paint(board);
  };

  // A round plays to its end before the next one shows.
  game.isReadyFor = function (html) {
    return !timer || html.indexOf('data-round="' + round + '"') >= 0;
  };
})();
