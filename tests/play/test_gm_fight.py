"""The GM's page in a System 6-10 encounter."""

import pytest

from characters import actions as characters
from characters.models import Character
from encounters.sixten.round_store import RoundStore
from notes.models import Note, Part
from rules.abilities import Moment
from rules.sixten.abilities import Ability
from rules.sixten.sheet import Flaw
from rules.sixten.skills import Skill
from tests.rules.fighters import sheet

ROLL = "4 6 / 5 9"


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapon="plain", action=2, battle=2, hates=["Nobody here"])


def ambush(table, ash, **rat):
    """Ash has 4/5 and 6/9, at the Rat."""
    first = table.gmc("Rat", **{"hp": 3, **rat})
    table.gmc("Cur", armor=1, hates=["Ash"])
    table.gmc("Hog")
    table.battle(Rat="the_smooth", Cur="the_average", Hog="the_hulk")
    table.ana.does("aim", table.round, ash, target=first)
    table.play(table.ana, ash, ROLL, sets="4/5 6/9")
    return first


def page(table, **query):
    return table.gm.get("play", **query).context


def own_rows(table, pc):
    return [row for row in page(table)["coming"] if row.owner.id == pc.pk]


def count_past(table, d10):
    while (beat := RoundStore(table.round).fight.next_beat[0].set).d10 <= d10:
        table.gm.does("count_on", table.round, beat=beat)


def test_a_coming_set_says_what_it_would_do_and_who_would_fall(table, ash):
    ambush(table, ash)
    first, second = own_rows(table, ash)
    assert (first.target, first.effect, first.fates) == ("Rat", "4 damage", ["would fall"])
    assert (second.target, second.asks) == ("Rat", "new target")
    assert f"attacks Rat then turns to {second.turns_to}" in table.gm.reads("play")
    assert second.turns_to in ("Cur", "Hog")


@pytest.mark.parametrize("route", ["play", "screen"])
def test_the_table_is_not_told_what_is_foreseen(table, ash, route):
    ambush(table, ash)
    assert "would fall" in table.gm.reads("play")
    assert "would fall" not in table.ana.reads(route)


def test_a_set_is_changed_in_its_row_and_the_rows_follow(table, ash):
    ambush(table, ash)
    act = own_rows(table, ash)[0].id
    address = table.gm.url("change_use", table.round, ash, act)
    assert address in table.gm.get("play", round=table.round.pk, set=act).content.decode()
    assert page(table, round=table.round.pk + 1, set=act)["open_set"] is None
    table.gm.does("change_use", table.round, ash, act, use="dodge")
    first, second = own_rows(table, ash)
    assert (first.effect, second.fates) == ("4 dodge points", ["would fall"])


def test_the_main_button_names_who_is_next_and_undo_brings_a_fall_back(table, ash):
    ambush(table, ash)
    count_past(table, 4)
    assert "Next: Ash attacks" in table.gm.reads("play")
    table.gm.does("count_on", table.round, beat="4/5")
    words = table.gm.reads("play")
    assert "Ash hits Rat for 4" in words
    assert "Down, on count 5" in words
    table.gm.does("undo", table.last_entry)
    assert own_rows(table, ash)[0].fates == ["would fall"]


def test_a_row_has_armor_a_mood_other_than_bold_and_only_feelings_in_play(table, ash):
    ambush(table, ash)
    for gmc in Character.objects.exclude(pk=ash.pk):
        table.gm.post("force_mood", gmc, mood="sullen" if gmc.name == "Cur" else "bold")
    words = table.gm.reads("play")
    assert "Cur 10 / 10 HP Armor 1 Sullen Hates Ash Next round:" in words
    assert "Nobody here" not in words
    assert "Hog 10 / 10 HP No armor Next round:" in words


def test_a_third_side_has_its_own_heading_under_the_foes(table, ash):
    rat = ambush(table, ash)
    table.gm.does("take_side", table.appearance(table.round.encounter.scene, rat), side="third")
    sides = page(table)["right"].sides
    names = [(each.side, [row.card.name for row in each.rows]) for each in sides]
    assert names == [("foes", ["Cur", "Hog"]), ("third", ["Rat"])]


def test_flaws_abilities_and_the_scenes_secrets_are_kept_in_mind(table, ash):
    howl = Ability(name="Howl", text="The pack comes.", moment=Moment.AT_ZERO)
    wolf = sheet(deed=2, flaws=(Flaw(Skill.BATTLE),)).but(abilities=(howl,))
    for name in ("Wolf 1", "Wolf 2"):
        characters.create(table.gm.seat, name, wolf)
    table.battle(**{"Wolf 1": "the_smooth", "Wolf 2": "the_hulk"})
    Note.objects.create(
        campaign=table.campaign,
        kind="scene",
        subject=table.round.encounter.scene_id,
        part=Part.NOTES,
        text="Open. %%[[Ash]] is <u>bait</u> & more%%\n\n> [!secret] Ice\n> It is **thin**.",
    )
    assert [(each.title, each.text) for each in page(table)["points"]] == [
        ("The Flaw of Wolf 1 and Wolf 2.", "One set a round in Battle."),
        ("Wolf 1 and Wolf 2: Howl.", "At zero. The pack comes."),
        ("", "Ash is bait & more"),
        ("Ice.", "It is thin."),
    ]


def test_while_players_choose_the_gm_sees_each_plan_and_the_last_round(table, ash):
    ambush(table, ash, hp=40)
    table.resolve()
    table.gm.does("next_round", table.round)
    words = table.gm.reads("play")
    assert "Ash Goes for Rat · Ana Choosing" in words
    assert "Roll for those waiting" in words
    assert "Last round" in words
    assert "Ash hits Rat for 6" in words
