// Read each time: signing in from another tab changes it.
export function csrfToken() {
  return document.cookie.match(/countup_csrf=(\w+)/)?.[1] ?? "";
}
