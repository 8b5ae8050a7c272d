"""A scene on the shared screen and on a phone."""

import re
from types import SimpleNamespace

import pytest

from characters import actions as characters
from play.screen_scene import FaceSize, grouped
from play.sixten.models import SkillRoll
from rules.sixten.gifts import GiftMoment
from rules.sixten.herbs import Herb
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.thresholds import Threshold
from scenes.models import Scene
from tests import house
from tests.play.test_roll_results import GLARE
from tests.rules.rollers import adept
from tests.step.table import StepTable
from tests.table import text_of
from tests.world.pages import page, shown


def both_screens(table):
    return table.screen.get("screen").content.decode(), table.ana.get("play").content.decode()


def likely(person):
    return [roll.name for roll in person.get("play").context["menu"].likely]


def toasts(table):
    return table.screen.get("screen").context["toasts"].newest_first


def roll_to_notice(table, person, pc, **data):
    if isinstance(table, StepTable):
        person.does("roll_own", pc, trait="Notice", **data)
    else:
        person.does("roll_task", pc, "notice", faces="3/8", **data)


def market(table, *gmcs, kind=""):
    scene = table.scene("Market day", *gmcs, start=True)
    Scene.objects.filter(pk=scene.pk).update(kind=kind)
    return scene


class TestFaces:
    def test_a_place_is_named_only_once_the_table_can_read_it(self, either):
        either.pc("Ash", either.ana)
        scene = market(either)
        either.gm.does("set_scene_place", scene, place=page(either, "Lair", "place"))
        assert ["Lair" in each for each in both_screens(either)] == [False, False]
        either.gm.does("set_scene_place", scene, place=shown(either, "Town", "place"))
        assert ["Town" in each for each in both_screens(either)] == [True, True]

    def test_a_disguise_takes_away_the_role_and_the_link(self, either):
        either.pc("Ash", either.ana)
        varr = either.gmc("Varr")
        either.gm.does("describe_person", varr, role="Weigher")
        scene = market(either, varr)
        address = either.ana.url("person", varr)
        assert ["Weigher" in each for each in both_screens(either)] == [True, True]
        assert address in both_screens(either)[1]
        either.gm.does("mask", either.appearance(scene, varr), alias="A pedlar")
        for markup in both_screens(either):
            assert "A pedlar" in markup
            assert "Weigher" not in markup
            assert address not in markup

    def test_a_pc_low_on_eq_shows_it_and_bold_has_no_chip(self, table):
        ash = table.pc("Ash", table.ana, eq=14)
        table.pc("Bree", mood="smug")
        market(table)
        table.gm.does("adjust", ash, threshold="eq", amount=-12)
        assert "Ash Distraught 2 Eq Bree Smug" in table.screen.reads("screen")
        assert "10 / 10 Skepticism 10 / 10 Equilibrium 2 / 14" in table.ana.reads("play")

    def test_a_gmcs_wounds_have_no_figures(self, table):
        varr = table.gmc("Varr", hp=37)
        market(table, varr)
        table.gm.does("adjust", varr, threshold="hp", amount=-6)
        (group,) = table.screen.get("screen").context["vista"].groups
        (loss,) = group.faces[0].state.losses
        assert (loss.word, loss.figure) == ("Hurt", "")
        assert loss.bar != (31, 37)

    def test_a_pc_does_not_hate_someone_in_disguise(self, table):
        table.pc("Ash", table.ana, hates=["Varr"])
        varr = table.gmc("Varr")
        scene = market(table, varr)
        assert "Varr You hate them" in table.ana.reads("play")
        table.gm.does("mask", table.appearance(scene, varr), alias="A pedlar")
        assert "You hate" not in table.ana.reads("play")

    def test_the_party_stands_on_the_tv_between_scenes(self, either):
        either.pc("Ash", either.ana)
        either.gmc("Varr")
        (group,) = either.screen.get("screen").context["vista"].groups
        assert [face.card.name for face in group.faces] == ["Ash"]


@pytest.mark.parametrize(
    ("pcs", "gmcs", "sizes"),
    [
        (4, 4, [FaceSize.LARGE, FaceSize.LARGE]),
        (4, 20, [FaceSize.TILE, FaceSize.TILE]),
        (4, 56, [FaceSize.TILE, FaceSize.SMALL]),
        (30, 30, [FaceSize.SMALL, FaceSize.SMALL]),
    ],
)
def test_faces_shrink_in_a_crowd_and_the_party_last(pcs, gmcs, sizes):
    def face(is_gmc):
        return SimpleNamespace(card=SimpleNamespace(is_gmc=is_gmc))

    assert [group.size for group in grouped([face(False)] * pcs + [face(True)] * gmcs)] == sizes


class TestToasts:
    def test_one_names_the_roller_and_a_secret_roll_has_none(self, either):
        ash, bree = either.pc("Ash", either.ana), either.pc("Bree", either.ben)
        market(either)
        roll_to_notice(either, either.ana, ash)
        roll_to_notice(either, either.ben, bree, secret="on")
        (toast,) = toasts(either)
        assert toast.headline.startswith("Ash")
        assert f'id="member-{toast.face}"' in both_screens(either)[0]
        assert toast.face == ash.pk

    def test_one_is_settled_when_its_result_is_used(self, table):
        roll_to_notice(table, table.ana, table.pc("Ash", table.ana))
        (before,) = toasts(table)
        table.ana.does("use_check", SkillRoll.objects.get())
        (after,) = toasts(table)
        assert (before.is_settled, after.is_settled) == (False, True)
        assert (before.key, before.result) == (after.key, after.result)

    def test_the_end_of_a_fight_marks_the_earlier_rolls_as_old(self, table):
        table.pc("Ash", table.ana)
        table.gmc("Varr")
        encounter = table.battle(Varr="the_hulk").encounter
        during = table.screen.get("screen").context["toasts"].scene
        table.gm.does("pause", encounter, on="on")
        assert table.screen.get("screen").context["toasts"].scene != during

    def test_one_points_at_a_disguise_by_its_public_id(self, db, dice):
        table = StepTable(dice)
        varr = table.gmc("Varr")
        scene = market(table, varr)
        table.gm.does("mask", table.appearance(scene, varr), alias="A pedlar")
        roll_to_notice(table, table.gm, varr)
        (toast,) = toasts(table)
        assert toast.face != varr.pk
        assert f'id="member-{toast.face}"' in both_screens(table)[0]


class TestLikelyRolls:
    def test_they_follow_the_kind_of_scene(self, either):
        either.pc("Ash", either.ana)
        scene = market(either, kind="talk")
        talking = likely(either.ana)
        Scene.objects.filter(pk=scene.pk).update(kind="explore")
        exploring = likely(either.ana)
        assert (len(talking), len(exploring)) == (4, 4)
        assert "Persuade" in set(talking) - set(exploring)

    def test_they_do_not_give_an_ambush_away(self, either):
        either.pc("Ash", either.ana)
        scene = market(either)
        before = likely(either.ana)
        Scene.objects.filter(pk=scene.pk).update(kind="fight")
        assert likely(either.ana) == before

    def test_what_was_just_rolled_is_offered_again(self, table):
        ash = table.pc("Ash", table.ana)
        market(table, kind="talk")
        assert "Forage" not in likely(table.ana)
        table.ana.does("roll_task", ash, "forage", faces="3/8")
        assert "Forage" in likely(table.ana)

    def test_a_step_skill_that_was_just_rolled_is_offered_again(self, db, dice):
        table = StepTable(dice)
        ash = table.pc("Ash", table.ana)
        market(table, kind="talk")
        assert "Swimming" not in likely(table.ana)
        table.ana.does("roll_own", ash, trait="Swimming")
        assert "Swimming" in likely(table.ana)

    def test_what_a_pc_is_good_at_comes_forward(self, table):
        table.pc("Ash", table.ana, can="education:performance", education=5, intuition=4)
        table.pc("Bree", table.ben, can="education:performance")
        market(table, kind="talk")
        assert "Perform" in set(likely(table.ana)) - set(likely(table.ben))

    def test_a_banned_roll_is_not_offered(self, table):
        table.pc("Ash", table.ana, mood="enraged")
        market(table, kind="talk")
        for roll in table.ana.get("play").context["menu"].likely:
            assert table.ana.client.get(roll.url).context["why_not"] == ""
        assert len(likely(table.ana)) == 4

    def test_each_has_the_dice_and_the_odds_of_its_own_page(self, table):
        characters.create(table.ana.seat, "Ash", adept())
        market(table, kind="explore")
        for roll in table.ana.get("play").context["menu"].likely:
            declaring = table.ana.client.get(roll.url)
            assert str(declaring.context["pool"].total) == roll.notation
            assert roll.percent in text_of(declaring)


def test_a_step_players_own_roll_stays_while_the_others_roll(db, dice):
    table = StepTable(dice)
    ash, bree = table.pc("Ash", table.ana), table.pc("Bree", table.ben)
    roll_to_notice(table, table.ana, ash)
    for _ in range(3):
        roll_to_notice(table, table.ben, bree)
    roll_to_notice(table, table.ben, bree, secret="on", text="Hush")
    assert re.search("Ash: Notice.*What do you do", table.ana.reads("play"))
    assert "Hush" not in table.ana.reads("play")


class TestResults:
    @pytest.fixture
    def ash(self, table):
        heal = (HouseEffect(EffectKind.POINTS, Threshold.HP, 4),)
        mend = house.add(
            table, GLARE.but(id="mend", name="Mend", moment=GiftMoment.ANY_TIME, effects=heal)
        )
        glare = house.add(table, GLARE.but(moment=GiftMoment.ANY_TIME))
        sheet = adept().but(gifts=(mend, glare), xp=2, herbs={Herb.POISON: 1})
        return characters.create(table.ana.seat, "Ash", sheet)

    def test_a_herb_says_what_it_did(self, table, ash):
        answer = table.ana.does("take_herb", ash, herb="poison", left=1).json()
        assert answer["message"].startswith("Poison, for Ash: ")
        assert "details" in answer

    def test_a_slipped_herb_says_only_that_the_gm_knows(self, table, ash):
        slip = {"herb": "poison", "left": 1, "taker": table.pc("Bree"), "how": "slip"}
        answer = table.ana.does("take_herb", ash, **slip).json()
        assert answer == {"message": "Only the GM is told of it.", "details": []}

    def test_a_gift_says_what_it_cost_and_did(self, table, ash):
        answer = table.ana.does("use_gift", ash, gift="mend").json()
        assert answer["message"] == "Ash uses Mend, for 1 XP"
        assert any("Skep" in line for line in answer["details"])

    def test_a_gift_used_on_another_says_so_back_on_play(self, table, ash):
        table.ana.does("use_gift", ash, gift="glare", target=table.pc("Bree", table.ben))
        markup = table.ana.get("play").content.decode()
        assert re.search(r'class="toast[^"]* result[^"]*">Ash uses Glare', markup)
