"""Today's Chromium with features taken out, to stand in for an older browser."""

import re

WITHOUT_IN_2020 = """
const supports = CSS.supports;
CSS.supports = (...asked) => !/aspect-ratio/.test(asked[0]) && supports(...asked);
for (const name of ["fetch", "EventSource", "AbortController"]) delete window[name];
"""

WITHOUT_IN_SAFARI_15 = """
const UNKNOWN = /:has\\(|:focus-visible/;
const supports = CSS.supports;
CSS.supports = (...asked) => !UNKNOWN.test(asked[0]) && supports(...asked);
for (const { prototype } of [Document, Element]) {
  for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
    const usual = prototype[name];
    if (!usual) continue;
    prototype[name] = function (selector) {
      if (UNKNOWN.test(selector)) throw new DOMException(selector, "SyntaxError");
      return usual.call(this, selector);
    };
  }
}
for (const name of ["open", "show", "showModal", "close"]) delete HTMLDialogElement.prototype[name];
for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
delete window.HTMLDialogElement;
delete window.structuredClone;
delete Object.hasOwn;
delete Document.parseHTMLUnsafe;
delete Element.prototype.moveBefore;
delete Element.prototype.ariaLabel;
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete AbortSignal.prototype.reason;
const abort = AbortController.prototype.abort;
AbortController.prototype.abort = function () { abort.call(this); };
performance.getEntriesByType = () => [];
"""


def _rewrite(context, files, change):
    def answer(route):
        # Only the browser knows that table.test is this machine.
        url = re.sub(r"//[\w.-]+", "//127.0.0.1", route.request.url, count=1)
        # As a browser does, it asks again if the server has just closed an idle connection.
        response = route.fetch(url=url, max_retries=2)
        route.fulfill(content_type=response.headers["content-type"], body=change(response.text()))

    context.route(files, answer)


def old_tv(context):
    """It runs neither modules nor htmx."""
    context.add_init_script(f"{{{WITHOUT_IN_2020}}}")
    context.route(re.compile(r"/static/(?!.*/es5/).*\.js$"), lambda route: route.abort())


def safari_15(context):
    """In its styles, what it does not know is misspelt, so that Chromium drops it too."""
    context.add_init_script(f"{{{WITHOUT_IN_SAFARI_15}}}")
    unknown = re.compile(r"(:has|:focus-visible|dvh|color-mix|accent-color)\b")
    _rewrite(context, "**/static/**/*.css", lambda css: unknown.sub(r"\1-unknown", css))
