// A marker for each row of the list of pins. Where labels would crowd, pins shrink to dots.
import { element } from "../elements.js";

const ANCHOR = 14; // from a label's end to the middle of its badge, in pixels
const HEIGHT = 28;
const GAP = 3;
const MOST_COVERED = 0.2; // of what is in view

const overlap = (a, b) => a.left < b.right + GAP && b.left < a.right + GAP && Math.abs(a.y - b.y) < HEIGHT + GAP;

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

  arrange() {
    const { map } = this.view;
    const size = map.getSize();
    const rank = (pin) => (pin === this.selected || pin.isHeld ? 0 : pin.row.matches(".party, .with-party") ? 1 : pin.row.matches(".to-map") ? 2 : 3);
    const labels = [];
    let room = size.x * size.y * MOST_COVERED;
    for (const pin of [...this.pins.values()].sort((a, b) => rank(a) - rank(b))) {
      const { x, y } = map.latLngToContainerPoint(pin.marker.getLatLng());
      const rightwards = { left: x - ANCHOR, right: x - ANCHOR + pin.width, y };
      const leftwards = { left: x + ANCHOR - pin.width, right: x + ANCHOR, y };
      const ways = [rightwards, leftwards].filter((way) => way.right <= size.x + ANCHOR / 2 && way.left >= -ANCHOR / 2);
      if (!ways.length) ways.push(x < size.x / 2 ? rightwards : leftwards);
      const isInView = x >= 0 && y >= 0 && x <= size.x && y <= size.y;
      const clear = room > 0 && ways.find((way) => !labels.some((other) => overlap(way, other)));
      const way = isInView && (clear || (rank(pin) < 2 && ways[0]));
      if (way) {
        labels.push(way);
        room -= pin.width * HEIGHT;
      }
      pin.element.classList.toggle("leftwards", way === leftwards);
      this.offer(pin, Boolean(way), rank(pin));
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
    else if (!wasDot && this.linkOf(pin)) location.assign(this.linkOf(pin).href);
  }
}
