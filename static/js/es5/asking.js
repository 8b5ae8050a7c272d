// A plain page asks its own address every second, and says so when the table does not answer.
var POLL_MS = 1000;
var SLOW_MS = 4000;
var PATIENCE_MS = 12000;

function show(element, isShown) {
  if (isShown) element.removeAttribute("hidden");
  else element.setAttribute("hidden", "");
}

// `header` gives a name and a value to send. `take` gets the answer, and says if it was the table's.
function keepAsking(header, take) {
  var warning = document.getElementById("out-of-touch");
  var request = new XMLHttpRequest();
  var slow = setTimeout(function () { show(warning, true); }, SLOW_MS);
  var lost = setTimeout(function () { request.abort(); }, PATIENCE_MS);
  request.onreadystatechange = function () {
    if (request.readyState !== request.DONE) return;
    clearTimeout(slow);
    clearTimeout(lost);
    setTimeout(function () { keepAsking(header, take); }, POLL_MS);
    show(warning, !take(request));
  };
  request.open("GET", location.href);
  request.setRequestHeader.apply(request, header());
  request.send();
}
