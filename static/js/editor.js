// The editor of a long text: its toolbar, its previews, its pictures and the names for its links.
import { takePictures } from "./editor_pictures.js";
import { offerPreviews } from "./editor_preview.js";
import { offerTools } from "./editor_tools.js";
import { offerNames } from "./link_names.js";
import "./link_previews.js";

for (const textarea of document.querySelectorAll("textarea[data-names]")) {
  const editor = textarea.closest(".editor");
  offerNames(textarea);
  offerTools(editor, textarea);
  offerPreviews(editor, textarea);
  takePictures(editor, textarea);
}
