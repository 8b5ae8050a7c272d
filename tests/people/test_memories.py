import json

import msgspec
import pytest

from characters import actions as characters
from characters.models import Character
from encounters.sixten.round_store import RoundStore
from notes.models import Note
from play.sixten.models import PendingEffect, SkillRoll
from rules.errors import RuleError
from rules.sixten import slots
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from tests.archives.trips import check_round_trip
from tests.people.cast import met, page, relate
from tests.rules.fighters import sheet
from tests.rules.rollers import adept, points


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, memories=["", ""])


@pytest.fixture
def writ(table):
    return page(table, "The writ", "handout", "everyone")


def remember(person, pc, **what):
    [(name, row)] = what.items()
    return person.client.post(f"{person.url('remember', pc)}?{name}={row.pk}")


def held(table, pc):
    return slots.filled(table.sheet(pc), Skill.OBSERVATION)


def test_a_slot_that_holds_no_note_is_stored_as_it_was_released():
    stored = b'{"text":"Home","character":null,"reason":"","known":false}'
    assert msgspec.json.encode(msgspec.json.decode(stored, type=Slot)) == stored


def test_a_handout_and_a_face_are_remembered_from_their_pages(table, ash, writ):
    varr = met(table, "Varr")
    for route in (["note", writ], ["person", varr]):
        assert "Remember this" in table.ana.reads(*route)
        assert "Remember this" not in table.ben.reads(*route)
    remember(table.ana, ash, note=writ)
    remember(table.ana, ash, face=varr)
    assert held(table, ash) == [Slot("The writ", note=writ.pk), Slot("Varr", varr.pk)]
    assert "Ash remembers this" in table.ana.reads("person", varr)
    html = table.ana.get("character", ash).text
    assert table.ana.url("note", writ) in html
    assert table.ana.url("person", varr) in html


def test_not_even_the_gm_picks_what_the_player_does_not_know_of(table, ash, writ):
    secret, varr = page(table, "The plan", "handout"), table.gmc("Varr")
    for person in (table.ana, table.gm):
        assert "Handouts The writ Remember Faces None" in person.reads("pick_memory", ash)
        assert remember(person, ash, note=secret).status_code == 409
        assert remember(person, ash, face=varr).status_code == 409
    assert held(table, ash) == []


def test_a_memory_follows_a_rename_until_the_handout_is_taken_back(table, ash, writ):
    remember(table.ana, ash, note=writ)
    Note.objects.filter(pk=writ.pk).update(title="The toll writ")
    assert "Memories The toll writ" in table.ana.reads("character", ash)
    assert remember(table.ana, ash, note=writ).status_code == 422
    Note.objects.filter(pk=writ.pk).update(title="The zebra forgery", audience="gm")
    for route in (["character", ash], ["person", ash], ["experience", ash], ["web"]):
        html = table.ana.get(*route).text
        assert "The writ" in html
        assert "zebra" not in html
        assert table.ana.url("note", writ) not in html


def test_memories_and_relations_survive_an_archive(table, ash, writ):
    remember(table.ana, ash, note=writ)
    table.gm.does("describe_person", ash, role="Guard")
    relate(table, ash, "carries", writ, outsider=True)
    check_round_trip(table)
    copy = Character.objects.filter(name="Ash").latest("pk")
    note = Note.objects.get(pk=held(table, copy)[0].note)
    assert (note.title, note.campaign_id) == ("The writ", copy.campaign_id)
    assert copy.campaign_id != ash.campaign_id


def test_a_characters_file_keeps_the_name_and_no_id(table, ash, writ):
    remember(table.ana, ash, note=writ)
    file = json.loads(table.ana.get("download_character", ash).getvalue())
    assert file["sheet"]["slots"]["observation"][0] == msgspec.to_builtins(Slot("The writ"))


def test_the_rules_count_only_memories_that_are_held_and_usable():
    keeper = sheet(memories=["A", "B", "C", "D"])
    assert slots.armor_from(keeper, ["A", "B", "A"]) == 2
    for who, named, why in [
        (keeper, "ABCD", "At most 3"),
        (keeper, "E", "in no memory slot"),
        (sheet(memories=["A"], mood="rhapsodic"), "A", "while Rhapsodic"),
    ]:
        with pytest.raises(RuleError, match=why):
            slots.armor_from(who, list(named))


def test_the_gm_accepts_a_memory_by_name_against_a_roll(table, writ):
    arguer = characters.create(table.ana.seat, "Ash", adept())
    togy = adept().with_slots(Skill.OBSERVATION, (Slot("The treaty"), Slot()))
    togy = characters.create(table.ben.seat, "Togy", togy)
    remember(table.ben, togy, note=writ)
    Note.objects.filter(pk=writ.pk).update(title="The toll writ")
    table.ana.does("roll_task", arguer, "argue", target=togy, faces="4 6/5 5")
    table.ana.does("use_check", SkillRoll.objects.get())
    pending = PendingEffect.objects.get()
    assert "“The treaty” “The toll writ” Apply" in table.gm.reads("play")
    assert "Only the GM" in table.ben.is_refused("answer", pending, memory=["The writ"])
    assert "in no memory slot" in table.gm.is_refused("answer", pending, memory=["A dream"])
    table.gm.does("answer", pending, memory=["The writ", "The treaty"])
    assert points(table.sheet(togy)) == (10, 8, 10)


def test_the_gm_accepts_a_memory_by_name_in_an_encounter(table):
    ash = table.pc("Ash", table.ana, memories=["The fire", "The seal"])
    table.gmc("Varr", thought=3)
    table.battle(Varr="the_smooth")
    table.gm.does("recast", table.round, conflict="reason")
    table.gm.does("play_defaults", table.round)
    table.resolve()
    assert "tell against Varr? “The fire” “The seal”" in table.gm.reads("play")
    beat = RoundStore(table.round).fight.next_beat[0].set
    ruling = {f"{ash.pk}-memories": 0, f"{ash.pk}-memory": ["The seal"]}
    table.gm.does("count_on", table.round, beat=beat, **ruling)
    assert RoundStore(table.round).fight[ash.pk].stance.memories == 1


def test_a_folder_of_handouts_is_nothing_to_remember(table, ash):
    folder = page(table, "Letters", "handout", "everyone", icon="folder")
    assert "Remember this" not in table.ana.reads("note", folder)
    assert remember(table.ana, ash, note=folder).status_code == 409
