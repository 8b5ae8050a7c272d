// Fetches Leaflet only when a page has a map, which a live frame may bring or take away.
import { element } from "../elements.js";

const views = new Map(); // by the element that each draws in
let loading;

function fetchFile(tag, properties) {
  return new Promise((onload, onerror) => document.head.prepend(element(tag, { ...properties, onload, onerror })));
}

async function load({ leafletScript, leafletStyles }) {
  const [module] = await Promise.all([
    import("./view.js"),
    fetchFile("script", { src: leafletScript }),
    fetchFile("link", { rel: "stylesheet", href: leafletStyles }),
  ]);
  return module;
}

async function showMaps() {
  for (const [canvas, view] of views) {
    if (canvas.isConnected) {
      view.follow();
    } else {
      view.remove();
      views.delete(canvas);
    }
  }
  for (const canvas of document.querySelectorAll(".map-canvas")) {
    if (views.has(canvas)) continue;
    try {
      const { MapView } = await (loading ??= load(canvas.dataset));
      await canvas.parentElement.querySelector(".map-poster").decode();
      if (canvas.isConnected && !views.has(canvas)) views.set(canvas, new MapView(canvas));
    } catch (error) {
      loading = null; // the picture and the list stay, and the next frame tries again
      console.error(error);
    }
  }
}

document.addEventListener("live:frame", showMaps);
showMaps();
