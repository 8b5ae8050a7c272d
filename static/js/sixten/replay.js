// Moves the count. A frame holds every beat of the round so far; a phone or a TV that has not
// shown some of them plays them one by one, and the GM's page goes straight to the last.
(() => {
  const BEAT_MS = 1100;
  const HURRIED_BEAT_MS = 700;
  const announcer = document.getElementById("announcer");
  let round, shown, timer, finished, told;

  // For screen readers: each beat in turn, also those that the GM's page skips over.
  function announce(board, after) {
    if (shown < after && after < Infinity) say("That is undone.");
    for (const beat of board.querySelectorAll("#banner [data-at]")) {
      if (beat.dataset.from <= after || beat.dataset.from > shown) continue;
      const set = beat.querySelector(".set")?.ariaLabel;
      say(`${set ? `On ${set}: ` : ""}${wordsOf(beat, "p > *, p.muted")}`);
    }
    const sets = [...board.querySelectorAll(".hand .line .set")].map((set) => set.ariaLabel).join(", ");
    const own = board.querySelector(".tray") ? `Your sets: ${sets || "none"}` : "";
    const waiting = own || wordsOf(board, "#banner > [data-from='0']:not([hidden])");
    if (waiting && waiting !== told && after < Infinity) say(waiting);
    told = waiting;
  }

  const wordsOf = (part, pieces) =>
    [...part.querySelectorAll(pieces)].map((each) => each.textContent.trim()).filter(Boolean).join(". ");
  const say = (textContent) => announcer.append(Object.assign(document.createElement("p"), { textContent }));

  function paint(board) {
    for (const part of board.querySelectorAll("[data-from]")) {
      part.hidden = shown < part.dataset.from || shown >= (part.dataset.until || Infinity);
    }
    for (const tile of board.querySelectorAll(".tile:not([data-beat=''])")) {
      const beat = Number(tile.dataset.beat);
      tile.dataset.state = beat > shown ? "coming" : beat < shown || tile.matches(".lost") ? "past" : "now";
    }
    for (const vitals of board.querySelectorAll(".vitals:not([hidden])")) {
      vitals.closest(".member").classList.toggle("down", vitals.matches(".down"));
    }
    const at = Number(board.querySelector("[data-at]:not([hidden])")?.dataset.at ?? 0);
    for (const tick of board.querySelectorAll(".tick")) {
      const d10 = Number(tick.dataset.d10);
      tick.dataset.state = d10 < at ? "past" : d10 === at ? "now" : "coming";
    }
    board.classList.toggle("under-way", Boolean(board.querySelector(".count [data-state=coming]:not(.tick), .count [data-state=next], .count .line")));
    document.dispatchEvent(new Event("live:painted"));
  }

  function update() {
    const board = document.querySelector("[data-round]");
    if (!board) return void (round = null);
    const reached = Number(board.dataset.shown);
    const before = board.dataset.round === round ? shown : Infinity;
    if (round !== undefined && board.dataset.round !== round) {
      announcer.replaceChildren();
      say(board.querySelector("[data-round-name]").textContent);
    }
    if (board.dataset.round !== round || reached <= shown || !("replay" in board.dataset)) {
      [round, shown] = [board.dataset.round, reached];
    } else if (!timer) {
      shown += 1;
      if (shown < reached) {
        timer = setTimeout(() => {
          timer = null;
          update();
        }, finished ? HURRIED_BEAT_MS : BEAT_MS);
      } else if (finished) {
        setTimeout(finished, BEAT_MS);
        finished = null;
      }
    }
    paint(board);
    announce(board, before);
  }

  // The TV plays a round to its end before it shows the next. A phone is needed for that one.
  document.addEventListener("live:coming", ({ detail }) => {
    const board = document.querySelector("[data-replay=whole]");
    if (board && shown < board.dataset.shown && !detail.html.includes(`data-round="${round}"`)) {
      detail.wait = new Promise((resolve) => (finished = resolve));
    }
  });
  document.addEventListener("live:frame", update);
  update();
})();
