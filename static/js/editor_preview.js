// Write, Preview, and As the players see it. The server draws both previews, as it would the page.
import { csrfToken } from "./csrf.js";

const SIGNED_OUT = "You are signed out. Your text is still under Write: sign in again in another tab.";

async function fetchPreview({ previewAt, note }, text, view) {
  const body = new FormData();
  body.append("text", text);
  body.append("note", note);
  if (view === "players") body.append("for_players", "on");
  const answer = await fetch(previewAt, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } }).catch(() => null);
  if (answer?.headers.has("Signed-Out")) return { message: SIGNED_OUT };
  if (answer?.headers.get("Content-Type")?.includes("json")) return answer.json();
  return { message: "The preview did not come. Your text is still under Write." };
}

export function offerPreviews(editor, textarea) {
  const buttons = [...editor.querySelectorAll("[data-view]")];
  const pane = editor.querySelector(".preview");
  const [caption, prose] = pane.children;
  let view = "write";
  let awaited = null;

  async function draw() {
    if (view === "write") return;
    const request = (awaited = fetchPreview(editor.dataset, textarea.value, view));
    const { html = "", caption: words, message } = await request;
    if (request !== awaited) return;
    caption.className = message ? "error" : "hint";
    caption.textContent = message ?? (html.trim() ? words : `${words} There is nothing to show.`);
    prose.innerHTML = html;
    for (const link of prose.querySelectorAll("a:not([href^='#'])")) link.target = "_blank"; // this page has unsaved words
  }

  function show(chosen) {
    view = chosen;
    awaited = null;
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.view === view);
    if (!textarea.hidden) pane.style.minHeight = `${Math.min(textarea.offsetHeight, innerHeight)}px`;
    prose.replaceChildren(); // the GM's own view must not linger under the players' name
    Object.assign(caption, { className: "hint", textContent: "Drawing it…" });
    pane.hidden = view === "write";
    textarea.hidden = !pane.hidden;
    editor.querySelector(".formats").hidden = textarea.hidden;
    if (pane.hidden) textarea.focus({ preventScroll: true });
    draw();
  }

  for (const button of buttons) button.addEventListener("click", () => show(button.dataset.view));
  editor.addEventListener("editor:changed", draw);
  editor.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key !== "e") return;
    if (event.ctrlKey && /Mac/.test(navigator.platform)) return; // there it goes to the end of the line
    event.preventDefault();
    const next = buttons[(buttons.findIndex((button) => button.dataset.view === view) + 1) % buttons.length];
    next.focus();
    show(next.dataset.view);
  });
}
