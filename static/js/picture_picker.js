// The dialog that offers the library or an upload, and the buttons that post its choice.
import { element } from "./elements.js";
import { onDroppedFiles, progressWords, uploadPicture } from "./picture_upload.js";
import { toast } from "./toasts.js";

const TYPING_MS = 200;

async function fetchHtml(address) {
  const answer = await fetch(address).catch(() => null);
  if (answer?.ok) return answer.text();
  if (answer?.headers.has("Signed-Out")) throw new Error("You are signed out. Sign in again in another tab, then try again.");
  throw new Error("The library could not be opened. Try again.");
}

function browse(dialog, address, refuse) {
  const search = dialog.querySelector("[type=search]");
  const list = dialog.querySelector(".picture-tiles");
  const pageOf = (page) => fetchHtml(`${address}?${new URLSearchParams({ q: search.value, page })}`);
  let timer;
  search?.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const typed = search.value;
      const html = await pageOf(1).catch(refuse);
      if (html && typed === search.value) list.innerHTML = html;
    }, TYPING_MS);
  });
  list.addEventListener("click", async ({ target }) => {
    const more = target.closest("[data-page]");
    const html = more && (await pageOf(more.dataset.page).catch(refuse));
    if (!html || !more.isConnected) return;
    const last = more.parentElement.previousElementSibling;
    more.parentElement.outerHTML = html;
    last.nextElementSibling.querySelector("button")?.focus();
  });
}

// Safari has <dialog> only from 15.4. Until then a class stands in, as for the page's own.
function show(dialog) {
  if (dialog.showModal) return dialog.showModal();
  dialog.classList.add("stand-in");
  dialog.setAttribute("open", "");
}

let isOpen = false;

// It gives { id, name }, or { remove: true }, or null if the dialog was closed.
export async function pickPicture(address, { forMap = false, removable = false } = {}) {
  if (isOpen) return null;
  isOpen = true;
  const dialog = element("dialog", { className: "picker" });
  try {
    dialog.innerHTML = await fetchHtml(address);
  } catch (error) {
    toast(error.message, "error");
    isOpen = false;
    return null;
  }
  const opener = document.activeElement;
  const styles = dialog.querySelector("link");
  const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  dialog.setAttribute("aria-labelledby", "picker-title");
  dialog.querySelector("[data-remove]").hidden = !removable;
  document.body.append(dialog);
  await Promise.race([styled, new Promise((resolve) => setTimeout(resolve, 500))]);
  show(dialog);
  const choice = await new Promise((resolve) => listen(dialog, address, forMap, resolve));
  dialog.remove();
  opener?.focus();
  isOpen = false;
  return choice;
}

function listen(dialog, address, forMap, choose) {
  const field = dialog.querySelector("[type=file]");
  const refusal = dialog.querySelector("[role=alert]");
  const status = dialog.querySelector("[role=status]");
  const refuse = (error) => void (refusal.textContent = error.message);

  async function upload([file]) {
    if (!file) return;
    refusal.textContent = "";
    const onProgress = (share) => (status.textContent = progressWords(file.name, share));
    const { uploadTo } = dialog.querySelector("[data-upload-to]").dataset;
    await uploadPicture(uploadTo, file, { megabytes, forMap, onProgress }).then(choose, refuse);
    status.textContent = field.value = "";
  }

  const { megabytes } = field.dataset;
  delete field.dataset.megabytes; // size_limits.js would put its refusal behind the dialog
  field.addEventListener("change", () => upload(field.files));
  onDroppedFiles(dialog, upload);
  browse(dialog, address, refuse);
  dialog.addEventListener("close", () => choose(null));
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the page's own shortcuts
    if (event.key === "Escape") choose(null);
  });
  dialog.addEventListener("click", ({ target }) => {
    const tile = target.closest("[data-picture]");
    if (tile) choose({ id: tile.dataset.picture, name: tile.dataset.name });
    else if (target.closest("[data-remove]")) choose({ remove: true });
    else if (target.closest("[data-close]")) choose(null);
  });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-pick-picture]");
  if (!button) return;
  const { choices, pickPicture: postTo, forMap, removable } = button.dataset;
  const choice = await pickPicture(choices, { forMap: forMap !== undefined, removable: removable !== undefined });
  if (!choice) return;
  const sender = element("span", { hidden: true }); // a frame may have replaced the button
  document.body.append(sender);
  await htmx.ajax("POST", postTo, { source: sender, values: choice.remove ? { remove: "on" } : { picture_id: choice.id } });
  sender.remove();
});
