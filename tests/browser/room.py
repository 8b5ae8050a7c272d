"""A GM's laptop, phones and a TV, each in a browser context of its own."""

import os
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.patience import TELL_OF_HELD_TAPS

LAPTOP, PHONE, TV = (1440, 900), (360, 740), (1920, 1080)
PATIENCE_MS = 1000 * int(os.environ.get("COUNTUP_PATIENCE", 20))

SAMPLE = "Add the sample campaign"
HAS_ROLLED = "try { localStorage.countupHasRolled = true } catch {}"  # about:blank has no storage
COUNT_TAPS = "taps = 0; addEventListener('pointerdown', () => taps++, true)"


def button(page, name, exact=False):
    return page.get_by_role("button", name=name, exact=exact)


def tap(page, name):
    button(page, name, exact=True).click()


def go(page, section):
    navigation = page.get_by_role("navigation", name="Campaign")
    link = navigation.get_by_role("link", name=section, include_hidden=True)
    link.wait_for(state="attached")
    if not link.is_visible():
        navigation.get_by_text("More", exact=True).click()
    link.click()
    expect(page.locator("#live[data-connected]")).to_be_visible()


def unfold(page, summary):
    handle = page.locator("summary", has_text=summary)
    if handle.locator("..").get_attribute("open") is None:
        handle.click()


def member(page, name):
    """A row or a card on the GM's page or the TV, or in a phone's fold of everyone's health."""
    heading = page.get_by_role("heading", name=name, exact=True, include_hidden=True)
    return page.locator("[id^=member-], [id^=present-]").filter(has=heading)


def hp(page, name):
    """The number, on any screen. In a scene the TV adds "HP" to it, and shows only a loss."""
    figures = (
        ".fighter-figure.hp b",  # the GM, in a fight
        ".pc-health > p:first-child b",  # the GM, in a scene
        ".vitals:not([hidden]) .gauge.hp b",  # the TV, in a fight
        ".vista-loss.hp b",  # the TV, in a scene
        "[data-from]:not([hidden]) .of-hp b",  # a phone, in a fight
    )
    own = page.locator("#own-tracks", has_text=f"{name}:").locator(".here-track.hp b")
    return member(page, name).locator(", ".join(figures)).or_(own)


def expect_hp(page, name, left):
    expect(hp(page, name)).to_have_text(re.compile(rf"^{left}( HP)?$"))


def select(gm, name):
    """Opens someone's controls, to act for them: in a fight's middle, or in a scene's drawer."""
    member(gm, name).get_by_role("link", name=name, exact=True).click()
    panel = gm.locator(".fighter-panel, #drawer").and_(gm.get_by_label(name, exact=True))
    expect(panel).to_be_visible()
    return panel


def open_drawer(gm, link):
    gm.get_by_role("link", name=link, exact=True).click()
    drawer = gm.locator("#drawer")
    expect(drawer).to_be_focused()
    return drawer


def close_drawer(gm):
    gm.locator("#drawer-close").click()
    expect(gm.locator("#drawer")).to_have_count(0)


def open_session_menu(gm):
    unfold(gm, "Game session")
    return gm.locator("#session-menu")


def start_count(gm):
    """Rolls for those who are still choosing."""
    button(gm, re.compile("^(Roll for those waiting|Start the count)$")).click()
    expect(gm.locator("#next-beat, [id^=next-round-]")).to_be_visible()


def next_beat(gm, dice=None):
    """With `dice`, such as "4/6", waits until those are next."""
    if dice:
        expect(gm.locator("#count-on [name=beat]")).to_have_value(dice)
    gm.locator("#next-beat").click()


def play_out(gm, asking=True):
    """Without `asking`, only a collision or the end of a side stops the round."""
    gm.get_by_role("switch", name="Don’t ask").set_checked(not asking)
    tap(gm, "Play out the round")


def pick_roll(phone, task):
    """From the whole menu of a scene, since the likely four change."""
    unfold(phone, "More rolls")
    link = phone.locator("#all-rolls").get_by_role(
        "link", name=task, exact=True, include_hidden=True
    )
    if not link.is_visible():
        unfold(phone, "What you are not trained in")
    link.click()


def key_in(page, d6s, d10s):
    if page.locator(".keypad[id^=real]").get_attribute("open") is None:
        page.get_by_text("I rolled real dice").click()
    for die, faces in (("d6", d6s), ("d10", d10s)):
        for face in faces:
            tap(page, f"{die} showing {face}")
    tap(page, "Use these dice")
    expect(page.locator(".tray")).to_be_visible()


def watch_beats(page):
    """A beat is on screen only briefly, so the TV or phone notes each in `beats` as it shows it.

    What it notes is the whole sentence, with the number that the headline leaves to the burst.
    """
    page.evaluate(
        """beats = new Set();
        document.addEventListener("live:painted", () => {
          const beat = document.querySelector("#banner [data-at]:not([hidden])");
          if (beat) beats.add(beat.dataset.says);
        })"""
    )


def overhear(*pages):
    """Gives a function that returns these pages, and every frame that has reached them since."""
    for page in pages:
        page.evaluate(
            """heard = document.documentElement.outerHTML;
            document.addEventListener("live:coming", ({ detail }) => (heard += detail.html))"""
        )
    return lambda: "".join(page.evaluate("heard") for page in pages)


@contextmanager
def held_back(page, address):
    """The request that the block brings about waits. Gives a function that lets it go."""
    routes = []
    page.route(address, lambda route: routes.append(route), times=1)
    with page.expect_request(address):
        yield lambda: routes[0].continue_()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


class Room:
    def __init__(self, browser, server, host_cookies=None):
        """With `host_cookies`, the server has that account, and the sample as campaign 1."""
        self.browser, self.server, self.contexts, self.faults = browser, server, [], []
        self.has_sample = bool(host_cookies)
        if host_cookies:
            url = server.url("/", "table.test")
            cookies = [{"name": name, "value": it, "url": url} for name, it in host_cookies.items()]
            self.gm = self.device(LAPTOP, "/", cookies=cookies)
            return
        self.gm = self.device(LAPTOP, server.first_run)
        self.gm.get_by_label("Your name").fill("GM")
        self.gm.get_by_label("Username").fill("host")
        self.gm.get_by_label("Password").fill("salt-road-9")
        tap(self.gm, "Create account")

    def device(
        self,
        size,
        path,
        host="table.test",
        scheme="light",
        older=None,
        via=None,
        cookies=(),
        is_new=False,
        zone=None,
    ):
        """`older` takes features out of the browser, and `via` is a tunnel to the server.

        Only a browser that `is_new` gets the cards of a first roll.
        """
        context = self.browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=size == PHONE,
            color_scheme=scheme,
            timezone_id=zone,
        )
        context.add_cookies(list(cookies))
        context.add_init_script(COUNT_TAPS)
        context.add_init_script(TELL_OF_HELD_TAPS)
        if not is_new:
            context.add_init_script(HAS_ROLLED)
        if older:
            older(context)
        self.contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line))
        page.goto((via or self.server).url(path, host))
        return page

    def same_person(self, page, size, path):
        """Closes a device, and opens a new one that has nothing of it but its cookies."""
        cookies = page.context.cookies()
        page.context.close()
        return self.device(size, path, cookies=cookies)

    def open_table(self, name=None, sample=SAMPLE):
        """Starts a new campaign, or else the sample, and leaves the GM on its Table page."""
        if self.has_sample and not name and sample == SAMPLE:
            self.gm.goto(self.server.url("/c/1/table/", "table.test"))
            expect(self.gm.locator("#live[data-connected]")).to_be_visible()
        else:
            if name:
                self.gm.get_by_label("Campaign name").fill(name)
            tap(self.gm, "Create campaign" if name else sample)
            go(self.gm, "Table")
        self.invitation = urlsplit(self.gm.locator("#invitation").inner_text()).path

    def phone(self, player, plays=None, **options):
        phone = self.device(PHONE, self.invitation, **options)
        phone.get_by_label("Your name").fill(player)
        tap(phone, "Take a seat")
        if plays:
            expect(phone.locator("#live[data-connected]")).to_be_visible()  # its scripts have run
            tap(phone, f"Play {plays}")
            expect(phone.locator("#player-scene")).to_be_visible()
        return phone

    def tv(self, size=TV, **options):
        tv = self.device(size, "/tv", **options)
        self.gm.get_by_label("The TV’s code").fill(tv.locator(".code").inner_text())
        tap(self.gm, "Pair the TV")
        expect(tv.locator("#live[data-connected]")).to_be_visible()
        return tv

    def close(self):
        for context in self.contexts:
            context.close()
