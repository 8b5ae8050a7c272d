// The GM's page in a fight keeps its "Don't ask" switch, fits its rows, and brings what is new into view.
const KEPT_IN_VIEW = [".fight-asks > :is(.stopping, .prompt, .verdict)", ".fighter-panel", ".set-change"];
const FITS = ["small", "terse"];

const seen = new Map();

// Whether it has come since the last frame.
function isNew(what, identity) {
  const before = seen.get(what);
  seen.set(what, identity);
  return identity !== undefined && identity !== before;
}

function isCut(flank) {
  const facts = [...flank.querySelectorAll(".fighter-facts")];
  return facts.some((part) => part.scrollHeight > part.clientHeight + 2);
}

function fitRows() {
  for (const flank of document.querySelectorAll(".fight-flank")) {
    delete flank.dataset.fit;
    for (const fit of FITS) {
      if (isCut(flank)) flank.dataset.fit = fit;
    }
  }
}

function follow() {
  fitRows();
  const dontAsk = document.getElementById("dont-ask");
  if (dontAsk) dontAsk.checked = localStorage.countupDontAsk !== "false";
  if (isNew("beat", document.querySelector(".now-beat")?.id)) {
    document.querySelector(".coming-sets")?.scrollTo(0, 0);
    for (const crowd of document.querySelectorAll(".sides.thin")) {
      const row = crowd.querySelector(".struck") ?? crowd.querySelector(".acts");
      if (row) crowd.scrollTo(0, row.offsetTop - (crowd.clientHeight - row.offsetHeight) / 2);
    }
  }
  for (const selector of KEPT_IN_VIEW) {
    const part = document.querySelector(selector);
    if (!isNew(selector, part?.closest("[id]").id)) continue;
    part.scrollIntoView({ block: "nearest" });
    if (part.matches(".fighter-panel")) part.focus({ preventScroll: true });
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "dont-ask") localStorage.countupDontAsk = target.checked;
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || document.getElementById("drawer")) return;
  const panel = target.closest(".fighter-panel");
  panel?.querySelector("header [data-select]").click();
  if (panel) document.querySelector(".fighter[aria-current=true] .cover")?.focus();
});
document.addEventListener("live:frame", follow);
new ResizeObserver(fitRows).observe(document.getElementById("live")); // as the drawer opens, too
document.fonts.ready.then(fitRows);
follow();
