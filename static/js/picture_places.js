// Where a new picture goes in a text: at `place`, with `around` giving it the line breaks it needs.
import { asParagraph } from "./text_edits.js";

const MARK = "%%";

// It goes after any selected words, which a picture should not cost. In front of a line it
// would undo that line's mark, such as a secret's >.
export function atCaret({ value, selectionEnd: place }) {
  const startsLine = (place === 0 || value[place - 1] === "\n") && /[^\n]/.test(value.charAt(place));
  return { place, around: (pictures) => pictures.join("\n") + (startsLine ? "\n" : "") };
}

// Where a browser cannot tell which words are under the pointer, the caret stands in.
function offsetUnder(textarea, { clientX, clientY }) {
  const found = document.caretPositionFromPoint?.(clientX, clientY);
  return found?.offsetNode === textarea ? found.offset : textarea.selectionEnd;
}

// Dropped on a secret, it goes into that secret. Elsewhere it follows the paragraph under it.
export function underPointer(textarea, event) {
  const { value } = textarea;
  const offset = offsetUnder(textarea, event);
  const next = (sought, from = offset) => (value + sought).indexOf(sought, from);
  const before = value.slice(0, offset);
  const line = value.slice(before.lastIndexOf("\n") + 1, next("\n"));
  const quotes = line.match(/^[ \t>]*>/)?.[0];
  if (before.split(MARK).length % 2 === 0) {
    return { place: next(MARK, offset - 1), around: (pictures) => ` ${pictures.join(" ")}` };
  }
  if (quotes) {
    return { place: next("\n"), around: (pictures) => pictures.map((each) => `\n${quotes} ${each}`).join("") };
  }
  const place = line ? next("\n\n") : offset;
  const [opening, closing] = asParagraph(textarea, place, place, MARK).split(MARK);
  return { place, around: (pictures) => opening + pictures.join("\n") + closing };
}
