"""Every page in each of its states, as HTML that a browser can be shown with no server."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from accounts.models import AccountLink, User
from archives.importing import import_campaign
from campaigns.actions import create_campaign
from campaigns.database import condition
from campaigns.models import Campaign, Game, Seat
from characters.models import Character
from notes.models import Note
from play.sixten.models import SkillRoll
from scenes.models import Scene
from tests.archives.trips import exported
from tests.growth.tour_requests import send
from tests.growth.tours import TOURS
from tests.step.table import StepTable
from tests.table import Person, Table
from tests.test_site import routes

LONG = " Пётр-Wolfeschlegelsteinhausenbergerdorff 李明 عائشة"
TOASTS = '<div id="toasts" role="status">'
NAMES = {Campaign: "name", Seat: "name", Character: "name", Scene: "title", Note: "title"}


@dataclass(frozen=True)
class Page:
    name: str
    path: str
    html: str

    @property
    def subject(self):
        """Its route, or what else it shows, in whatever game and state and for whoever."""
        words = self.name.split("-")[1:]
        return next(word for word in words if word not in ("empty", *Game))

    @cached_property
    def kinds(self):
        """Each kind of element that it has. An empty page is audited apart from a full one."""
        name = self.name.partition("-")[2]
        route = re.sub(r"\d+", "", self.path) if "/c/" in self.path else name
        where = route, name.startswith("empty")
        tags = re.findall(r'<(\w+)(?:[^>]*?\sclass="([^"]*)")?', self.html)
        return {(where, tag, word) for tag, words in tags for word in words.split() or [""]}


class Album:
    """It keeps a page only if that has a kind of element that its route has not shown before."""

    def __init__(self):
        self.pages, self.templates, self._seen = [], set(), set()

    def keep(self, name, path, html):
        page = Page(f"{len(self.pages):03}-{name}", path, html)
        if not page.kinds <= self._seen:
            self._seen |= page.kinds
            self.pages.append(page)

    def drop_repeats(self):
        """A page goes if fuller ones of its subject and route have every kind that it has."""
        for subject in {page.subject for page in self.pages}:
            spare = [page for page in self.pages if page.subject == subject]
            missing = set().union(*(page.kinds for page in spare))
            while missing:
                fullest = max(spare, key=lambda page: len(page.kinds & missing))
                missing -= fullest.kinds
                spare.remove(fullest)
            self.pages = [page for page in self.pages if page not in spare]

    def add(self, name, response, is_following=False):
        if response.streaming and "html" in response["Content-Type"]:
            self.templates |= {each.name for each in response.templates}
            self.keep(name, response.request["PATH_INFO"], response.getvalue().decode())
        elif not response.streaming and b"<html" in response.content[:200]:
            self.templates |= {each.name for each in response.templates}
            shown = name, response.request["PATH_INFO"], response.content.decode()
            self.keep(*shown)
            if not is_following:
                self.last = shown
        elif "html" in response.get("Content-Type", "") and response.templates:
            self.add_fragment(response)

    def add_fragment(self, response):
        """Such as a toast or a picker. It is audited in the page that was last asked for."""
        name, path, page = self.last
        self.templates |= {each.name for each in response.templates}
        fragment = response.content.decode()
        if fragment.lstrip().startswith("<option"):
            fragment = f'<select aria-label="Choices">{fragment}</select>'
        if 'class="toast' in fragment:
            self.keep(name, path, page.replace(TOASTS, TOASTS + fragment))
        else:
            self.keep(name, path, page.replace("</main>", f"{fragment}</main>"))

    def add_dialog(self, name, page, response):
        assert response.status_code == 409, response.content
        self.templates |= {each.name for each in response.templates}
        opened = f'<dialog data-shown aria-labelledby="dialog-title">{response.content.decode()}'
        html = re.sub("<dialog id=.dialog[^>]*>", lambda _: opened, page.content.decode())
        self.keep(name, page.request["PATH_INFO"], html)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def long_names():
    with undone():
        for model, field in NAMES.items():
            named = model.objects.exclude(**{field: ""})
            named.update(**{field: Concat(field, Value(LONG))})
        yield


def _who(person):
    return person.seat.role if person.seat else "guest"


def tour(album, game):
    """Each page on the way, and what the table sees after each action."""
    followers = {}
    for request in TOURS[game](0.25):
        if request.method == "GET":
            with long_names():
                album.add(f"{game}-{request.route}-{_who(request.person)}", send(request))
            if request.route in ("play", "screen"):
                followers[request.route, _who(request.person)] = request.person
            continue
        album.add(f"{game}-{request.route}", send(request))
        with long_names():
            for (route, who), person in followers.items():
                if (response := person.get(route)).status_code == 200:
                    album.add(f"{game}-{route}-{who}", response, is_following=True)


def empty(album, game):
    user = User.objects.create(username="new", name="New GM", is_gm=True)
    album.add("empty-home", Person(None, user).client.get("/"))
    campaign = create_campaign(user, "A new campaign", game).campaign
    gm, player = Person(campaign, user), Person(campaign)
    player.client.post(reverse("join", args=[campaign.invitation]), {"name": "Ana"})
    for route in sorted({route for route, rows in routes(game=game) if not rows}):
        for who, person in [
            ("gm", gm),
            *[("player", player)] * (route in ("play", "characters", "notes")),
        ]:
            if (response := person.get(route)).status_code == 200:
                album.add(f"empty-{game}-{route}-{who}", response)


def outside(album):
    """Accounts, joining, the reference, and what goes wrong."""
    table, nobody = Table(), Client()
    host = Person(None, User.objects.create_superuser("host", password="salt-road-9")).client
    token, gm = table.campaign.invitation, table.gm.client
    visits = [(host, "account"), (gm, "account"), (table.ana.client, "account")]
    visits += [(gm, name) for name in ("change_password", "delete_account", "import_campaign")]
    visits += [(nobody, f"{game}{name}") for game in ("", "step_") for name in REFERENCE]
    for client, route in [*visits, (nobody, "sign_in"), (nobody, "tv")]:
        album.add(route, client.get(reverse(route), follow=True))
    album.add("sign_in", nobody.post(reverse("sign_in"), {"username": "gm", "password": "x"}))
    for link in (AccountLink.objects.create().token, "used"):
        album.add("welcome", nobody.get(reverse("welcome", args=[link])))
    offer = host.post(reverse("offer_reset", args=[table.gm.seat.user_id]))
    album.add("offer_reset", offer)
    album.add("reset_password", nobody.get(re.search(r"/reset/\d+/[\w-]+/", offer.text)[0]))
    claim = reverse("claim_seat", args=[token, table.ben.seat.pk])
    album.add("await_seat", nobody.post(claim, follow=True))
    album.add("claimed", table.gm.get("table"))
    with_passwords(album, table)
    damage = condition.Damage("page 9", condition.SoundBackup(Path("daily.sqlite3"), date.min))
    for name, value in (("damage", damage), ("backup_fault", "the disk is full")):
        with patch.object(condition, name, value):
            album.add(f"home-{name}", host.get(reverse("home")))
    copy = import_campaign(table.gm.seat.user, BytesIO(exported(table.campaign)), new_seat=True)
    with long_names():
        album.add("choose_seat", Person(copy, table.gm.seat.user).get("choose_seat"))
    album.add("tv-moving", table.screen.client.get("/tv/?move"))
    album.add("view_as", gm.get(f"/as/{table.ana.seat.pk}{table.gm.url('play')}"))
    album.add("404", nobody.get("/nowhere/"))
    album.add("signed_out", Client().get(table.gm.url("play")))
    album.add("403", table.ana.get("scenes"))
    for name in ("400", "403_csrf", "500", "refused"):
        album.templates.add(f"{name}.html")
        album.keep(
            name, "/", render_to_string(f"{name}.html", {"message": "Try again.", "back": "/"})
        )
    refusals(album, table)
    table.gm.does("delete_campaign")
    with long_names():
        album.add("home-put_away", gm.get(reverse("home")))
        album.add("erase_campaign", gm.get(reverse("erase_campaign", args=[table.gm.seat.pk])))


def with_passwords(album, table):
    """What a player who has one is offered, and what a founder who leaves is told."""
    user = table.ana.seat.user
    user.set_password("salt-road-9")
    user.save()
    table.ana = Person(table.campaign, user)
    link = AccountLink.objects.create().get_absolute_url()
    album.add("welcome-player", table.ana.client.get(link))
    claim = reverse("claim_seat", args=[table.campaign.invitation, table.ana.seat.pk])
    with long_names():
        album.add("claim_seat", Client().post(claim))
        table.pc("Keth", table.ana)
        album.add("delete_account-founder", table.gm.client.get(reverse("delete_account")))


REFERENCE = ("rules", "roller", "blank_sheet")


def refusals(album, table):
    gm, ash, varr = table.gm, table.pc("Ash"), table.gmc("Varr")
    scenes = [table.scene(title, varr) for title in "ABC"]
    for scene, profile in zip(scenes, ("the_hulk", "the_smooth", "the_hulk"), strict=True):
        gm.does("pin", table.appearance(scene, varr), profile=profile)
    album.add_dialog("deadlock", gm.get("scenes"), gm.post("delete_scene", scenes[1]))
    will = table.note("The will", "> [!secert]\n> It is forged.")
    album.add_dialog("shown", gm.get("note", will), gm.post("show", kind="note", which=will))
    gm.does("start_scene", scenes[0])
    album.add_dialog("elsewhere", gm.get("play"), gm.post("start_scene", scenes[1]))
    gm.does("adjust", ash, threshold="hp", amount=-1)
    wound = table.last_entry
    gm.does("adjust", ash, threshold="hp", amount=-1)
    album.add_dialog("blocked", gm.get("log"), gm.post("undo", wound))
    gm.does("roll_task", ash, "notice")
    check = SkillRoll.objects.get()
    gm.does("undo", table.last_entry)
    album.add("undone", gm.get("check", check))
    album.add("new_note-refused", gm.post("new_note", title="", text="[" * 21))


def declaring(album, dice):
    """A player's turn to declare, which the tour skips, and the GM's panel of a fighter."""
    table = StepTable(dice)
    ash, varr = table.pc("Ash", table.ana, weapons="Sword"), table.gmc("Varr", weapons="Club")
    table.combat(varr, reflexes=(2, 7), declaring="on")
    with long_names():
        album.add("step-play-player", table.ana.get("play"))
        album.add("step-play-gm", table.gm.get("play", **{"as": ash.pk}))


def album_of_all(dice):
    album = Album()
    with undone():
        outside(album)
    for game in Game:
        for fill in (empty, tour):
            dice.seed(610)
            with undone():
                fill(album, game)
    with undone():
        declaring(album, dice)
    album.drop_repeats()
    return album
