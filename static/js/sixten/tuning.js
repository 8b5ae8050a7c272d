// The offers stay as the search left them, while the page around them follows the campaign.
const search = () => document.getElementById("search");

function markPinned() {
  const { pinned } = document.getElementById("tuning").dataset;
  const offers = [...search().querySelectorAll("[data-offer]")];
  const chosen = offers.find((offer) => offer.dataset.offer === pinned);
  for (const offer of offers) {
    const button = offer.querySelector("button");
    offer.classList.toggle("chosen", offer === chosen);
    offer.querySelector(".is-pinned").hidden = offer !== chosen;
    button.hidden = offer === chosen;
    button.disabled = Boolean(chosen);
  }
  // It can come up under the finger that has just pinned.
  document.getElementById("undo")?.setAttribute("data-drastic", "");
}

let shown;

// On a phone, both the progress and the offers begin below the fold.
function showNews() {
  const verdict = document.getElementById("verdict");
  const state = verdict ?? Boolean(search()?.firstElementChild);
  if (!state || state === shown) return;
  shown = state;
  search().scrollIntoView({ block: verdict ? "start" : "nearest" });
  verdict?.focus({ preventScroll: true });
}

document.addEventListener("live:frame", markPinned);
document.addEventListener("htmx:finally:request", showNews);
