// What the shared screen does for itself, as nobody is at hand to press a button.
const READING_MS = 5000;

const stuck = document.getElementById("stuck");

function markBetweenScenes() {
  document.body.classList.toggle("between", Boolean(document.getElementById("between")));
}

document.addEventListener("live:stuck", () => {
  setTimeout(() => stuck.hidden || location.replace(stuck.querySelector("a").href), READING_MS);
});
document.addEventListener("live:frame", markBetweenScenes);
markBetweenScenes();
