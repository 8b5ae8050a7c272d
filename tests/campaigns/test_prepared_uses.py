"""Every prepared query serves a tap during play, and gives what the plain ORM gives."""

import gc
from collections import defaultdict

import pytest
from django.db import models

from accounts.models import User
from archives import character_transfer
from campaigns import actions as campaigns
from campaigns.access import StreamAccess
from campaigns.database.prepared import PreparedQuery, prepared
from campaigns.models import Seat
from encounters.sixten.models import Consequence
from notes.actions import set_about
from notes.links import LinkIndex
from play.sixten.models import SkillRoll
from rules.clock import START
from scenes.actions import pictures
from scenes.models import Scene
from tests.abilities.cast import give
from tests.loot import cast as loot


def whole(row):
    """A row with all that was loaded along with it."""
    if not isinstance(row, models.Model):
        return row
    values = {name: value for name, value in vars(row).items() if name != "_state"}
    return type(row), values, {name: whole(each) for name, each in row._state.fields_cache.items()}


def with_other_numbers(arguments):
    yield arguments
    for place, argument in enumerate(arguments):
        if type(argument) is int:
            for other in (0, argument - 1, argument + 1):
                yield (*arguments[:place], other, *arguments[place + 1 :])


class Watcher:
    """Runs each call of a prepared query through the plain ORM too."""

    def __init__(self, table, monkeypatch):
        self.table = table
        self.monkeypatch = monkeypatch
        self.rows_compared = defaultdict(int)

    def tap(self, person, name, *rows, **data):
        """A tap, and what the Play pages and the TV then load for their frames."""
        run = PreparedQuery.__call__

        def compared(query, *arguments):
            for asked in with_other_numbers(arguments):
                expected = [whole(row) for row in query.build(*asked)]
                assert [whole(row) for row in run(query, *asked)] == expected, query.build
                self.rows_compared[query] += len(expected)
            return run(query, *arguments)

        with self.monkeypatch.context() as patch:
            patch.setattr(PreparedQuery, "__call__", compared)
            person.does(name, *rows, **data)
            StreamAccess(self.table.campaign.pk, [])
            for panel in ("log", "add"):
                self.table.gm.reads("play", drawer=panel)
            self.table.ana.reads("play")
            self.table.screen.reads("screen")


def prepared_queries():
    found = (each for each in gc.get_objects() if type(each) is PreparedQuery)
    return [each for each in found if not each.build.__module__.startswith("tests.")]


@pytest.mark.django_db(transaction=True)  # as a page's snapshot cannot lock a row
def test_each_use_is_on_the_path_of_a_tap_and_agrees_with_the_orm(table, monkeypatch):
    gm, ana = table.gm, table.ana
    ash, bree = table.pc("Ash", ana, can="education:medicine"), table.pc("Bree", table.ben)
    varr = give(table, table.gmc("Varr", hp=3), "Sneers (round start)")
    scene = table.scene("The ford", varr)
    gm.does("pin", table.appearance(scene, varr), profile="the_hulk")
    gm.does("mask", table.appearance(scene, varr), alias="A beggar")
    set_about(LinkIndex(gm.seat), "scene", scene.pk, "[[Varr]] waits at [[The ford]].")
    pictures.add(gm.seat, Scene.objects.get(), [b"a picture"])
    character_transfer.apply(ana.seat, character_transfer.export_character(ana.seat, ash))
    campaigns.claim_seat(table.ben.seat, User.objects.create(username="newcomer"))
    gm.does("rename_session", scene.session, title="The toll")
    gm.does("set_scene_place", scene, place=table.note("The river", kind="place"))
    gm.does("add_ship", name="The Gull")
    gm.does("note_or_whisper", mode="whisper", to=ana.seat, text="Look behind you.")
    gm.does("mark_absent", table.pc("Cato"), on="on")
    loot.give(table, loot.prepare(table, scene, "A lantern"), to=ash)

    watcher = Watcher(table, monkeypatch)
    watcher.tap(gm, "start_scene", scene)
    writ = table.note("The writ", kind="handout")
    gm.does("tie_scene", writ, scene=scene)
    gm.does("send_read_aloud", scene, on="on")
    gm.does("show", kind="note", which=writ)
    watcher.tap(ana, "roll_task", ash, "first_aid", target=bree, faces="2 / 3")
    watcher.tap(ana, "use_check", SkillRoll.objects.get())
    watcher.tap(gm, "pull", table.appearance(scene, varr), stat="action", place=0)
    watcher.tap(gm, "pass_night", now=START)
    watcher.tap(ana, "roll_task", ash, "notice", faces="2 / 3")
    watcher.tap(ana, "roll_task", ash, "forage", faces="2 / 3")
    watcher.tap(ana, "use_check", SkillRoll.objects.latest("pk"))
    watcher.tap(gm, "start_encounter", scene)
    watcher.tap(table.ben, "roll_task", bree, "notice")
    watcher.tap(ana, "roll", table.round, ash)
    watcher.tap(gm, "undo", table.last_entry)
    consequence = Consequence.objects.create(winner=ash, victim=varr, threshold="hp")
    watcher.tap(ana, "roll", table.round, ash)
    watcher.tap(gm, "settle_consequence", consequence, sentence="other", story="Bound")
    gm.does("end_encounter", table.round.encounter)
    watcher.tap(gm, "end_session", scene.session, xp=0)

    queries = prepared_queries()
    assert len(queries) > 25
    assert [each.build for each in queries if not watcher.rows_compared[each]] == []


@pytest.mark.parametrize("branches", [bool, lambda pk: pk > 0, lambda pk: max(pk, 1)])
def test_a_query_that_branches_on_a_number_is_refused(db, branches):
    @prepared
    def seats(pk):
        return Seat.objects.filter(pk=pk, role="gm" if branches(pk) else "player")

    with pytest.raises(TypeError, match="must not branch"):
        seats(1)
