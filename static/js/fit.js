// Nobody scrolls a TV, so the shared screen shrinks until all of it fits.
const SMALLEST_SCALE = 0.25;
const SHRINK_BY = 0.94;
const region = document.getElementById("live");

function overflows() {
  return region.scrollHeight > region.clientHeight || region.scrollWidth > region.clientWidth;
}

function fit() {
  for (let scale = 1; scale > SMALLEST_SCALE; scale *= SHRINK_BY) {
    document.documentElement.style.setProperty("--fit", scale);
    if (!overflows()) return;
  }
}

document.addEventListener("live:frame", fit);
document.addEventListener("live:painted", fit);
window.addEventListener("resize", fit);
document.fonts.ready.then(fit);
