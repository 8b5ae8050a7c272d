// The lock ends when the page is hidden, and Safari may want a tap before it gives one.
var lock;

function stayAwake() {
  if (!navigator.wakeLock || document.hidden || (lock && !lock.released)) return;
  lock = {};
  navigator.wakeLock.request("screen").then(
    function (given) { lock = given; },
    function () { lock = null; }
  );
}

document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
