"""Each outcome has a moment of its own kind, which holds only what its viewer may know."""

import pytest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from encounters.moments import NO_FACE, MomentKind
from encounters.sixten.board import Board
from encounters.sixten.round_store import RoundStore


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, action=2, battle=2, hp=20, weapon="plain", armor=1)


@pytest.fixture
def brute(table, ash):
    """About to pull 3/4."""
    brute = table.gmc("Brute", hp=6, weapon="plain")
    table.battle(Brute="the_smooth")
    return brute


def moments(table):
    reader = Viewpoint(Campaign.objects.get(), is_gm=False)
    return [beat.lead for beat in Board(RoundStore(table.round), reader).beats]


def played(table, ash, faces="1 2 / 8 9", sets=None):
    table.play(table.ana, ash, faces, sets)
    table.resolve()
    return moments(table)


def test_a_blow_has_its_faces_dice_reasons_and_loss(table, ash, brute):
    blow = played(table, ash)[0]
    assert (blow.kind, blow.headline, blow.figure) == (MomentKind.HIT, "Brute hits Ash", "2")
    assert blow.to_target == "Brute hits you"
    assert (blow.actor.id, blow.target.id, blow.actor_is_left) == (brute.pk, ash.pk, False)
    assert [die.face for die in blow.dice] == [3, 4]
    assert [str(reason) for reason in blow.reasons] == ["3 on the d6", "−1 armor"]
    assert (blow.change.before, blow.change.now, blow.change.most) == (20, 18, 20)


@pytest.mark.parametrize(
    ("use", "kind"),
    [
        ("dodge", MomentKind.GUARD),
        ("grapple", MomentKind.MANEUVER),
        ("pass", MomentKind.OTHER),
    ],
)
def test_each_use_has_its_kind(table, ash, brute, use, kind):
    table.gm.does("plan_use", table.round, brute, place=0, dice="3/4", use=use, target=ash)
    assert played(table, ash)[0].kind is kind


def test_a_dodged_blow_is_the_dodgers_moment(table, ash, brute):
    table.gm.does("correct_stance", table.round, ash, figure="dodge", value=5)
    dodged = played(table, ash)[0]
    assert (dodged.kind, dodged.headline) == (MomentKind.DODGED, "Ash dodges Brute")
    assert not dodged.hurts


def test_a_6_10_that_fells_is_both(table, ash, brute):
    last = played(table, ash, "6 6 / 10 10", "6/10")[-1]
    assert (last.kind, last.headline) == (MomentKind.FALL, "Ash fells Brute")
    assert (last.perfect, last.ribbon) == (True, "Down")


@pytest.mark.parametrize(
    ("setting", "known"), [("words", (3, 2, 3)), ("bar", (10, 7, 10)), ("numbers", (6, 4, 6))]
)
def test_a_foes_loss_is_as_rough_as_the_campaign_says(table, ash, brute, setting, known):
    Campaign.objects.update(foe_health=setting)
    change = played(table, ash, sets="2/9")[-1].change
    assert (change.before, change.now, change.most) == known
    assert change.exact is (setting == "numbers")


def test_a_hidden_attacker_has_no_face_side_or_dice(table, ash, brute):
    table.gmc("Guard")
    table.gm.does("mask", table.appearance(table.round.encounter.scene, brute), hidden="on")
    blow = played(table, ash)[0]
    assert (blow.headline, blow.actor, blow.dice) == ("Someone unseen hits Ash", NO_FACE, ())
    assert [str(reason) for reason in blow.reasons] == ["−1 armor"]


def test_a_disguised_attacker_has_the_disguises_name_and_id(table, ash, brute):
    table.gm.does("mask", table.appearance(table.round.encounter.scene, brute), alias="A monk")
    blow = played(table, ash)[0]
    assert blow.actor.name == "A monk"
    assert blow.actor.id != brute.pk
    assert "Brute" not in repr(blow)


def test_a_blow_at_someone_hidden_says_nothing_of_how_it_went(table, ash, brute):
    table.play(table.ana, ash, "6 6 / 10 10", "6/10")
    table.resolve()
    table.gm.does("mask", table.appearance(table.round.encounter.scene, brute), hidden="on")
    blow = moments(table)[-1]
    assert (blow.kind, blow.headline) == (MomentKind.OTHER, "Ash attacks someone unseen")
    assert (blow.figure, blow.change, blow.ribbon, blow.perfect) == ("", None, "", False)
