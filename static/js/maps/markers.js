// A marker for each row of the list of pins. Where labels would crowd, pins shrink to dots.
import { element } from "../elements.js";

const ANCHOR = 14; // from a label's end to the middle of its badge, in pixels
const HEIGHT = 28;
const DOT_AREA = 100;
const MOST_COVERED = 0.2; // of as much of the picture as is in view
const FEWEST_LABELS = 4;

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const box = (left, width, y) => ({ left, right: left + width, top: y - HEIGHT / 2, bottom: y + HEIGHT / 2 });

export class Markers {
  constructor(view) {
    this.view = view;
    this.pins = new Map(); // by key
    this.selected = null;
    view.map.on("moveend", () => this.arrange());
    view.map.on("click", () => this.select(null));
    document.fonts.ready.then(() => this.measure([...this.pins.values()]));
  }

  follow() {
    const rows = new Map([...this.view.root.querySelectorAll("[data-pin]")].map((row) => [row.dataset.pin, row]));
    for (const [key, pin] of this.pins) {
      if (rows.has(key)) continue;
      if (pin === this.selected) this.selected = null;
      if (pin.element === document.activeElement) this.view.canvas.focus({ preventScroll: true });
      pin.marker.remove();
      this.pins.delete(key);
    }
    const redrawn = [];
    for (const [key, row] of rows) {
      const pin = this.pins.get(key) ?? this.add(key, row);
      pin.row = row;
      if (pin.isHeld) continue;
      if (this.draw(pin)) redrawn.push(pin);
      this.place(pin);
    }
    this.measure(redrawn);
  }

  add(key, row) {
    const { editor, map } = this.view;
    const icon = L.divIcon({ className: "pin", iconSize: [HEIGHT, HEIGHT] });
    const options = { icon, keyboard: false, draggable: Boolean(editor), autoPan: true, autoPanPadding: [20, 20], autoPanOnFocus: false };
    const marker = L.marker(this.view.pointOf(row.dataset), options).addTo(map);
    const pin = { key, marker, element: marker.getElement(), isHeld: false };
    marker.on("click", () => this.open(pin));
    pin.element.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.open(pin);
    });
    editor?.allowDragging(pin);
    this.pins.set(key, pin);
    return pin;
  }

  // It says whether the pin now looks different.
  draw(pin) {
    const { row } = pin;
    const parts = [...row.querySelectorAll(".pin-badge, .pin-name, .pin-flag")];
    const look = row.className + parts.map((part) => part.outerHTML).join("");
    if (look === pin.look) return false;
    pin.look = look;
    const label = element("span", { className: `pin-label ${row.className}` });
    label.append(...parts.map((part) => part.cloneNode(true)));
    pin.element.replaceChildren(label);
    pin.name = label.querySelector(".pin-name").textContent.trim();
    pin.element.title = pin.name;
    return true;
  }

  place(pin) {
    const point = this.view.pointOf(pin.row.dataset);
    if (point.equals(pin.marker.getLatLng())) return;
    pin.element.classList.add("gliding");
    pin.marker.setLatLng(point);
    setTimeout(() => pin.element.classList.remove("gliding"), 600);
  }

  // All are laid out at once, and only then read.
  measure(pins) {
    if (this.view.listening.signal.aborted) return;
    for (const pin of pins) pin.element.classList.remove("dot");
    for (const pin of pins) pin.width = pin.element.firstChild.offsetWidth;
    this.arrange();
  }

  // The lowest get their labels first, and those under 2 always.
  rank(pin) {
    if (pin === this.selected || pin.isHeld) return 0;
    if (pin.row.matches(".party, .with-party")) return 1;
    return pin.row.matches(".to-map") ? 2 : 3;
  }

  buttonBoxes() {
    const origin = this.view.canvas.getBoundingClientRect();
    return ["tools", "zoom"].map((name) => {
      const { left, right, top, bottom } = this.view.part(name).getBoundingClientRect();
      return { left: left - origin.left, right: right - origin.left, top: top - origin.top, bottom: bottom - origin.top };
    });
  }

  arrange() {
    const { map, width, height } = this.view;
    const size = map.getSize();
    const scale = 2 ** map.getZoom();
    const area = Math.min(size.x, width * scale) * Math.min(size.y, height * scale);
    const spots = [...this.pins.values()].map((pin) => {
      const { x, y } = map.latLngToContainerPoint(pin.marker.getLatLng());
      return { pin, x, y, rank: this.rank(pin), isInView: x >= -1 && y >= -1 && x <= size.x + 1 && y <= size.y + 1 };
    });
    const taken = this.buttonBoxes();
    let room = area * MOST_COVERED - spots.filter((spot) => spot.isInView).length * DOT_AREA;
    let labels = 0;
    this.view.canvas.classList.toggle("crowded-map", room < 0);
    for (const { pin, x, y, rank, isInView } of spots.sort((a, b) => a.rank - b.rank)) {
      const rightwards = box(x - ANCHOR, pin.width, y);
      const leftwards = box(x + ANCHOR - pin.width, pin.width, y);
      const ways = [rightwards, leftwards].filter((way) => way.right <= size.x && way.left >= 0);
      if (!ways.length) ways.push(x < size.x / 2 ? rightwards : leftwards);
      const mayHaveLabel = isInView && (room > 0 || labels < FEWEST_LABELS);
      const clear = mayHaveLabel && ways.find((way) => !taken.some((other) => overlap(way, other)));
      const way = clear || (isInView && rank < 2 && ways[0]);
      if (way) {
        taken.push(way);
        labels += 1;
        room -= pin.width * HEIGHT;
      }
      pin.element.classList.toggle("leftwards", way === leftwards);
      this.offer(pin, Boolean(way), rank);
    }
  }

  // A dot is no stop for the keyboard or a screen reader, which have the list.
  offer(pin, hasLabel, rank) {
    const node = pin.element;
    node.classList.toggle("dot", !hasLabel);
    const offset = hasLabel ? (4 - rank) * 100000 : 0;
    if (pin.marker.options.zIndexOffset !== offset) pin.marker.setZIndexOffset(offset);
    if (!hasLabel && node === document.activeElement) this.view.canvas.focus({ preventScroll: true });
    node.tabIndex = hasLabel ? 0 : -1;
    node.setAttribute("aria-hidden", !hasLabel);
    node.setAttribute("role", this.view.editor || !this.linkOf(pin) ? "button" : "link");
    node.setAttribute("aria-label", pin.row.matches(".is-secret") ? `${pin.name}, secret` : pin.name);
  }

  linkOf(pin) {
    return pin.row.querySelector("a[href]");
  }

  select(pin) {
    if (pin === this.selected) return;
    this.selected?.element.classList.remove("selected");
    this.selected = pin;
    pin?.element.classList.add("selected");
    this.arrange();
  }

  // The first tap on a dot only shows what it is.
  open(pin) {
    const wasDot = pin.element.matches(".dot");
    this.select(pin);
    if (this.view.editor) this.view.editor.open(pin);
    else if (!wasDot && this.linkOf(pin)) this.linkOf(pin).click();
  }
}
