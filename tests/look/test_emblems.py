import json
import re
from itertools import product
from xml.etree import ElementTree

import pytest
from django.test import Client

from archives import character_transfer
from campaigns.emblems.designs import Charge, Colour, Design, Field, Outline, design_for
from campaigns.emblems.drawing import draw
from campaigns.emblems.telling_apart import look, told_apart
from characters import actions
from characters.models import Character
from rules.errors import RuleError
from scenes.actions import playing
from scenes.models import Appearance, Scene
from tests.pictures.files import png

TOWER = {"colour": "red", "field": "paly", "charge": "tower"}


def emblems(person, route="play", *rows):
    """Each as "outline/design", in the order of the page."""
    html = person.get(route, *rows).content.decode()
    return re.findall(r'<img class="avatar \w+" src="/emblems/([^"]+)\.svg"', html)


def stored(character):
    return Character.objects.get(pk=character.pk).emblem


def start(table, *gmcs, **mask):
    """The first of them wears the mask."""
    scene = table.scene("The inn", *gmcs)
    Appearance.objects.filter(scene=scene, character=gmcs[0]).update(**mask)
    playing.start_scene(table.gm.seat, scene)


def test_a_name_keeps_its_emblem_from_one_release_to_the_next():
    assert str(design_for("Oona")) == "rust-pale-boat"
    assert design_for(" OÓNA") == design_for("Oona")


def test_numbered_foes_share_a_colour_and_no_charge():
    designs = [design_for(f"Raider {number}") for number in range(1, 21)]
    assert {each.colour for each in designs} == {design_for("Raider").colour}
    assert len({each.charge for each in designs}) == 20


def test_every_part_can_be_drawn():
    designs = [Design(*each) for each in zip([*Colour] * 2, [*Field] * 3, Charge, strict=False)]
    pictures = {draw(outline, design) for outline, design in product(Outline, designs)}
    assert len(pictures) == len(Outline) * len(Charge)
    for svg in pictures:
        assert len(ElementTree.fromstring(svg)) > 4
        assert "var(" not in svg
        assert "currentColor" not in svg


@pytest.mark.django_db
def test_anyone_can_fetch_an_emblem_and_keep_it():
    response = Client().get("/emblems/notched/red-paly-tower.svg")
    assert response["Content-Type"] == "image/svg+xml"
    assert "immutable" in response["Cache-Control"]
    for wrong in ("square/red-paly-tower", "round/red-paly", "round/red-paly-teapot"):
        assert Client().get(f"/emblems/{wrong}.svg").status_code == 404


def test_only_the_later_of_two_that_look_alike_changes():
    wanted = [Design.read(each) for each in ("iron-pale-key", "slate-bend-key", "iron-pale-star")]
    assert [str(each) for each in told_apart(wanted)] == [
        "iron-pale-key",
        "slate-bend-tower",
        "iron-pale-star",
    ]


def test_a_crowd_of_one_name_still_differs():
    crowd = told_apart([design_for("Guard")] * 60)
    assert len(set(crowd)) == 60
    assert len({look(each) for each in crowd}) == len(Charge)


def test_two_in_a_scene_who_chose_the_same_are_told_apart_alike_for_all(either):
    ash, duke = either.pc("Ash", either.ana), either.gmc("Duke")
    for each in (ash, duke):
        either.gm.does("set_emblem", each, **TOWER)
    either.scene("The inn", duke, start=True)
    assert emblems(either.screen, "screen") == ["shield/red-paly-tower", "round/red-paly-hook"]
    assert set(emblems(either.gm)) == {"shield/red-paly-tower", "notched/red-paly-hook"}


def test_a_disguise_has_the_emblem_of_its_false_name(either):
    either.pc("Ash", either.ana)
    duke = either.gmc("Duke")
    either.gm.does("set_emblem", duke, **TOWER)
    start(either, duke, alias="A pedlar")
    assert "notched/red-paly-tower" in emblems(either.gm)
    pedlar = f"round/{design_for('A pedlar')}"
    assert set(emblems(either.ana)) == {pedlar}
    assert emblems(either.screen, "screen") == [f"shield/{design_for('Ash')}", pedlar]


def test_someone_hidden_takes_an_emblem_from_nobody(either):
    lurker, guard = either.gmc("Assassin"), either.gmc("Guard")
    for each in (lurker, guard):
        either.gm.does("set_emblem", each, **TOWER)
    start(either, lurker, guard, hidden=True)
    assert emblems(either.screen, "screen") == ["round/red-paly-tower"]


def test_in_a_fight_the_outline_gives_the_side(table):
    table.pc("Ash", table.ana)
    table.gmc("Duke")
    table.battle(Duke="the_hulk")
    outlines = [each.split("/")[0] for each in emblems(table.screen, "screen")]
    assert outlines == ["shield", "shield", "notched"]  # Ash's row, Ash choosing, and the Duke


def test_in_a_talk_a_gmc_is_round_until_the_gm_changes_the_side(either):
    duke = either.gmc("Duke")
    scene = either.scene("The inn", duke, start=True)
    Scene.objects.filter(pk=scene.pk).update(kind="talk")
    assert set(emblems(either.gm)) == {f"round/{design_for('Duke')}"}
    either.gm.does("take_side", either.appearance(scene, duke), side="party")
    assert set(emblems(either.gm)) == {f"shield/{design_for('Duke')}"}
    assert emblems(either.screen, "screen") == [f"round/{design_for('Duke')}"]


def test_a_player_changes_one_part_and_the_gm_can_undo_it(either):
    ash = either.pc("Ash", either.ana)
    usual = design_for("Ash")
    either.ana.does("set_emblem", ash, charge="heron")
    assert emblems(either.ana, "character", ash) == [f"shield/{usual.colour}-{usual.field}-heron"]
    either.gm.does("undo", either.last_entry)
    assert emblems(either.ana, "character", ash) == [f"shield/{usual}"]


def test_the_name_can_be_left_to_pick_again(table):
    ash = table.pc("Ash", table.ana)
    table.ana.does("set_emblem", ash, **TOWER)
    table.ana.does("set_emblem", ash, reset="on")
    assert stored(ash) == ""


def test_an_unknown_part_or_another_player_is_refused(table):
    ash = table.pc("Ash", table.ana)
    assert "teapot" in table.ana.is_refused("set_emblem", ash, charge="teapot")
    assert table.ben.post("set_emblem", ash, **TOWER).status_code == 403
    assert stored(ash) == ""


def test_a_portrait_takes_its_place(table):
    ash = table.pc("Ash", table.ana)
    actions.set_portrait(table.gm.seat, ash, png())
    html = table.ana.get("character", ash).content.decode()
    assert '<span class="avatar party"><img src="/c/' in html
    assert emblems(table.ana, "character", ash) == []


def test_it_travels_in_a_characters_file(either):
    ash = either.pc("Ash", either.ana)
    either.ana.does("set_emblem", ash, **TOWER)
    file = either.ana.get("download_character", ash).getvalue()
    character_transfer.answer(
        either.gm.seat, character_transfer.apply(either.ben.seat, file), "Elm"
    )
    assert Character.objects.get(name="Elm").emblem == "red-paly-tower"

    spoilt = json.dumps(json.loads(file) | {"emblem": "teapot"}).encode()
    with pytest.raises(RuleError, match="no emblem “teapot”"):
        character_transfer.apply(either.ben.seat, spoilt)


def test_a_copy_of_a_gmc_keeps_it(either):
    duke = either.gmc("Duke")
    either.gm.does("set_emblem", duke, **TOWER)
    either.gm.does("duplicate_character", duke)
    assert Character.objects.get(name="Duke 2").emblem == "red-paly-tower"


def test_a_copy_of_a_scene_keeps_those_of_its_extras(table):
    extra = table.gmc("Guard 1")
    scene = table.scene("The gate", extra)
    Character.objects.filter(pk=extra.pk).update(is_extra=True, emblem="red-paly-tower")
    table.gm.does("duplicate_scene", scene)
    assert Character.objects.filter(emblem="red-paly-tower").count() == 2
