// Loads the glossary when a word is tapped, or when this browser shows a player's dice for the first time.
const teaches = document.querySelector("[data-teaches]");

function teachIfFirstRoll() {
  const isDue = teaches && !localStorage?.countupHasRolled && document.querySelector("[data-own-roll]");
  if (isDue) import("./glossary.js").then(({ teach }) => teach());
}

document.addEventListener("click", ({ target }) => {
  const names = target.closest("[data-term]")?.dataset.term;
  if (names) import("./glossary.js").then(({ explain }) => explain(names));
});
document.addEventListener("live:frame", teachIfFirstRoll);
teachIfFirstRoll();
