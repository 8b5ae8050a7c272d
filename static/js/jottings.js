// Notes save themselves. Each save names the text that it started from, so that the server can
// keep what another device wrote meanwhile.
(() => {
  const notes = (event) => event.detail?.ctx?.request.form?.closest("[data-notes]");
  const base = (form) => form.dataset.base ?? form.elements.text.defaultValue;
  const say = (form, text) => (form.querySelector("[role=status]").textContent = text);

  document.addEventListener("input", ({ target }) => target.form?.matches("[data-notes]") && say(target.form, "Saving…"));

  document.addEventListener("htmx:before:request", (event) => {
    const form = notes(event);
    if (form) event.detail.ctx.request.body.set("base", base(form));
  });

  document.addEventListener("htmx:after:request", (event) => {
    const form = notes(event);
    if (!form) return;
    const { response, request, text } = event.detail.ctx;
    if (response.status !== 200) return say(form, "Not saved.");
    const field = form.elements.text;
    const sent = request.body.get("text").replaceAll("\r\n", "\n");
    form.dataset.base = JSON.parse(text).saved;
    if (form.dataset.base !== sent) field.value += form.dataset.base.slice(sent.length);
    if (field.value === form.dataset.base) say(form, "Saved.");
  });

  document.addEventListener("htmx:error", (event) => notes(event) && say(notes(event), "Not saved yet."));

  const unsaved = () => [...document.querySelectorAll("[data-notes]")].filter((form) => form.elements.text.value !== base(form));
  document.addEventListener("live:frame", () => unsaved().forEach((form) => htmx.trigger(form, "change")));
  addEventListener("pagehide", () => {
    for (const form of unsaved()) {
      const fields = { text: form.elements.text.value, base: base(form), csrfmiddlewaretoken: csrfToken() };
      navigator.sendBeacon(form.getAttribute("hx-post"), new URLSearchParams(fields));
    }
  });
  addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
})();
