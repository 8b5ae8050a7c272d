// A map that pans and zooms. The page's list of pins says what is on it, after each frame too.
import { Editor } from "./editing.js";
import { Markers } from "./markers.js";
import { Steering } from "./steering.js";

const SPAN = 100000; // as on the server
const SIZE = 1000; // of the picture's longer side, at zoom 0
const ENLARGED = 2; // how far past its own pixels a picture can be zoomed
const HINT_MS = 1800;

export class MapView {
  constructor(canvas) {
    this.canvas = canvas;
    this.root = canvas.closest(".map");
    this.isWholePage = this.root.matches(".whole");
    this.listening = new AbortController();
    const { naturalWidth, naturalHeight } = this.poster;
    this.width = (SIZE * naturalWidth) / Math.max(naturalWidth, naturalHeight);
    this.height = (SIZE * naturalHeight) / Math.max(naturalWidth, naturalHeight);
    this.bounds = L.latLngBounds([-this.height, 0], [0, this.width]);
    const animates = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.map = L.map(canvas, {
      crs: L.CRS.Simple,
      attributionControl: false,
      zoomControl: false,
      boxZoom: false,
      zoomSnap: 0,
      zoomDelta: 0.75,
      minZoom: -10,
      maxBounds: this.bounds,
      maxBoundsViscosity: 0.9,
      bounceAtZoomLimits: false,
      zoomAnimation: animates,
      inertia: animates,
      trackResize: false,
    });
    this.fit();
    this.picture = L.imageOverlay(this.poster.src, this.bounds).addTo(this.map);
    this.sharpness = naturalWidth;
    this.markers = new Markers(this);
    this.editor = this.part("card") ? new Editor(this) : null;
    this.map.on("zoomend", () => this.sharpen());
    this.resizing = new ResizeObserver(() => this.resize());
    this.resizing.observe(canvas);
    this.leaveScrollingAlone();
    this.on(this.root, "click", (event) => this.press(event));
    this.on(window, "hashchange", () => this.showAskedPin());
    canvas.classList.add("ready");
    this.follow();
    this.sharpen();
    this.showAskedPin();
    this.steering = this.editor && new Steering(this);
  }

  get poster() {
    return this.part("poster");
  }

  part(name) {
    return this.root.querySelector(`.map-${name}`);
  }

  on(target, type, listener, options = {}) {
    target.addEventListener(type, listener, { ...options, signal: this.listening.signal });
  }

  pointOf({ x, y }) {
    return L.latLng((-y / SPAN) * this.height, (x / SPAN) * this.width);
  }

  spotOf({ lat, lng }) {
    const within = (share) => Math.round(Math.min(1, Math.max(0, share)) * SPAN);
    return { x: within(lng / this.width), y: within(-lat / this.height) };
  }

  limitZoom() {
    const { x, y } = this.map.getSize();
    const whole = Math.log2(Math.max(0.001, Math.min(x / this.width, y / this.height)));
    const pixels = Number(this.canvas.dataset.width) || this.poster.naturalWidth;
    this.map.options.minZoom = whole;
    this.map.options.maxZoom = Math.max(whole + 2, Math.log2((ENLARGED * pixels) / this.width));
  }

  fit() {
    this.limitZoom();
    this.map.setView(this.bounds.getCenter(), this.map.getMinZoom(), { animate: false });
  }

  resize() {
    const wasWhole = this.map.getZoom() < this.map.getMinZoom() + 0.01;
    this.map.invalidateSize({ animate: false });
    this.limitZoom();
    if (wasWhole || this.map.getZoom() < this.map.getMinZoom()) this.fit();
    this.markers.arrange();
    this.sharpen();
  }

  // A larger size is fetched only once the one on show is too coarse, and shown when it is whole.
  async sharpen() {
    const wanted = this.width * 2 ** this.map.getZoom() * Math.min(2, devicePixelRatio);
    if (this.isSharpening || wanted <= this.sharpness || this.sharpness >= Number(this.canvas.dataset.width)) return;
    this.sizes ??= [this.canvas.dataset.large, this.canvas.dataset.full];
    if (!this.sizes.length) return;
    const image = new Image();
    this.isSharpening = true;
    const arrived = await new Promise((resolve) => {
      Object.assign(image, { onload: () => resolve(true), onerror: () => resolve(false), src: this.sizes[0] });
    });
    if (arrived) await image.decode().catch(() => {}); // a very large one is still drawn
    this.isSharpening = false;
    if (!arrived || this.listening.signal.aborted) return;
    this.picture.setUrl(this.sizes.shift());
    this.sharpness = image.naturalWidth;
    this.sharpen();
  }

  // Within a page, one finger and the bare wheel scroll that page. Leaflet hears of them after this.
  leaveScrollingAlone() {
    if (this.isWholePage) return;
    const frame = this.canvas.parentElement;
    const early = { capture: true, passive: true };
    this.on(frame, "pointerdown", ({ pointerType }) => this.map.dragging[pointerType === "touch" ? "disable" : "enable"](), early);
    this.on(frame, "pointercancel", ({ pointerType }) => pointerType === "touch" && this.hint("Move the map with two fingers"), early);
    this.on(frame, "wheel", (event) => {
      if (event.ctrlKey || event.metaKey || this.canvas.contains(document.activeElement)) return;
      event.stopPropagation();
      this.hint("Click the map, and the wheel zooms");
    }, early);
  }

  hint(words) {
    this.part("hint").textContent = words;
    clearTimeout(this.hinting);
    this.hinting = setTimeout(() => this.part("hint")?.replaceChildren(), HINT_MS);
  }

  press({ target }) {
    const { does } = target.closest("[data-does]")?.dataset ?? {};
    if (does === "zoom-in") this.map.zoomIn();
    else if (does === "zoom-out") this.map.zoomOut();
    else if (does === "fit") this.fit();
    else if (does === "find") this.showPin(target.closest("[data-pin]").dataset.pin);
  }

  centreOn(key) {
    const pin = this.markers.pins.get(key);
    if (!pin) return null;
    this.map.setView(pin.marker.getLatLng(), Math.max(this.map.getZoom(), this.map.getMinZoom() + 1), { animate: false });
    this.markers.select(pin);
    return pin;
  }

  showPin(key) {
    const pin = this.centreOn(key);
    if (!pin) return;
    this.canvas.scrollIntoView({ block: "nearest" });
    pin.element.focus({ preventScroll: true });
  }

  showAskedPin() {
    if (location.hash.startsWith("#at-")) this.showPin(location.hash.slice("#at-".length));
    else this.centreOn(this.root.closest("[data-at-pin]")?.dataset.atPin);
  }

  follow() {
    this.markers.follow();
    this.editor?.follow();
    this.steering?.follow();
  }

  remove() {
    this.listening.abort();
    this.resizing.disconnect();
    this.map.remove();
  }
}
