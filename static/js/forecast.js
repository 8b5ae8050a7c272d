// Each batch of fights asks for the next, so one that is lost has to be asked for again.
const RETRY_MS = 2000;

let timer;

function stalled({ retries }) {
  const form = document.querySelector("form.runs");
  if (!form) return;
  document.getElementById("forecast-waits").hidden = !retries;
  document.getElementById("forecast-resume").hidden = retries;
  clearTimeout(timer);
  if (retries) timer = setTimeout(() => form.isConnected && htmx.trigger(form, "submit"), RETRY_MS);
}

const isABatch = (ctx) => ctx?.sourceElement?.closest("form.runs");

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (isABatch(ctx)) stalled({ retries: true });
});

// A proxy answers 502 to 504 while the server is away. Any other refusal would only come again.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { status } = ctx.response;
  if (isABatch(ctx) && status >= 400) stalled({ retries: [502, 503, 504].includes(status) });
});
