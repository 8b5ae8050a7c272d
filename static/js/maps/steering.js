// While this map is on the TV, the TV follows the GM's view of it, and a tap on it pings.
import { csrfToken } from "../csrf.js";
import { toast } from "../toasts.js";

const PAUSE_MS = 250; // between two views that are sent
const PING_MS = 1500;

export class Steering {
  constructor(view) {
    this.view = view;
    this.wasOff = !this.bar;
    view.map.on("move", () => this.send());
    // Before the editor hears of it, since the tap may be choosing a spot or closing a card.
    view.map.on("preclick", () => (this.isEditing = Boolean(view.editor.onSpot) || !view.editor.card.hidden));
    view.map.on("click", ({ latlng }) => this.isEditing || this.ping(latlng));
    view.on(view.root, "change", ({ target }) => this.bar?.contains(target) && this.send());
    view.on(view.root, "click", ({ target }) => target.closest("[data-does=ping]") && this.ping(view.map.getCenter()));
  }

  get bar() {
    return this.view.part("steering");
  }

  get isFollowed() {
    return Boolean(this.bar?.querySelector("input").checked);
  }

  post(url, values) {
    const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams(values) };
    return fetch(url, options).then((answer) => answer.ok, () => false);
  }

  // A map that is put on the TV starts as the GM has it. Merely opening its page moves nothing.
  follow() {
    if (this.bar && this.wasOff) this.send();
    this.wasOff = !this.bar;
  }

  // One at a time, so that they arrive in order, and the last is always sent.
  async send() {
    this.isBehind = true;
    if (this.isSending) return;
    this.isSending = true;
    while (this.isBehind && this.isFollowed && !this.view.listening.signal.aborted) {
      this.isBehind = false;
      const bounds = this.view.map.getBounds();
      const { x: left, y: top } = this.view.spotOf(bounds.getNorthWest());
      const { x: right, y: bottom } = this.view.spotOf(bounds.getSouthEast());
      if (right > left && bottom > top) await this.post(this.bar.dataset.view, { left, top, right, bottom });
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
