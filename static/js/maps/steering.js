// While this map is on the TV, the TV follows the GM's view of it, and a tap on it pings.
import { csrfToken } from "../csrf.js";
import { toast } from "../toasts.js";

const PAUSE_MS = 250; // between two views that are sent
const PING_MS = 1500;

export class Steering {
  constructor(view) {
    this.view = view;
    this.wasOff = !this.bar;
    if (this.bar) this.bar.querySelector("input").checked = sessionStorage.countupTvFollows !== "false" && !this.opensOnASecret;
    // Only the GM's own hand steers. A link or a list may centre the map on a secret pin.
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      view.on(view.root, type, ({ target }) => (this.isInHand = view.part("frame").contains(target)), { capture: true, passive: true });
    }
    view.on(window, "hashchange", () => (this.isInHand = false), { capture: true });
    view.map.on("move", () => {
      this.isOwnView = this.isInHand;
      if (this.isOwnView) this.send();
    });
    // Before the editor hears of it, since the tap may be choosing a spot or closing a card.
    view.map.on("preclick", () => (this.isEditing = Boolean(view.editor.onSpot) || !view.editor.card.hidden));
    view.map.on("click", ({ latlng }) => this.isEditing || this.ping(latlng));
    view.on(view.root, "change", ({ target }) => {
      if (!this.bar?.contains(target)) return;
      sessionStorage.countupTvFollows = target.checked;
      this.send();
    });
    view.on(view.root, "click", ({ target }) => target.closest("[data-does=ping]") && this.ping(view.map.getCenter()));
  }

  get bar() {
    return this.view.part("steering");
  }

  // Zooming in from there would point the TV at it.
  get opensOnASecret() {
    const key = this.view.root.closest("[data-at-pin]")?.dataset.atPin;
    return Boolean(key && this.view.root.querySelector(`[data-pin="${key}"]:is(.is-secret, .is-unseen)`));
  }

  get isFollowed() {
    return Boolean(this.bar?.querySelector("input").checked);
  }

  post(url, values) {
    const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams(values) };
    return fetch(url, options).then((answer) => answer.ok, () => false);
  }

  // A map that is put on the TV starts as the GM has set it.
  follow() {
    if (this.bar && this.wasOff) delete sessionStorage.countupTvFollows;
    if (this.bar && this.wasOff && this.isOwnView) this.send();
    this.wasOff = !this.bar;
  }

  // One at a time, so that they arrive in order, and the last is always sent.
  async send() {
    const bounds = this.view.map.getBounds();
    const { x: left, y: top } = this.view.spotOf(bounds.getNorthWest());
    const { x: right, y: bottom } = this.view.spotOf(bounds.getSouthEast());
    if (right <= left || bottom <= top || !this.isFollowed) return;
    this.unsent = { left, top, right, bottom };
    if (this.isSending) return;
    this.isSending = true;
    while (this.unsent && this.bar) {
      const edges = this.unsent;
      this.unsent = null;
      await this.post(this.bar.dataset.view, edges);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    this.isSending = false;
  }

  async ping(point) {
    if (!this.isFollowed) return;
    const icon = L.divIcon({ className: "map-ping", iconSize: [44, 44] });
    const ring = L.marker(point, { icon, interactive: false, keyboard: false }).addTo(this.view.map);
    setTimeout(() => ring.remove(), PING_MS);
    if (!(await this.post(this.bar.dataset.ping, this.view.spotOf(point)))) toast("That ping did not reach the TV.", "error");
  }
}
