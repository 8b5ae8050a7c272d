// A map on the shared screen follows the GM's view and pings. Those raise no frame, so it asks.
(function () {
  var SPAN = 100000; // as on the server
  var LOOK_MS = 100;
  var ASK_MS = 350;
  var PATIENCE_MS = 5000;
  var PING_MS = 3500;
  var WHOLE = { left: 0, top: 0, right: SPAN, bottom: SPAN };

  var view = WHOLE;
  var isAsking = false;

  function percent(length) {
    return (length * 100) / SPAN + "%";
  }

  // The GM's window has another shape, so the TV shows at least what that does.
  function start(size, room, middle) {
    if (size <= room) return (room - size) / 2;
    return Math.min(0, Math.max(room - size, room / 2 - (middle * size) / SPAN));
  }

  function overlap(a, b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }

  // The party comes first. A name that has no room on either side of its pin is left off.
  function namePins(map, box) {
    var taken = [map.querySelector("h2").getBoundingClientRect()];
    var pins = [].slice.call(map.querySelectorAll(".tv-pin"));
    pins.forEach(function (pin) { pin.className = pin.className.replace(/ (unnamed|to-left)/, ""); });
    var sizes = pins.map(function (pin) { return [pin.firstElementChild.offsetWidth, pin.firstElementChild.offsetHeight]; });
    pins.forEach(function (pin, index) {
      var width = sizes[index][0];
      var half = sizes[index][1] / 2;
      var x = box.left + (pin.getAttribute("data-x") * box.width) / SPAN;
      var y = box.top + (pin.getAttribute("data-y") * box.height) / SPAN;
      var free = [x - half, x + half - width].map(function (left) {
        return { left: left, right: left + width, top: y - half, bottom: y + half };
      }).filter(function (way) {
        var isInView = way.left >= 0 && way.right <= map.clientWidth;
        return isInView && !taken.some(function (other) { return overlap(way, other); });
      })[0];
      pin.style.left = percent(pin.getAttribute("data-x"));
      pin.style.top = percent(pin.getAttribute("data-y"));
      if (free) taken.push(free);
      if (!free) pin.className += " unnamed";
      else if (free.left < x - half) pin.className += " to-left";
    });
  }

  function sharpen(map, picture) {
    map.sharper = new Image();
    map.sharper.onload = function () { picture.src = map.sharper.src; };
    map.sharper.src = map.getAttribute("data-full");
  }

  function draw(map) {
    var chart = map.firstElementChild;
    var picture = chart.firstElementChild;
    var seen = view.key === map.getAttribute("data-key") ? view : WHOLE;
    var state = [seen.left, seen.top, seen.right, seen.bottom, map.clientWidth, map.clientHeight].join();
    if (!picture.naturalWidth || map.drawn === state) return;
    map.drawn = state;
    var shape = picture.naturalWidth / picture.naturalHeight;
    var width = SPAN * Math.min(map.clientWidth / (seen.right - seen.left), (map.clientHeight * shape) / (seen.bottom - seen.top));
    var box = { width: width, height: width / shape };
    box.left = start(box.width, map.clientWidth, (seen.left + seen.right) / 2);
    box.top = start(box.height, map.clientHeight, (seen.top + seen.bottom) / 2);
    for (var side in box) chart.style[side] = box[side] + "px";
    namePins(map, box);
    chart.className = "tv-chart placed";
    if (!map.sharper && width > picture.naturalWidth) sharpen(map, picture);
  }

  function ping(map) {
    var ring = document.createElement("i");
    ring.className = "tv-ping";
    ring.style.left = percent(view.ping_x);
    ring.style.top = percent(view.ping_y);
    map.firstElementChild.appendChild(ring);
    setTimeout(function () { ring.parentNode.removeChild(ring); }, PING_MS);
  }

  function ask(map) {
    var request = new XMLHttpRequest();
    isAsking = true;
    request.onloadend = function () {
      setTimeout(function () { isAsking = false; }, request.status === 200 ? ASK_MS : PATIENCE_MS);
      if (request.status !== 200 || !/json/.test(request.getResponseHeader("Content-Type"))) return;
      var before = view;
      view = JSON.parse(request.responseText);
      var now = document.querySelector(".tv-map");
      if (now && view.key === before.key && view.pings > before.pings) ping(now);
    };
    request.open("GET", map.getAttribute("data-view"));
    request.timeout = PATIENCE_MS;
    request.send();
  }

  function look() {
    var map = document.querySelector(".tv-map");
    if (!map) {
      view = WHOLE;
      return;
    }
    draw(map);
    if (!isAsking && !document.hidden) ask(map);
  }

  setInterval(look, LOOK_MS);
  document.addEventListener("live:frame", look);
})();
