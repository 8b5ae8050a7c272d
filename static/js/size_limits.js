// What is over its field's data-megabytes is refused before it is sent, which could take minutes.
import { toast } from "./toasts.js";

function refuse(event, field, what, size) {
  if (size <= field.dataset.megabytes * 2 ** 20) return false;
  event.preventDefault();
  event.stopPropagation();
  toast(`${what} is over the limit of ${field.dataset.megabytes} MB.`, "error");
  return true;
}

function checkFiles(event) {
  const field = event.target;
  if (!field.matches("[type=file][data-megabytes]")) return;
  if ([...field.files].some((file) => refuse(event, field, file.name, file.size))) field.value = "";
}

function checkText(event) {
  const field = event.target.querySelector("textarea[data-megabytes]");
  if (field) refuse(event, field, "What was pasted", new Blob([field.value]).size);
}

document.addEventListener("change", checkFiles, { capture: true });
document.addEventListener("submit", checkText, { capture: true });
