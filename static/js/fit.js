// Nobody scrolls a TV, so the shared screen shrinks until all of it fits.
(() => {
  const root = document.documentElement;
  const region = document.getElementById("live");
  const SMALLEST = 0.25;

  function fit() {
    let scale = 1;
    do {
      root.style.setProperty("--fit", scale);
      scale *= 0.94;
    } while (scale > SMALLEST && (region.scrollHeight > region.clientHeight || region.scrollWidth > region.clientWidth));
  }

  for (const name of ["live:frame", "live:painted"]) document.addEventListener(name, fit);
  addEventListener("resize", fit);
  document.fonts.ready.then(fit);
})();
