// A page of a campaign that has no stream empties, too, once its sign-in has ended.
const CHECK_MS = 5000;
const address = document.querySelector("[data-check-at]").dataset.checkAt;

function leaveIfSignedOut(answer) {
  if (answer?.headers.has("Signed-Out")) location.replace(location.href.split("#")[0]);
}

async function check() {
  if (!document.hidden) leaveIfSignedOut(await fetch(address, { method: "HEAD", redirect: "manual" }).catch(() => null));
}

setInterval(check, CHECK_MS);
document.addEventListener("visibilitychange", check);
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => leaveIfSignedOut(ctx.response));
