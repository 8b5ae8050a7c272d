// A zip goes as it is. A folder goes as one file with a list of its contents, less what is hidden.
import { isBusy, refuse, send, showProgress } from "./sending.js";

const MEGABYTE = 2 ** 20;

const isHidden = (name) => name.startsWith(".") || name === "__MACOSX";
const isZip = ({ path }) => /^[^/]*\.zip$/i.test(path);

function bundled(form, found) {
  const suffixes = form.dataset.suffixes.split(" ");
  const isWanted = ({ path }) => suffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
  const isShown = ({ path }) => !path.split("/").slice(1).some(isHidden);
  const shown = found.filter(isShown);
  const wanted = shown.filter(isWanted);
  const others = shown.filter((each) => !isWanted(each));
  const settings = found.filter(({ path }) => /^[^/]+\/\.obsidian\//.test(path)).slice(0, 1); // marks its top
  if (wanted.filter(({ path }) => /\.(md|markdown)$/i.test(path)).length > form.dataset.notes) {
    throw new Error(form.dataset.tooMany);
  }
  const contents = [
    ...wanted.map(({ path, file }) => [path, file.size]),
    ...[...others, ...settings].map(({ path }) => [path, 0]),
  ];
  const body = new FormData();
  body.set("contents", new Blob([JSON.stringify(contents)]), "contents");
  body.set("bundle", new Blob(wanted.map(({ file }) => file)), "bundle");
  return body;
}

function bodyOf(form, found) {
  if (!found.some(isZip)) return bundled(form, found);
  if (found.length > 1) throw new Error("Choose one zip by itself.");
  const body = new FormData();
  body.set("files", found[0].file);
  return body;
}

async function upload(form, finding) {
  showProgress(form, "Looking through it…");
  try {
    const body = bodyOf(form, await finding);
    const size = [...body.values()].reduce((sum, file) => sum + file.size, 0);
    if (size > form.dataset.megabytes * MEGABYTE) throw new Error(form.dataset.tooLarge);
    send(form, body, "Reading it…", true);
  } catch (error) {
    refuse(form, error.message);
  }
}

async function entriesIn(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return entries;
    entries.push(...some);
  }
}

async function filesIn(entry, path = entry.name) {
  if (entry.isFile) return [{ path, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) }];
  if (isHidden(entry.name) && path.includes("/")) return [{ path: `${path}/-`, file: new Blob() }];
  const inside = (await entriesIn(entry)).map((each) => filesIn(each, `${path}/${each.name}`));
  return (await Promise.all(inside)).flat();
}

// The items can be read only while the event lasts.
async function dropped({ items }) {
  const found = [...items].filter(({ kind }) => kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesIn(entry) : [{ path: file.name, file }];
  });
  return (await Promise.all(found)).flat();
}

export function offerUpload(form) {
  form.addEventListener("change", ({ target }) => {
    const found = [...target.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    target.value = "";
    if (found.length) upload(form, found);
    else refuse(form, "That folder is empty.");
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.remove("over");
    if (!isBusy(form)) upload(form, dropped(event.dataTransfer));
  });
}
