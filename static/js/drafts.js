// What is typed in a form[data-draft] is kept in this browser until the server has taken it.
// A draft keeps the stamps of the texts that it began from, so a newer text is still noticed.
(() => {
  const viewer = document.querySelector("[data-viewer]").dataset.viewer;
  const form = document.querySelector("form[data-draft]");
  const page = `countup draft ${viewer} ${location.pathname}${location.search} in tab `;
  const key = page + (sessionStorage.countupTab ??= Math.random());
  const SENT = "countup draft sent";
  const refused = Boolean(form?.querySelector("[role=alert]"));

  // A form was saved if sending it led, by a redirect, straight to this page of the campaign.
  const sent = JSON.parse(sessionStorage.getItem(SENT));
  sessionStorage.removeItem(SENT);
  const redirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (redirected && sent?.from === document.referrer) localStorage.removeItem(sent.key);
  if (!form) return;

  const fields = () => [...form.elements].filter((each) => each.name && each.type !== "submit" && !["csrfmiddlewaretoken", "key"].includes(each.name));
  const ticks = (field) => ["checkbox", "radio"].includes(field.type);
  const nameOf = (field) => (ticks(field) ? `${field.name}=${field.value}` : field.name);
  const values = () => JSON.stringify(Object.fromEntries(fields().map((each) => [nameOf(each), ticks(each) ? each.checked : each.value])));
  const served = refused ? null : values();

  function keep() {
    if (values() === served) localStorage.removeItem(key);
    else localStorage.setItem(key, values());
  }

  function restore(draft) {
    for (const field of fields()) {
      if (nameOf(field) in draft) field[ticks(field) ? "checked" : "value"] = draft[nameOf(field)];
    }
    const notice = Object.assign(document.createElement("p"), { className: "notice", id: "draft", textContent: "Your unsaved draft is back." });
    const discard = Object.assign(document.createElement("button"), { type: "button", textContent: "Discard the draft" });
    discard.addEventListener("click", () => {
      localStorage.removeItem(key);
      location.replace(location.href);
    });
    notice.append(discard);
    form.prepend(notice);
  }

  // Each tab has a draft of its own. One that has none takes over another's, which may be closed.
  const left = !refused && !(key in localStorage) && Object.keys(localStorage).find((each) => each.startsWith(page));
  if (left) {
    localStorage.setItem(key, localStorage.getItem(left));
    localStorage.removeItem(left);
  }
  const draft = localStorage.getItem(key);
  if (refused) keep();
  else if (draft && draft !== served) restore(JSON.parse(draft));

  form.addEventListener("input", keep);
  form.addEventListener("submit", () => {
    form.elements.csrfmiddlewaretoken.value = csrfToken() || form.elements.csrfmiddlewaretoken.value;
    sessionStorage.setItem(SENT, JSON.stringify({ key, from: location.href.split("#")[0] }));
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    form.requestSubmit();
  });
})();
