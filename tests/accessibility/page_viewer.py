"""Shows a kept page in a browser, with its real styles and scripts."""

from urllib.parse import urlsplit

from django.contrib.staticfiles import finders

# The page has no server to follow.
NO_STREAM = "EventSource = class { addEventListener() {} close() {} }"


class PageViewer:
    def __init__(self, browser):
        self.tab = browser.new_page(reduced_motion="reduce")
        self.tab.add_init_script(NO_STREAM)
        self.tab.route("**/*", self._answer)

    def _answer(self, route):
        path = urlsplit(route.request.url).path
        if route.request.is_navigation_request():
            route.fulfill(body=self.page.html, content_type="text/html; charset=utf-8")
        elif path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        elif route.request.resource_type == "image":
            route.fulfill(path=finders.find("icon-512.png"))
        else:
            route.fulfill(status=204, headers={"Live-Stamp": "same"})

    def show(self, page):
        self.page = page
        self.tab.goto(f"http://table.test{page.path}")
        self.tab.evaluate("document.querySelector('dialog[data-shown]')?.showModal()")

    def unfold(self):
        self.tab.evaluate(
            "document.querySelectorAll('details:not(.rail-more)').forEach((it) => it.open = true)"
        )

    def become(self, size, scheme):
        self.tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.tab.emulate_media(color_scheme=scheme)

    def stretch(self):
        """Until the whole page shows, so that no bar lies over a part that could scroll clear."""
        height = self.tab.evaluate("document.documentElement.scrollHeight")
        self.tab.set_viewport_size(self.tab.viewport_size | {"height": height})
