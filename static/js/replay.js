// Moves the count. A frame holds every beat of the round so far; a phone or a TV that has not
// shown some of them plays them one by one, and the GM's page goes straight to the last.
import { element } from "./elements.js";

const BEAT_MS = 1700;
const BRISK_BEAT_MS = 1100;
const HURRIED_BEAT_MS = 700;
const FAR_BEHIND = 5; // beats

const announcer = document.getElementById("announcer");
let round; // undefined until the page is first read, and null outside a fight
let beatsShown;
let timer;
let releaseNextFrame;
let lastWaitingWords;

function say(text) {
  announcer.append(element("p", { textContent: text }));
}

function wordsOf(parent, selector) {
  const texts = [...parent.querySelectorAll(selector)].map((part) => part.textContent.trim());
  return texts.filter(Boolean).join(". ");
}

function waitingWords(board) {
  if (!board.querySelector("#dock-ready")) {
    const waiting = [...board.querySelectorAll("[data-waiting]")].find((each) => !each.closest("[hidden]"));
    return waiting?.textContent.trim() ?? wordsOf(board, "#banner > [data-from='0']:not([hidden])");
  }
  const sets = [...board.querySelectorAll(".hand .line .set")].map((set) => set.getAttribute("aria-label"));
  return `Your sets: ${sets.join(", ") || "none"}`;
}

// For screen readers: each beat in turn, also those that the GM's page skips over.
function announceBeats(board, shownBefore) {
  if (beatsShown < shownBefore) say("That is undone.");
  for (const beat of board.querySelectorAll("[data-says], #banner [data-at]")) {
    if (beat.dataset.from <= shownBefore || beat.dataset.from > beatsShown) continue;
    const set = beat.querySelector(".set")?.getAttribute("aria-label");
    const words = wordsOf(beat, "p > *, p.muted");
    say(beat.dataset.says ?? (set ? `On ${set}: ${words}` : words));
  }
}

function stateAt(place, current) {
  if (place < current) return "past";
  return place === current ? "now" : "coming";
}

function paint(board) {
  for (const part of board.querySelectorAll("[data-from]")) {
    part.hidden = beatsShown < part.dataset.from || beatsShown >= (part.dataset.until || Infinity);
  }
  for (const tile of board.querySelectorAll("[data-beat]:not([data-beat=''])")) {
    const state = stateAt(Number(tile.dataset.beat), beatsShown);
    tile.dataset.state = state === "now" && tile.matches(".lost") ? "past" : state;
  }
  for (const vitals of board.querySelectorAll(".vitals:not([hidden])")) {
    vitals.closest(".member")?.classList.toggle("down", vitals.matches(".down"));
  }
  const count = Number(board.querySelector("[data-at]:not([hidden])")?.dataset.at ?? 0);
  for (const tick of board.querySelectorAll("[data-d10]")) {
    tick.dataset.state = stateAt(Number(tick.dataset.d10), count);
  }
  document.dispatchEvent(new Event("live:painted"));
}

function playOneBeat(beatsReached) {
  beatsShown += 1;
  if (beatsShown < beatsReached) {
    const pace = beatsReached - beatsShown > FAR_BEHIND ? BRISK_BEAT_MS : BEAT_MS;
    const pause = releaseNextFrame ? HURRIED_BEAT_MS : pace;
    timer = setTimeout(() => {
      timer = null;
      update();
    }, pause);
  } else if (releaseNextFrame) {
    setTimeout(releaseNextFrame, BEAT_MS);
    releaseNextFrame = null;
  }
}

function update({ skips } = {}) {
  const board = document.querySelector("[data-round]");
  if (!board) {
    round = null;
    return;
  }
  const beatsReached = Number(board.dataset.shown);
  const shownBefore = beatsShown;
  const isNewRound = board.dataset.round !== round;
  if (isNewRound && round !== undefined) {
    announcer.replaceChildren();
    say(wordsOf(board, "[data-round-name]"));
  }
  round = board.dataset.round;
  if (skips || isNewRound || beatsReached <= beatsShown || !("replay" in board.dataset)) {
    beatsShown = beatsReached;
  } else if (!timer) {
    playOneBeat(beatsReached);
  }
  paint(board);

  const waiting = waitingWords(board);
  if (!isNewRound) {
    announceBeats(board, shownBefore);
    if (waiting && waiting !== lastWaitingWords) say(waiting);
  }
  lastWaitingWords = waiting;
}

const roundIn = (html) => html.match(/ data-round="([^"]*)"/)?.[1];

// The TV plays a round to its end before it shows the next. A phone is needed for that one.
// If the GM has left the next round too, the TV catches up, or its delays would add up.
document.addEventListener("live:coming", ({ detail }) => {
  if (roundIn(detail.html) !== roundIn(detail.newest)) return;
  const board = document.querySelector("[data-replay=whole]");
  if (board && beatsShown < board.dataset.shown && roundIn(detail.html) !== round) {
    detail.wait = new Promise((resolve) => {
      releaseNextFrame = resolve;
    });
  }
});
// A tap skips to the last beat. It waits for the click, so that nothing moves under the finger.
document.addEventListener("click", () => {
  if (!timer) return;
  clearTimeout(timer);
  timer = null;
  update({ skips: true });
  releaseNextFrame?.();
  releaseNextFrame = null;
});
document.addEventListener("live:frame", () => update());
update();
