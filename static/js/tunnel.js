// This browser tries the tunnel from outside, as a player's would.
const PATIENCE_MS = 10000;
const VERDICTS = {
  checking: ["", "Checking…"],
  works: ["works", "✓ It works: this browser reached your Countup through it."],
  other: ["warning", "Something answers there, but it is not this Countup. Check the address, and the tunnel’s port."],
  silent: ["warning", "No answer from Countup. Is the tunnel running, and is this its latest address? A new one can take a minute."],
};

let verdict;

function show() {
  const line = document.getElementById("tunnel-verdict");
  if (line && verdict) [line.className, line.textContent] = VERDICTS[verdict];
}

async function tried({ checkAt, proof }) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE_MS);
  // Without this header, ngrok answers a browser with a page of its own.
  const options = { signal: stop.signal, cache: "no-store", headers: { "ngrok-skip-browser-warning": "1" } };
  const response = await fetch(checkAt, options).catch(() => null);
  if (!response?.ok) return "silent";
  const answer = await response.json().catch(() => null);
  return answer?.countup === proof ? "works" : "other";
}

async function check(button) {
  verdict = "checking";
  show();
  verdict = await tried(button.dataset);
  show();
}

const allowed = document.getElementById("check-tunnel")?.dataset.checkAt;

document.addEventListener("click", (event) => {
  const button = event.target.closest("#check-tunnel");
  if (button?.dataset.checkAt === allowed && allowed) check(button);
  else if (button) location.reload(); // the page's policy lets it try only the address that it loaded with
});
document.addEventListener("live:frame", () => {
  if (document.getElementById("check-tunnel")?.dataset.checkAt === allowed) show();
});
if (document.querySelector("#check-tunnel[data-at-once]")) check(document.getElementById("check-tunnel"));
