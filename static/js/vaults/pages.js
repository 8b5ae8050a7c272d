// The pages on which a vault is imported.
import { csrfToken } from "../csrf.js";
import { offerUpload } from "./choosing.js";
import { isBusy, refuse, send, showProgress } from "./sending.js";

const RELOAD_MS = 2000;

const upload = document.getElementById("vault-upload");
const preview = document.getElementById("vault-preview");
let asked = 0;

const menusIn = (part) => [...part.querySelectorAll("select")].map(({ name, value }) => `${name}=${value}`).join("\n");

// The menus stay, since the GM may have opened the next one by now.
function takeFolders(part, newer) {
  const rows = newer.querySelectorAll("li");
  part.querySelectorAll("li").forEach((row, place) => {
    row.className = rows[place].className;
    row.hidden = rows[place].hidden;
    row.querySelector("label").replaceWith(rows[place].querySelector("label"));
  });
}

function takeParts(page) {
  const focused = document.activeElement.id;
  for (const part of preview.querySelectorAll("[data-part]")) {
    const newer = page.getElementById(part.id);
    for (const list of newer.querySelectorAll("[data-list]")) {
      const old = [...part.querySelectorAll("[data-list]")].find((it) => it.dataset.list === list.dataset.list);
      if (old) list.open = old.open;
    }
    if (part.id === "vault-folders" && menusIn(part) === menusIn(newer)) takeFolders(part, newer);
    else part.replaceChildren(...newer.childNodes);
  }
  if (focused && document.activeElement.id !== focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

// Only the answer to the latest choice is shown.
async function previewAgain({ target }) {
  const turn = ++asked;
  const isSettling = target.type === "radio" || target.name === "others";
  if (isSettling && preview.getAttribute("aria-busy") !== "true") return;
  const body = new FormData(preview);
  body.set("csrfmiddlewaretoken", csrfToken());
  body.delete("once");
  if (target.name === "vault") for (const name of [...body.keys()]) if (name.startsWith("folder:")) body.delete(name);
  preview.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(preview.dataset.previewAt, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (turn !== asked || isBusy(preview)) return;
    takeParts(page);
    refuse(preview, "");
  } catch {
    if (!isBusy(preview)) refuse(preview, "The figures could not be brought up to date. Your choices still count.");
  }
}

if (upload) offerUpload(upload);
preview?.addEventListener("change", previewAgain);
for (const form of document.querySelectorAll("form[data-slow]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!isBusy(form)) send(form, new FormData(form), form.dataset.slow);
  });
}
if (document.querySelector("[data-reloads]")) setTimeout(() => location.reload(), RELOAD_MS);

// The browser's Back button brings a page back as it was left, in the midst of its work.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const label of document.querySelectorAll(".progress-of")) showProgress(label.closest("form"), "");
});
