// A button with data-copies="id" copies that element's text.
import { toast } from "./toasts.js";

function select(source) {
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
}

// Over plain HTTP there is no navigator.clipboard, and the old command works everywhere.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copies]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copies);
  const put = (copying) => {
    copying.clipboardData.setData("text/plain", source.value ?? source.innerText.trim());
    copying.preventDefault();
  };
  select(source);
  document.addEventListener("copy", put);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  if (isCopied) toast("Copied.");
  else toast("This browser would not copy it. It is selected, so copy it yourself.", "error");
});
