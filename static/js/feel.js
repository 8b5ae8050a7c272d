// What a phone does once: a roll tumbles, and a blow buzzes. Neither holds up a tap.
const TUMBLE_MS = 700;
const SNAP_MS = 180;
const BUZZ_MS = [140, 60, 220];
const KEYS_KEPT = 40;

let moving = [];
let seen = [];
let lastBlows = [];

function isNew(key) {
  try {
    seen = JSON.parse(localStorage.countupSeen ?? "[]");
  } catch {} // with storage turned off, this page alone remembers
  if (seen.includes(key)) return false;
  seen = [key, ...seen].slice(0, KEYS_KEPT);
  try {
    localStorage.countupSeen = JSON.stringify(seen);
  } catch {}
  return true;
}

const upTo = (most) => (Math.random() * 2 - 1) * most;
const placed = (x, y, turn) => `translate(${x}px, ${y}px) rotate(${turn}deg)`;

function tumble(roll) {
  const duration = TUMBLE_MS + SNAP_MS;
  const landed = TUMBLE_MS / duration;
  for (const die of roll.querySelectorAll(".die")) {
    const [x, y, turn] = [upTo(26), upTo(20), upTo(28)];
    const path = [
      { transform: placed(x - 260 + upTo(90), y - 150, turn - 720) },
      { transform: placed(x - 60, y + 16, turn - 230), offset: 0.33, easing: "ease-out" },
      { transform: placed(x - 24, y - 22, turn - 90), offset: 0.5, easing: "ease-in-out" },
      { transform: placed(x, y, turn), offset: landed - 0.08 },
      { transform: placed(x, y, turn), offset: landed, easing: "cubic-bezier(.5, 0, .4, 1.5)" },
      { transform: placed(0, 0, 0) },
    ];
    moving.push(die.animate(path, duration));
  }
  for (const set of roll.querySelectorAll(".set")) {
    const bare = { backgroundColor: "transparent", boxShadow: "none", outlineColor: "transparent" };
    moving.push(set.animate([bare, bare], TUMBLE_MS));
  }
  for (const part of roll.querySelectorAll("[data-after-tumble]")) {
    const pop = { transform: ["scale(0)", "none"] };
    moving.push(part.animate(pop, { duration: SNAP_MS, delay: TUMBLE_MS, fill: "backwards" }));
  }
}

function tumbleNewRolls() {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const roll of document.querySelectorAll("[data-tumble]")) {
    if (isNew(roll.dataset.tumble) && !isStill) tumble(roll);
  }
}

function skip() {
  for (const animation of moving) animation.finish();
  moving = [];
}

const blows = () => [...document.querySelectorAll("[data-buzz]")];

// The next round may come before a replay has reached a blow, and then tells of it.
function buzzForNewBlows() {
  const missed = document.querySelector("[data-last-blows]") ? lastBlows : [];
  const shown = blows().filter((blow) => !blow.closest("[hidden]"));
  const keys = [...missed, ...shown.map((blow) => blow.dataset.buzz)];
  if (keys.filter(isNew).length) navigator.vibrate?.(BUZZ_MS);
  lastBlows = blows().map((blow) => blow.dataset.buzz);
}

tumbleNewRolls();
for (const blow of blows()) isNew(blow.dataset.buzz); // those that came with the page are old news
document.addEventListener("live:frame", tumbleNewRolls);
for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, skip, { capture: true });
// By then a replay has hidden the beats that it has yet to play.
for (const type of ["live:frame", "live:painted"]) {
  document.addEventListener(type, () => setTimeout(buzzForNewBlows));
}
