// Brings a page its frames: by the stream at its own address or, while that fails, by polling it.
const FIRST_EVENT_MS = 4000;
const SILENCE_MS = 12000; // the server pings every 5 seconds
const PINGS_APART_MS = 2000;
const POLL_MS = 1000;
const RETRY_MS = 1500;
const LONGEST_RETRY_MS = 30000;

let page;
let stream;
let streamTimer;
let retryMs = RETRY_MS;
let polling;
let stamp;
let isHeldBack = sessionStorage?.countupHeldBack === "true";

const ownAddress = () => page.address ?? location.href;

function noteHeldBack(isSo) {
  isHeldBack = isSo;
  sessionStorage?.setItem("countupHeldBack", isSo);
}

// A frame leaves out the regions that the last one had.
function regionIn(frame, name) {
  const closing = `<!--/region ${name}-->`;
  return frame.slice(frame.indexOf(`<!--region ${name}-->`), frame.indexOf(closing) + closing.length);
}

// A tunnel that holds events back may let old ones go in a burst. Two pings apart show that it does not.
function openStream() {
  let pingedAt = Infinity;
  let lastFrame = "";
  const address = new URL(ownAddress(), location.href);
  address.searchParams.set("changed-regions", "");
  stream = new EventSource(address);
  stream.addEventListener("frame", ({ data }) => {
    pingedAt = Infinity;
    lastFrame = data.replace(/<!--same (\d+)-->/g, (_, name) => regionIn(lastFrame, name));
    hear();
    if (!isHeldBack) page.queueFrame(lastFrame.replace(/<!--\/?region \d+-->/g, ""));
  });
  stream.addEventListener("ping", () => {
    if (isHeldBack && Date.now() - pingedAt > PINGS_APART_MS) {
      noteHeldBack(false);
      return connect(); // for the frame that it dropped
    }
    pingedAt = Date.now();
    retryMs = RETRY_MS;
    hear();
  });
  stream.addEventListener("gone", async () => {
    disconnect();
    const answer = await fetch(ownAddress(), { method: "HEAD" }).catch(() => null);
    page.leave(answer?.headers.has("Signed-Out"));
  });
  stream.addEventListener("error", fallBack);
  streamTimer = setTimeout(giveUp, FIRST_EVENT_MS);
}

function hear() {
  clearTimeout(streamTimer);
  streamTimer = setTimeout(giveUp, SILENCE_MS);
  if (isHeldBack) return;
  stopPolling();
  page.markConnected(true);
}

function giveUp() {
  noteHeldBack(true);
  fallBack();
}

function fallBack() {
  closeStream();
  streamTimer = setTimeout(openStream, retryMs);
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  if (!polling) poll();
}

function closeStream() {
  clearTimeout(streamTimer);
  stream?.close();
}

async function poll() {
  polling?.abort();
  const asking = (polling = new AbortController());
  const timers = [
    setTimeout(() => asking === polling && page.markConnected(false), FIRST_EVENT_MS),
    setTimeout(() => asking.abort(), SILENCE_MS),
  ];
  const answer = await fetch(ownAddress(), { headers: { "Live-Stamp": stamp }, signal: asking.signal }).catch(() => null);
  const html = await answer?.text().catch(() => null);
  timers.forEach(clearTimeout);
  if (asking !== polling) return;
  if ([403, 404].includes(answer?.status)) return page.leave(answer.headers.has("Signed-Out"));
  const isOurs = html != null && answer.headers.has("Live-Stamp"); // not a tunnel's own page
  page.markConnected(isOurs);
  stamp = isOurs ? answer.headers.get("Live-Stamp") : "none";
  if (isOurs && html) page.queueFrame(html);
  setTimeout(() => asking === polling && poll(), POLL_MS);
}

function stopPolling() {
  polling?.abort();
  polling = null;
  stamp = "none";
}

export function pollIfPolling() {
  if (polling) poll();
}

export function disconnect() {
  closeStream();
  stopPolling();
}

export function connect() {
  disconnect();
  openStream();
  if (isHeldBack) poll();
}

export function follow(handlers) {
  page = handlers;
  connect();
}

// A browser allows six connections to a host, so a hidden tab gives its own up.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
window.addEventListener("online", connect);
window.addEventListener("offline", fallBack);
window.addEventListener("beforeunload", () => stream.removeEventListener("error", fallBack));
