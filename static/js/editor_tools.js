// The toolbar and its keys. Each tool is one change, which a second use of it takes back.
import { insertFromLibrary } from "./editor_pictures.js";
import { asParagraph, replaceRange } from "./text_edits.js";

const COMMAND = /Mac|iPhone|iPad/.test(navigator.platform) ? "Meta" : "Control";
const LINE_MARK = /^(\s*(?:> ?)*)(#{1,6} |[-*+] \[.\] |[-*+] |\d+[.)] )?/;
const ADDRESS = /^https?:\/\/\S+$/;
const TABLE = "| Name | Notes |\n| --- | --- |\n|  |  |";

// Without the spaces at its ends, which a double click takes in and Markdown does not allow.
function selection({ value, selectionStart, selectionEnd }) {
  const words = value.slice(selectionStart, selectionEnd);
  const start = selectionEnd - words.trimStart().length;
  return { start, end: start + words.trim().length, words: words.trim() };
}

function change(textarea, start, end, words, from, length = 0) {
  replaceRange(textarea, start, end, words);
  textarea.setSelectionRange(from, from + length);
}

// One star is italic and two are bold, so three are both.
function isWrapped(before, after, mark) {
  if (mark !== "*") return before.endsWith(mark) && after.startsWith(mark);
  return before.match(/\*{0,3}$/)[0].length % 2 === 1 && after.match(/^\*{0,3}/)[0].length % 2 === 1;
}

function wrap(textarea, mark) {
  const { start, end, words } = selection(textarea);
  const { value } = textarea;
  const inner = words.slice(mark.length, -mark.length);
  if (isWrapped(value.slice(Math.max(0, start - 3), start), value.slice(end, end + 3), mark)) {
    change(textarea, start - mark.length, end + mark.length, words, start - mark.length, words.length);
  } else if (inner && !inner.includes(mark) && words.startsWith(mark) && words.endsWith(mark)) {
    change(textarea, start, end, inner, start, inner.length);
  } else {
    change(textarea, start, end, mark + words + mark, start + mark.length, words.length);
  }
}

// Marks do not nest: a pair round another would turn the inner secret inside out.
function keepSecret(textarea) {
  const { start, end, words } = selection(textarea);
  const marksIn = (text) => text.split("%%").length - 1;
  const [before, after] = [textarea.value.slice(0, start), textarea.value.slice(end)];
  const startsInside = marksIn(before) % 2 === 1;
  const endsInside = marksIn(before + words) % 2 === 1;
  const isOnePassage = startsInside ? isWrapped(before, after, "%%") && !marksIn(words) : /^%%((?!%%)[^])+%%$/.test(words);
  if (isOnePassage || !(startsInside || marksIn(words))) return wrap(textarea, "%%");
  const secret = (startsInside ? "" : "%%") + words.replaceAll("%%", "") + (endsInside ? "" : "%%");
  if (secret !== words) change(textarea, start, end, secret, start, secret.length);
}

function markLines(textarea, mark, isMarked) {
  const { value, selectionStart, selectionEnd } = textarea;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const lastPlace = selectionEnd > selectionStart ? selectionEnd - 1 : selectionEnd;
  const end = `${value}\n`.indexOf("\n", lastPlace);
  const lines = value.slice(start, end).split("\n");
  const counts = (line) => line.trim() || lines.length === 1;
  const hasAll = lines.filter(counts).every((line) => isMarked.test(line.match(LINE_MARK)[2] ?? ""));
  const marked = lines.map((line) => (counts(line) ? line.replace(LINE_MARK, `$1${hasAll ? "" : mark}`) : line)).join("\n");
  const caret = Math.max(start, selectionEnd + marked.length - (end - start));
  if (lines.length === 1) change(textarea, start, end, marked, caret);
  else change(textarea, start, end, marked, start, marked.length);
}

function link(textarea) {
  const { start, end, words } = selection(textarea);
  if (ADDRESS.test(words)) return change(textarea, start, end, `[](${words})`, start + 1);
  change(textarea, start, end, `[[${words}]]`, start + 2 + words.length);
  textarea.dispatchEvent(new Event("editor:link"));
}

function table(textarea) {
  const place = textarea.selectionEnd;
  const words = asParagraph(textarea, place, place, TABLE);
  change(textarea, place, place, words, place + words.indexOf("Name"), "Name".length);
}

// A digit is known by its place on the keyboard, since Shift changes what it types.
const TOOLS = {
  bold: { key: "B", use: (textarea) => wrap(textarea, "**") },
  italic: { key: "I", use: (textarea) => wrap(textarea, "*") },
  link: { key: "K", use: link },
  secret: { key: "/", use: keepSecret },
  heading: { digit: 1, use: (textarea) => markLines(textarea, "## ", /^#/) },
  picture: { digit: 2, use: insertFromLibrary },
  table: { digit: 7, use: table },
  list: { digit: 8, use: (textarea) => markLines(textarea, "- ", /^[-*+] $/) },
  task: { digit: 9, use: (textarea) => markLines(textarea, "- [ ] ", /\] $/) },
};

function isFor({ key, digit }, event) {
  if (!event.getModifierState(COMMAND) || event.altKey) return false;
  if (event.key === "/") return key === "/"; // which on some keyboards is Shift and a digit
  return event.shiftKey ? event.code === `Digit${digit}` : event.key.toUpperCase() === key;
}

// The toolbar is one stop for Tab, and the arrows move along it.
function moveAlong(buttons, event) {
  const at = buttons.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  const next = buttons[(to + buttons.length) % buttons.length];
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}

export function offerTools(editor, textarea) {
  const buttons = [...editor.querySelectorAll("[data-tool]")];
  for (const button of buttons) {
    const tool = TOOLS[button.dataset.tool];
    const keys = tool.key ?? `Shift+${tool.digit}`;
    button.title = `${button.getAttribute("aria-label")} (${COMMAND === "Meta" ? "⌘" : "Ctrl+"}${keys})`;
    button.tabIndex = button === buttons[0] ? 0 : -1;
    button.addEventListener("mousedown", (event) => event.preventDefault()); // a phone's keyboard stays up
    button.addEventListener("keydown", (event) => moveAlong(buttons, event));
    button.addEventListener("click", () => {
      textarea.focus({ preventScroll: true });
      tool.use(textarea);
    });
    textarea.addEventListener("keydown", (event) => {
      if (!isFor(tool, event)) return;
      event.preventDefault();
      tool.use(textarea);
    });
  }
}
