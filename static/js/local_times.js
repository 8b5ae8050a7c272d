// Only the browser knows the reader's time zone. On a live page, live.js does this for each frame.
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
