// aspect-ratio came with the last things that the pages need: in Safari 15 and Chromium 88.
if (!(window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1"))) {
  var notice = document.getElementById("too-old");
  if (notice.href) location.replace(notice.href);
  else notice.removeAttribute("hidden");
}
