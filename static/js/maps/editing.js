// The GM's hand on a map: dragging a pin, choosing a spot, and the card that the server fills.
import { toast } from "../toasts.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FRAME_PATIENCE_MS = 2000;
const DOUBLE_TAP_MS = 500; // the second tap on a spot must not zoom

export class Editor {
  constructor(view) {
    this.view = view;
    this.card = view.part("card");
    this.prompt = view.part("prompt");
    this.pin = null; // whose card is open
    this.onSpot = null; // what to do with the spot that is being chosen
    this.asking = 0;
    this.crosshair = L.marker([0, 0], {
      icon: L.divIcon({ className: "crosshair", iconSize: [32, 32] }),
      title: "The spot. Arrow keys move it, and Enter takes it.",
      zIndexOffset: 1000000,
    });
    this.crosshair.on("click", () => this.takeSpot(this.crosshair.getLatLng()));
    view.map.on("click", ({ latlng }) => (this.onSpot ? this.takeSpot(latlng) : this.close()));
    view.on(view.root, "click", (event) => this.press(event));
    view.on(view.root, "keydown", (event) => this.key(event), { capture: true });
    view.on(document, "htmx:after:request", ({ detail: { ctx } }) => {
      const isDone = ctx.request.method === "POST" && ctx.response.status < 300;
      if (isDone && this.card.contains(ctx.sourceElement)) setTimeout(() => this.close({ refocus: true }));
    });
  }

  allowDragging(pin) {
    const { marker, element } = pin;
    // A finger that lands among the dots of a crowded map means to scroll or to pan.
    element.addEventListener("pointerdown", ({ pointerType }) => {
      element.classList.remove("gliding");
      marker.dragging[pointerType === "touch" && element.matches(".dot") ? "disable" : "enable"]();
    });
    marker.on("dragstart", () => {
      this.close();
      clearTimeout(pin.releasing);
      pin.isHeld = true;
    });
    marker.on("dragend", () => this.move(pin, marker.getLatLng()));
  }

  // The marker stays where it was put until a frame agrees, or the server does not.
  async move(pin, point) {
    const spot = this.view.spotOf(point);
    clearTimeout(pin.releasing);
    Object.assign(pin, { isHeld: true, sent: spot });
    pin.marker.setLatLng(this.view.pointOf(spot));
    this.view.markers.arrange();
    await this.post(pin.row.dataset.move, spot);
    if (pin.sent === spot) pin.releasing = setTimeout(() => this.release(pin), FRAME_PATIENCE_MS);
  }

  release(pin) {
    clearTimeout(pin.releasing);
    Object.assign(pin, { isHeld: false, sent: null });
    this.view.markers.follow();
  }

  post(url, values) {
    return htmx.ajax("POST", url, { source: this.prompt, values });
  }

  follow() {
    const { pins } = this.view.markers;
    for (const pin of pins.values()) {
      const { x, y } = pin.row.dataset;
      const isDragged = pin.element.matches(".leaflet-drag-target");
      if (pin.sent?.x === Number(x) && pin.sent.y === Number(y) && !isDragged) this.release(pin);
    }
    if (this.pin && !pins.has(this.pin.key)) this.close();
  }

  press({ target }) {
    const { does } = target.closest("[data-does]")?.dataset ?? {};
    const { newPin, party, hasGroups } = this.view.root.dataset;
    const { pin } = this;
    const askWho = (spot) => this.showCard(newPin, { ...spot, party: "on" });
    if (does === "add") this.chooseSpot("Tap where the pin goes", (spot) => this.showCard(newPin, spot));
    else if (does === "split") this.chooseSpot("Tap where the group is", askWho, pin);
    else if (does === "party") this.chooseSpot("Tap where the party is", hasGroups ? askWho : (spot) => this.settle(() => this.post(party, spot)));
    else if (does === "move") this.chooseSpot(`Tap where “${pin.name}” goes`, (spot) => this.settle(() => this.move(pin, this.view.pointOf(spot))), pin);
    else if (does === "close") this.close({ refocus: true });
    else if (does === "edit") this.editFromList(target.closest("[data-pin]").dataset.pin);
  }

  settle(send) {
    this.close({ refocus: true });
    send();
  }

  editFromList(key) {
    this.view.showPin(key);
    this.open(this.view.markers.pins.get(key));
  }

  chooseSpot(words, onSpot, from = null) {
    this.close();
    this.onSpot = onSpot;
    this.prompt.querySelector("b").textContent = words;
    this.prompt.hidden = false;
    this.view.canvas.classList.add("choosing");
    this.view.map.doubleClickZoom.disable();
    this.crosshair.setLatLng(from?.marker.getLatLng() ?? this.view.map.getCenter()).addTo(this.view.map);
    this.view.canvas.scrollIntoView({ block: "nearest" });
    this.crosshair.getElement().focus({ preventScroll: true });
  }

  takeSpot(point) {
    const { onSpot } = this;
    if (!onSpot) return;
    const spot = this.view.spotOf(point);
    this.stopChoosing();
    this.crosshair.setLatLng(this.view.pointOf(spot));
    onSpot(spot);
  }

  stopChoosing() {
    this.onSpot = null;
    this.prompt.hidden = true;
    this.view.canvas.classList.remove("choosing");
    setTimeout(() => this.onSpot || this.view.map.doubleClickZoom.enable(), DOUBLE_TAP_MS);
  }

  key(event) {
    const isAtCrosshair = this.onSpot && event.target === this.crosshair.getElement();
    if (event.key === "Escape" && (this.onSpot || !this.card.hidden)) this.close({ refocus: true });
    else if (isAtCrosshair && event.key in STEPS) this.nudge(L.point(STEPS[event.key]).multiplyBy(event.shiftKey ? 2 : 16));
    else if (isAtCrosshair && ["Enter", " "].includes(event.key)) this.takeSpot(this.crosshair.getLatLng());
    else if (event.key === "Enter" && !event.isComposing && event.target.matches("[type=search]")) this.card.querySelector(".pin-choices button")?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  nudge(pixels) {
    const { map } = this.view;
    const point = map.containerPointToLatLng(map.latLngToContainerPoint(this.crosshair.getLatLng()).add(pixels));
    this.crosshair.setLatLng(this.view.pointOf(this.view.spotOf(point)));
    map.panInside(this.crosshair.getLatLng(), { padding: [30, 30], animate: false });
  }

  open(pin) {
    this.stopChoosing();
    this.crosshair.remove();
    this.pin = pin;
    this.showCard(pin.row.dataset.card, {});
  }

  async showCard(url, values) {
    const asking = ++this.asking;
    const answer = await fetch(`${url}?${new URLSearchParams(values)}`).catch(() => null);
    const html = answer?.ok && (await answer.text());
    if (asking !== this.asking) return;
    if (!html) {
      this.close();
      toast(answer ? "That is no longer there, or you are signed out." : "The table did not answer. Try again.", "error");
      return;
    }
    this.card.innerHTML = html;
    htmx.process(this.card);
    this.card.hidden = false;
    this.card.scrollIntoView({ block: "nearest" });
    this.card.querySelector("[data-first], [type=search]").focus({ preventScroll: true });
  }

  close({ refocus = false } = {}) {
    this.asking += 1;
    if (refocus) (this.view.markers.selected?.element ?? this.view.canvas).focus({ preventScroll: true });
    this.stopChoosing();
    this.crosshair.remove();
    this.pin = null;
    this.card.hidden = true;
    this.card.replaceChildren();
  }
}
