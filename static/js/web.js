// On a narrow screen the web is wider than its frame, and the chosen person's panel lies below it.
const narrow = matchMedia("(max-width: 62rem)");
let centredOn = null;
let isChoosing = false;

function centreOnChosen() {
  const frame = document.getElementById("web-frame");
  const chosen = frame?.querySelector("[aria-current]");
  if (!chosen || chosen.id === centredOn) return;
  centredOn = chosen.id;
  const box = chosen.getBoundingClientRect();
  frame.scrollLeft += box.left + box.width / 2 - frame.getBoundingClientRect().left - frame.clientWidth / 2;
}

document.addEventListener("click", (event) => {
  isChoosing = Boolean(event.target.closest(".node"));
});

document.addEventListener("live:frame", () => {
  centreOnChosen();
  if (isChoosing && narrow.matches) document.querySelector("#chosen > header")?.scrollIntoView({ block: "center" });
  isChoosing = false;
});

centreOnChosen();
