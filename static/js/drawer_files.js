// Fetches the styles and scripts of whatever the drawer shows.
import { element } from "./elements.js";

const PATIENCE_MS = 1500;

const borrowed = new Map(); // each stylesheet's link, by its address
const paths = (text) => text?.split(" ").filter(Boolean) ?? [];

function fetchStyles(href) {
  if (document.querySelector(`link[href="${href}"]`)) return null;
  return new Promise((settle) => {
    const link = element("link", { rel: "stylesheet", href, onload: settle, onerror: settle });
    borrowed.set(href, link);
    document.head.append(link);
    setTimeout(settle, PATIENCE_MS);
  });
}

export function keepFiles(drawer) {
  // A frame waits for its styles, so that nothing shows bare.
  document.addEventListener("live:coming", ({ detail }) => {
    const wanted = detail.html.match(/<aside class="drawer[^>]*\sdata-styles="([^"]*)"/)?.[1];
    const fetching = paths(wanted).map(fetchStyles).filter(Boolean);
    if (fetching.length) detail.wait = Promise.all([detail.wait, ...fetching]);
  });

  // Another page's styles are not left to act on Play.
  document.addEventListener("live:frame", () => {
    const { styles, scripts } = drawer()?.dataset ?? {};
    for (const [href, link] of borrowed) link.media = paths(styles).includes(href) ? "all" : "not all";
    for (const path of paths(scripts)) import(path);
  });
}
