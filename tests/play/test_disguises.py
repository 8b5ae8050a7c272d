"""What the table was told is history, and a disguise belongs to its GMC."""

import pytest

from campaigns.history.transaction import write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters import actions as characters
from characters.models import Character
from encounters.sixten.actions import consequences
from encounters.sixten.models import Consequence
from rules.sixten.consequences import MENUS
from rules.sixten.thresholds import Threshold
from scenes.models import Scene


@pytest.fixture
def either(either):
    either.pc("Ash", either.ana)
    return either


def told(table):
    pages = [table.ana.reads(page) for page in ("play", "log", "screen")]
    return " ".join([*pages, table.ana.reads("search", q="mald")])


def test_undoing_an_entrance_in_disguise_keeps_the_alias_in_the_log(either):
    prince, scene = either.gmc("Prince Maldor"), either.scene("The gate", start=True)
    either.gm.does("add_to_cast", scene, character=prince, alias="A beggar")
    either.gm.does("undo", either.last_entry)
    assert "A beggar enters “The gate”" in either.log(for_gm=False)
    assert "Maldor" not in told(either)


def test_undoing_a_hidden_entrance_leaves_the_blow_unseen(table):
    ash, prince = table.pc("Ash", table.ana, hp=20), table.gmc("Maldor", deed=2)
    scene = table.scene("The gate", prince)
    table.gm.does("mask", table.appearance(scene, prince), hidden="on")
    table.gm.does("pin", table.appearance(scene, prince), profile="the_hulk")
    before = table.last_entry
    table.gm.does("start_scene", scene)
    table.gm.does("start_encounter", scene)
    table.play(table.ana, ash, "2/9", "2/9")
    table.resolve()
    log = table.log(for_gm=False)
    assert any("Someone unseen hits Ash" in line for line in log)
    while table.last_entry != before:
        table.gm.does("undo", table.last_entry)
    assert table.log(for_gm=False) == log
    table.gm.does("start_scene", scene)
    assert table.log(for_gm=False)[1:] == log


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_alias_holds_in_whatever_order_the_scenes_are_played(either, order):
    prince = either.gmc("Prince Maldor")
    scenes = [either.scene(title, prince) for title in ("The gate", "The inn")]
    answer = either.gm.does("mask", either.appearance(scenes[1], prince), alias="A beggar")
    assert answer.json()["message"] == "Prince Maldor also goes as “A beggar” in “The gate”."
    for place in order:
        either.gm.does("move_on", scenes[place])
        assert "A beggar" in either.screen.reads("screen")
        assert "Maldor" not in told(either)


def test_an_alias_holds_in_a_scene_that_the_gmc_was_taken_out_of(either):
    prince = either.gmc("Prince Maldor")
    gate, inn = (either.scene(title, prince) for title in ("The gate", "The inn"))
    either.gm.does("remove_from_cast", either.appearance(inn, prince))
    either.gm.does("mask", either.appearance(gate, prince), alias="A beggar")
    either.gm.does("remove_from_cast", either.appearance(gate, prince))
    answer = either.gm.does("add_to_cast", inn, character=prince)
    assert "goes as “A beggar” here too" in answer.json()["message"]
    either.gm.does("start_scene", inn)
    assert "A beggar" in either.screen.reads("screen")


def test_the_gm_can_take_the_alias_off_for_one_scene(either):
    prince = either.gmc("Prince Maldor")
    court, inn, end = (either.scene(title, prince) for title in ("Court", "The inn", "The end"))
    either.gm.does("mask", either.appearance(inn, prince), alias="A beggar")
    answer = either.gm.does("mask", either.appearance(court, prince), alias="")
    assert "still goes as “A beggar” in “The inn” and “The end”" in answer.json()["message"]
    for scene, name in ((court, "Prince Maldor"), (inn, "A beggar"), (end, "A beggar")):
        either.gm.does("move_on", scene)
        assert either.appearance(scene, prince).known_as == name


def test_an_alias_cleared_where_it_was_typed_is_gone_everywhere(either):
    prince = either.gmc("Prince Maldor")
    scenes = [either.scene(title, prince) for title in "ABC"]
    for alias in ("A beggar", ""):
        either.gm.does("mask", either.appearance(scenes[1], prince), alias=alias)
    either.gm.does("start_scene", scenes[0])
    assert [either.appearance(each, prince).alias for each in scenes] == ["", "", ""]


def test_walking_into_the_next_scene_in_disguise_links_no_two_names(either):
    prince = either.gmc("Prince Maldor")
    either.scene("Court", prince, start=True)
    either.gm.does("improvise", split="on", going=[Character.objects.get(name="Ash").pk])
    alley = Scene.objects.latest("pk")
    either.gm.does("add_to_cast", alley, character=prince, alias="A beggar")
    assert set(either.log(for_gm=False)[:2]) == {
        "Prince Maldor leaves “Court”",
        f"A beggar enters “{alley}”",
    }


@pytest.mark.parametrize("alias_first", [True, False])
def test_extras_like_a_disguised_gmc_take_the_alias(either, alias_first):
    prince = either.gmc("Prince Maldor")
    scene = either.scene("The gate", prince)
    steps = [
        lambda: either.gm.does("mask", either.appearance(scene, prince), alias="A beggar"),
        lambda: either.gm.does("add_extras", scene, number=2, like=prince),
    ]
    for step in steps if alias_first else reversed(steps):
        step()
    either.gm.does("start_scene", scene)
    assert "A beggar 2" in either.screen.reads("screen")
    assert "Maldor" not in told(either)


def test_undo_does_not_take_the_mask_off_someone_in_view(either):
    prince = either.gmc("Prince Maldor")
    scene = either.scene("The gate", prince)
    either.gm.does("mask", either.appearance(scene, prince), alias="A beggar")
    masked = either.last_entry
    either.gm.does("start_scene", scene)
    assert "first undo “The gate” starts" in either.gm.is_refused("undo", masked)


def test_a_gmc_who_was_only_glimpsed_keeps_that_name_in_the_log(either):
    gmc, scene = either.gmc("An innkeeper"), either.scene("The inn", start=True)
    either.gm.does("add_to_cast", scene, character=gmc)
    either.gm.does("undo", either.last_entry)
    characters.edit(either.gm.seat, gmc, "Prince Maldor", lambda it: it.sheet, ["name"])
    assert "An innkeeper enters “The inn”" in either.log(for_gm=False)


def test_a_consequence_names_the_two_as_they_were_when_it_was_earned(table):
    ash, prince = table.pc("Ash", table.ana), table.gmc("Prince Maldor")
    alley, court = (table.scene(title, prince) for title in ("The alley", "Court"))
    table.gm.does("mask", table.appearance(alley, prince), alias="A beggar")
    table.gm.does("mask", table.appearance(court, prince), alias="")
    table.gm.does("start_scene", alley)
    with write(table.gm.seat) as transaction:
        transaction.undoable = False
        consequences.earn(transaction, prince.pk, ash.pk, Threshold.EQ)
    table.gm.does("move_on", court)
    assert "A beggar decides what becomes of Ash" in table.screen.reads("screen")
    key = MENUS[Threshold.EQ][0].key
    table.gm.does("settle_consequence", Consequence.objects.get(), sentence=key, story="So")
    assert table.log(for_gm=False)[0].startswith("Ash, at the hands of A beggar")


def test_a_disguise_that_the_table_has_seen_outlasts_the_undoing_of_its_entrance(either):
    prince, scene = either.gmc("Prince Maldor"), either.scene("The gate", start=True)
    either.gm.does("add_to_cast", scene, character=prince, alias="A beggar")
    either.gm.does("undo", either.last_entry)
    either.gm.does("add_to_cast", scene, character=prince)
    assert "Maldor" not in told(either)
    either.gm.does("mask", either.appearance(scene, prince), alias="")
    assert "Prince Maldor" in either.screen.reads("screen")


def test_coming_out_of_hiding_gives_the_log_the_alias_of_that_moment(either):
    prince, scene = either.gmc("Maldor"), either.scene("The gate", start=True)
    either.gm.does("add_to_cast", scene, character=prince, hidden="on")
    entrance, appearance = either.last_entry, either.appearance(scene, prince)
    either.gm.does("mask", appearance, hidden="on", alias="A beggar")
    either.gm.does("reveal", appearance)
    then = Viewpoint(Campaign.objects.get(), is_gm=False).as_of(entrance)
    assert then.character(prince.pk) == "A beggar"


def test_a_reveal_gives_no_name_that_the_gmc_had_only_in_disguise(either):
    gmc, scene = either.gmc("Secret traitor"), either.scene("The gate", start=True)
    either.gm.does("add_to_cast", scene, character=gmc, alias="A beggar")
    characters.edit(either.gm.seat, gmc, "Aldric", lambda it: it.sheet, ["name"])
    either.gm.does("reveal", either.appearance(scene, gmc), name="on")
    assert "Aldric enters “The gate”" in either.log(for_gm=False)


def test_copies_of_a_masked_gmc_do_not_give_the_name_away(either):
    prince, wolf = either.gmc("Maldor"), either.gmc("Wolf")
    scene = either.scene("The gate", start=True)
    either.gm.does("add_to_cast", scene, character=prince, alias="A beggar")
    either.gm.does("add_to_cast", scene, character=wolf, hidden="on")
    assert "another name" in either.gm.is_refused("add_extras", scene, number=2, like=wolf)
    either.gm.does("undo", either.last_entry)
    assert "another name" in either.gm.is_refused("add_extras", scene, number=2, like=wolf)
    either.gm.does("duplicate_character", prince)
    either.gm.does("add_to_cast", scene, character=Character.objects.get(name="Maldor 2"))
    assert "Maldor" not in told(either)


def test_retyping_an_alias_changes_it_wherever_it_had_spread(either):
    prince = either.gmc("Prince Maldor")
    scenes = [either.scene(title, prince) for title in "ABC"]
    for alias in ("A begar", "A beggar"):
        either.gm.does("mask", either.appearance(scenes[1], prince), alias=alias)
    assert {either.appearance(each, prince).alias for each in scenes} == {"A beggar"}
