"""The one cast of the tests: a GM, two players, a shared screen and a stranger."""

import html
import re
from types import SimpleNamespace

from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.sign_ins import note_the_day
from campaigns import actions as campaigns
from campaigns.access import SCREEN_SEAT
from campaigns.history import log, viewpoint
from campaigns.models import Pairing, Seat
from characters import actions as characters
from characters.models import Character
from encounters.sixten.actions.setup import start_encounter
from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore
from notes.models import Note
from scenes.actions import casting, planning, playing
from scenes.models import Appearance
from tests.rules.fighters import sheet


def text_of(response):
    markup = re.sub(r"<[^>]+>", " ", response.content.decode())
    return " ".join(html.unescape(markup).split())


class Person:
    """A browser. Rows given as arguments stand for their ids."""

    def __init__(self, campaign, user=None):
        self.campaign, self.client = campaign, Client()
        if user:
            self.client.force_login(user)
        self.seat = Seat.objects.filter(campaign=campaign, user=user).first() if user else None

    def url(self, name, *rows):
        return reverse(name, args=[self.campaign.pk, *(getattr(row, "pk", row) for row in rows)])

    def get(self, name, *rows, **query):
        return self.client.get(self.url(name, *rows), query)

    def reads(self, name, *rows, **query):
        response = self.get(name, *rows, **query)
        assert response.status_code == 200
        return text_of(response)

    def post(self, name, /, *rows, **data):
        data = {key: getattr(value, "pk", value) for key, value in data.items()}
        return self.client.post(self.url(name, *rows), data, headers={"HX-Request": "true"})

    def form(self, name, *rows):
        """What an editor's page would send if nothing were typed."""
        form = self.get(name, *rows).context["form"]
        values = {field.name: "" if field.value() is None else field.value() for field in form}
        shown = [name for name, field in form.fields.items() if field.show_hidden_initial]
        return values | {f"initial-{name}": values[name] for name in shown}

    def saves(self, name, /, *rows, **data):
        response = self.post(name, *rows, **self.form(name, *rows) | data)
        assert response.status_code == 302, text_of(response)

    def does(self, name, /, *rows, **data):
        response = self.post(name, *rows, **data)
        assert response.status_code in (200, 204), response.content.decode()
        return response

    def is_refused(self, name, /, *rows, **data):
        response = self.post(name, *rows, **data)
        assert response.status_code in (409, 422), response.content.decode()
        return response.json()["message"] if b"<" not in response.content[:1] else text_of(response)


class Table:
    def __init__(self):
        user = User.objects.create_user("gm", password="salt-road-9", name="GM", is_gm=True)
        self.campaign = campaigns.create_campaign(user, "The test").campaign
        self.gm = Person(self.campaign, user)
        self.ana, self.ben = self.player("Ana"), self.player("Ben")
        self.stranger = Person(self.campaign, User.objects.create(username="other", is_gm=True))
        self.screen = self._paired_screen()

    def _paired_screen(self):
        """As the TV's pages would leave it. Those pages would add half to the table's cost."""
        campaigns.pair_screen(self.gm.seat, campaigns.new_pairing().code)
        screen, pairing = Person(self.campaign), Pairing.objects.latest("pk")
        visit = SimpleNamespace(session=screen.client.session)
        visit.session[SCREEN_SEAT] = pairing.seat_id
        note_the_day(visit)
        visit.session.save()
        pairing.delete()
        return screen

    def player(self, name):
        user = User.objects.create(username=name, name=name)
        campaigns.join(self.campaign, user, name)
        return Person(self.campaign, user)

    def note(self, title, text="", by=None, audience=None, **more):
        person = by or self.gm
        assert person.post("new_note", title=title, text=text, **more).status_code == 302
        note = Note.objects.latest("pk")
        if audience:
            person.does("share_note", note, audience=audience)
        return note

    def pc(self, name, player=None, **spec):
        return characters.create((player or self.gm).seat, name, sheet(**spec))

    def gmc(self, name, **spec):
        return characters.create(self.gm.seat, name, sheet(**{"deed": 1, **spec}))

    def scene(self, title, *gmcs, start=False):
        scene = planning.add_scene(self.gm.seat, title)
        for gmc in gmcs:
            casting.add_to_cast(self.gm.seat, scene, gmc)
        if start:
            playing.start_scene(self.gm.seat, scene)
        return scene

    def battle(self, **profiles):
        """Starts a scene with every PC and the named GMCs on these profiles, and a Battle in it."""
        gmcs = [Character.objects.get(name=name) for name in profiles]
        scene = self.scene("The fight", *gmcs)
        for gmc in gmcs:
            self.gm.does("pin", self.appearance(scene, gmc), profile=profiles[gmc.name])
        playing.start_scene(self.gm.seat, scene)
        return start_encounter(self.gm.seat, scene)

    @property
    def round(self):
        return Round.current(self.campaign).get()

    def play(self, person, pc, faces, sets=None):
        """Her whole turn, with real dice."""
        person.does("real_dice", self.round, pc, faces=faces)
        if sets is not None:
            person.does("take_sets", self.round, pc, sets=sets)
        person.does("lock", self.round, pc)

    def resolve(self):
        beat = RoundStore(self.round).fight.next_beat[0].set
        self.gm.does("count_on", self.round, beat=beat, to_the_end="on")

    def appearance(self, scene, character):
        return Appearance.objects.get(scene=scene, character=character)

    def sheet(self, character):
        return Character.everything.get(pk=character.pk).sheet

    def hp(self, character):
        return self.sheet(character).hp.now

    @property
    def last_entry(self):
        return self.campaign.entries.filter(undoable=True, undone=None).latest("pk")

    def log(self, for_gm=True):
        self.campaign.memo.clear()
        lines = log.filtered_lines(
            viewpoint.Viewpoint(self.campaign, for_gm), log.LogFilter(), 500
        )[0]
        return [text for line in lines for text in (line.words.text, *line.words.details)]
