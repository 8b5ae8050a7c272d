// Brings popups to a player's page that does not follow the game, such as an editor.
import { follow } from "./connection.js";
import { reportSeen } from "./popups.js";

const holder = document.getElementById("waiting");

async function queueFrame(html) {
  const frame = new DOMParser().parseFromString(html, "text/html");
  const popups = frame.getElementById("popups");
  document.getElementById("world-dot").hidden = !frame.getElementById("role").dataset.unread;
  if (!popups) holder.replaceChildren();
  else await htmx.swap({ text: popups.outerHTML, target: holder, sourceElement: holder, swap: "innerMorph settle:0" });
  document.dispatchEvent(new Event("popups:frame"));
  reportSeen();
}

follow({
  address: holder.dataset.address,
  queueFrame,
  markConnected: (isConnected) => holder.toggleAttribute("data-connected", isConnected),
  leave: () => holder.replaceChildren(),
});
