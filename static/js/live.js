// Keeps #live in step with the game. The page's own address is also its stream.
(() => {
  const region = document.getElementById("live");
  const warning = document.getElementById("out-of-touch");
  const SILENCE_MS = 12000; // the server pings every 5 seconds
  const RETRY_MS = 1500;
  let source, timer;
  let swapping = Promise.resolve();

  function connect() {
    disconnect();
    source = new EventSource(location.href);
    source.addEventListener("frame", (event) => {
      heard();
      swapping = swapping.then(() => show(event.data)).catch(console.error);
    });
    source.addEventListener("ping", heard);
    source.addEventListener("gone", leave);
    source.addEventListener("error", lost);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function disconnect() {
    clearTimeout(timer);
    source?.close();
  }

  function heard() {
    warning.hidden = true;
    region.dataset.connected = "";
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    const refused = source.readyState === EventSource.CLOSED;
    disconnect();
    warning.hidden = false;
    delete region.dataset.connected;
    timer = setTimeout(connect, RETRY_MS);
    if (refused) {
      fetch(location.href, { method: "HEAD" }).then(({ status }) => [403, 404].includes(status) && leave(), () => {});
    }
  }

  function leave() {
    disconnect();
    location.replace(region.dataset.leaveTo);
  }

  async function show(html) {
    const coming = { html, wait: null };
    document.dispatchEvent(new CustomEvent("live:coming", { detail: coming }));
    await coming.wait;
    document.dispatchEvent(new Event("live:before"));
    const step = () => region.querySelector("[data-step]")?.dataset.step;
    const role = () => region.querySelector("#role").dataset.gm;
    const [before, held, focused] = [step(), role(), region.querySelector(":focus-visible")];
    const cell = focused?.closest("td");
    await htmx.swap({ text: html, target: region, sourceElement: region, swap: "innerMorph settle:0" });
    if (role() !== held) return location.reload(); // the navigation is outside the region
    if (step() !== before) scrollTo(0, 0);
    document.dispatchEvent(new Event("live:frame"));
    if (focused?.matches("button, h1") && document.activeElement.matches("body, h1")) moveOn(cell);
  }

  // A keyboard's place is not lost with its button: it goes to the next step, or waits on the heading.
  function moveOn(cell) {
    const places = [".dock [aria-keyshortcuts~=n]:enabled", ".dock .primary:enabled", "h1[tabindex]"];
    const offered = places.flatMap((place) => [...region.querySelectorAll(place)]);
    const next = cell?.querySelector("a") ?? offered.find((each) => !each.closest("details:not([open])"));
    next?.focus({ preventScroll: true });
  }

  // A menu that acts as soon as it changes shows the server's choice, not the last one made in it.
  function follow() {
    for (const menu of region.querySelectorAll("select[data-follows]")) {
      const index = Math.max(0, [...menu.options].findIndex((option) => option.defaultSelected));
      if (menu.selectedIndex !== index && !menu.form.matches(".htmx-request")) menu.selectedIndex = index;
    }
    for (const box of region.querySelectorAll("input[data-follows]")) box.checked = box.defaultChecked;
  }

  function localTimes() {
    for (const time of region.querySelectorAll("time")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    }
  }

  document.addEventListener("live:frame", follow);
  document.addEventListener("live:frame", localTimes);
  document.addEventListener("action:answered", ({ detail }) => {
    if (!warning.hidden) connect();
    setTimeout(follow, detail.ok ? 500 : 20);
  });

  // What is selected lives in the address, and a new stream brings the page to match.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-select]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    connect();
  });

  function select(event) {
    const form = event.target.closest("form[data-select]");
    if (!form) return;
    if (event.type === "submit") event.preventDefault();
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
    connect();
  }
  document.addEventListener("input", select);
  document.addEventListener("submit", select);

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("beforeunload", () => source.removeEventListener("error", lost));
  localTimes();
  region.querySelector(".tabs [aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });
  connect();
})();
