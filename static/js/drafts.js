// A draft is kept in this browser until the server has taken it. draft_form.js keeps them.
export const SENT = "countup draft sent";

// A form was saved if sending it led, by a redirect, straight to this page of the campaign.
const sent = JSON.parse(sessionStorage.getItem(SENT));
const redirected = (performance.getEntriesByType("navigation")[0] ?? performance.navigation).redirectCount > 0;
sessionStorage.removeItem(SENT);
if (redirected && sent?.from === document.referrer) localStorage.removeItem(sent.key);
