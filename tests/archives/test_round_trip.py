"""Export, import, export gives the same campaign, whatever has been played."""

import json
import re
from io import BytesIO
from random import Random

import pytest
from django.apps import apps
from msgspec import inspect

from archives.importing import import_campaign
from archives.tables import TABLES
from campaigns import extensions, games
from campaigns.database.fields import StateField
from campaigns.models import Seat
from notes.models import Link
from scenes.models import Appearance
from tests.archives.trips import as_read, check_round_trip, exported, members, packed
from tests.encounters.test_any_evening import EVENINGS, Evening, play_evenings
from tests.step.table import StepTable
from tests.step.test_encounters import random_step
from tests.tally import Tally


class TravelledEvening(Evening):
    def thresholds_stay_in_range_and_every_screen_renders(self):
        """That is for the test of play itself."""

    def teardown(self):
        try:
            check_round_trip(self.table)
        finally:
            super().teardown()


@pytest.mark.usefixtures("db", "dice")
@pytest.mark.slow
def test_any_evening_of_system_6_10():
    play_evenings(TravelledEvening, steps=40)


@pytest.mark.parametrize("seed", range(EVENINGS // 2))
def test_any_step_combat(db, dice, seed):
    table, luck = StepTable(dice), Random(seed)
    ash = table.pc("Ash", table.ana, weapons="Sword; Bow", physique=8)
    gob = table.gmc("Gob", weapons="Axe", physique=8)
    scene = table.combat(gob, declaring="on")
    tally = Tally()
    for _ in range(luck.randint(20, 60)):
        entry, response = table.last_entry, random_step(table, luck, scene, gob)
        tally.count(response.resolver_match.url_name, went_through=table.last_entry != entry)
    assert tally.share_done >= 0.4, tally
    assert tally.done["act"] >= 1, tally
    table.gm.post("call_contest", kind="magic", who=[gob.pk], rival=ash)
    check_round_trip(table)


@pytest.mark.parametrize("game", games.installed)
def test_the_samples(table, game):
    table.campaign = games.installed[game].sample.add(table.gm.seat.user)
    check_round_trip(table)


def test_who_reads_what_and_rolls_under_way(table):
    ash, bree = table.pc("Ash", table.ana, can="education:medicine"), table.pc("Bree", table.ben)
    varr = table.gmc("Varr")
    table.scene("The ford", varr, start=True)
    table.gm.saves("edit_character", ash, hate_slots="Varr")
    assert table.sheet(ash).slots["hate"][0].character
    table.ana.does("jot", ash, text="Mine")
    table.note("Diary", "[[Varr]]", by=table.ana)
    lore = table.note("Lore", "[[Diary]] %%[[The ford]]%% [[Bree]]")
    table.gm.does("share_note", lore, audience="chosen", readers=[table.ben.seat.pk])
    table.gm.does("delete_note", table.note("Old"))
    table.gm.does("call", who=[ash.pk], task="notice", rival=varr, rival_task="notice")
    table.gm.does("lend_character", bree, player=table.ana.seat)
    table.gm.does("adjust", ash, threshold="hp", amount=-1)
    table.gm.does("correct", table.last_entry)
    copy = check_round_trip(table)
    seats = Seat.everything.filter(campaign=copy)
    assert [(seat.name, seat.user, bool(seat.deleted_at)) for seat in seats] == [
        ("GM", table.gm.seat.user, False),
        ("Ana", None, False),
        ("Ben", None, False),
        ("TV", None, True),
    ]
    assert copy.invitation != table.campaign.invitation


def test_every_model_of_a_campaign_has_its_table():
    ours = [
        m
        for m in apps.get_models(include_auto_created=True)
        if m._meta.app_label not in ("accounts", "auth", "contenttypes", "sessions")
    ]
    left = set(ours) - {table.model for table in TABLES.values()}
    assert {model.__name__ for model in left} == {
        *("Campaign", "Pairing", "SeatClaim"),
        *("VaultImport", "VaultChange"),  # for taking an import back, and so like undo data
        *("Token", "KeptAnswer", "Feed", "Webhook", "Delivery"),  # keys to this server, or another
    }


NUMBERS = """offer each left_over silver done total public_done public_total beats lulls news
    actions adrift after amount armor at attribute_cost attribute_points attributes
    before block bonus braces burden cancels capped catches coordination cost cruel_eye d10 d10s
    d6 d6s damage days dice die difficulty dodge doses entries eq eq_guard escape faces feet fire
    first_year gains gap grapples hate herbs histrionics holds hours hp hunts id inches lead
    limit load love margin meals memories minimum minutes missiles mistaken modifier more most
    most_actions mount move moved now number overdue pace parts passed place points pounds prices
    rating ratings recurs reeling reflexes rest rested rested_minutes rides round rounds serial
    session_xp shells size skep skep_guard skill_cap skill_cost skill_points skills slots small
    sprinted stats step steps summed surprise swum thrown thrown_on tiebreak toughness tracks
    verdict warded wind wounds xp yards"""


def test_every_stored_integer_is_marked_as_an_id_or_known_to_be_a_number():
    """An id that is not marked would name a row of another campaign after an import."""
    seen, unmarked = set(), set()

    def walk(kind):
        if isinstance(kind, inspect.StructType) and kind.cls not in seen:
            seen.add(kind.cls)
            unmarked.update(field.name for field in kind.fields if walk(field.type) == {"number"})
        inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        inner += [
            getattr(kind, name)
            for name in ("item_type", "key_type", "value_type")
            if hasattr(kind, name)
        ]
        own = {inspect.IntType: {"number"}, inspect.Metadata: {"id"}}.get(type(kind), set())
        return own.union(*map(walk, inner))

    stored = [
        f.kind for table in TABLES.values() for f in table.fields if isinstance(f, StateField)
    ]
    for kind in (*stored, *extensions.event_types.values()):
        walk(inspect.type_info(kind))
    assert unmarked == set(NUMBERS.split())


def test_an_older_archive_gets_its_mask_periods_and_its_links_spellings(table):
    table.pc("Ash", table.ana)
    prince, spy = table.gmc("Maldor"), table.gmc("Spy")
    court = table.scene("Court", start=True)
    table.gm.does("add_to_cast", court, character=prince)
    table.gm.does("add_to_cast", court, character=spy, hidden="on")
    table.gm.does("end_scene", court)
    alley, later = table.scene("Alley", start=True), table.scene("Later")
    table.gm.does("add_to_cast", alley, character=prince, alias="A beggar")
    table.gm.does("add_to_cast", alley, character=spy, alias="A monk")
    table.gm.does("add_to_cast", later, character=prince)
    table.gm.does("mask", table.appearance(later, prince), alias="")
    lore = table.note("Keth´s hall")
    table.note("N", "[[Keth´s hall]]", audience="everyone")
    table.gm.saves("edit_note", lore, title="The keep")
    Link.objects.update(name="keth s hall")
    files = members(exported(table.campaign))
    manifest = json.loads(files["campaign.json"])
    del manifest["minor"], manifest["rows"]["mask_period"]
    newer = rb'"(alias_is_own":\w+|spelling":"[^"]*"),'
    files = {name: re.sub(newer, b"", data) for name, data in files.items()}
    older = packed(files | {"campaign.json": json.dumps(manifest)})
    copy = import_campaign(table.gm.seat.user, BytesIO(older))
    assert as_read(copy) == as_read(table.campaign)
    planned = Appearance.objects.get(scene__campaign=copy, character__is_gmc=True, entered=None)
    assert (planned.alias, planned.alias_is_own) == ("", True)
