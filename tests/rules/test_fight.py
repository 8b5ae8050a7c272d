"""What the worked cases leave out: the GM's choices, targets, Gifts and where the count stops."""

import pytest

from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.fight import beat, counting, declaring, planning, rounds
from rules.sixten.fight.outcomes import ActResult, CollisionCost, CollisionRuling
from rules.sixten.fight.state import Grip
from rules.sixten.fight.uses import Use
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from tests.rules.fighters import aimed, cast, counted_up, intent, named, results, shown


def hp(fight, name):
    return named(fight, name).sheet.hp.now


def test_dodge_points_add_up_and_serve_against_anyone():
    fight = cast(Ash={}, Bree={"deed": 1, "weapon": "plain"}, Cai={"deed": 1, "weapon": "plain"})
    fight = shown(fight, Ash=["2/3 dodge", "3/4 dodge"], Bree=["4/5 attack"], Cai=["4/6 attack"])
    assert hp(counted_up(fight), "Ash") == 7


def test_a_collision_costs_three_past_armor_and_dodge_and_teaches_once():
    fight = cast(Ash={"armor": 3}, Bree={})
    fight = counted_up(shown(fight, Ash=["1/2 dodge", "4/4 collide", "6/6 collide"]))
    assert hp(fight, "Ash") == 4
    assert named(fight, "Ash").sheet.lessons == (Skill.BATTLE,)


@pytest.mark.parametrize(
    ("mishap", "own", "foes", "grip"),
    [
        (CollisionRuling(amount=5), 5, 4, Grip.IN_HAND),
        (CollisionRuling(CollisionCost.DROP_WEAPON), 10, 7, Grip.DROPPED),
        (CollisionRuling(CollisionCost.LOSE_SET), 10, 10, Grip.IN_HAND),
        (CollisionRuling(CollisionCost.NARRATE), 10, 4, Grip.IN_HAND),
    ],
)
def test_the_gm_may_price_a_collision_otherwise(mishap, own, foes, grip):
    fight = shown(cast(Ash={"weapon": "plain"}, Bree={}), Ash=["2/2 collide", "6/8 attack"])
    fight = counted_up(fight, {1: mishap})
    assert (hp(fight, "Ash"), hp(fight, "Bree")) == (own, foes)
    assert named(fight, "Ash").stance.grip is grip


def test_a_cancel_never_eats_a_collision():
    fight = cast(Ash={}, Bree={})
    fight = shown(fight, Ash=["2/3 disorient"], Bree=["4/4 collide", "3/9 attack"])
    assert results(counted_up(fight)) == [ActResult.DONE, ActResult.COLLIDED, ActResult.CANCELLED]


def test_resolving_the_rest_stops_before_a_collision():
    fight = shown(cast(Ash={}, Bree={}), Ash=["1/2 attack", "5/5 collide"], Bree=["1/3 attack"])
    fight = counting.count_on(fight, {}, to_the_end=True)
    assert [str(act.set) for act in fight.next_collisions] == ["5/5"]
    assert hp(fight, "Ash") == 9


def test_resolving_the_rest_stops_when_a_side_is_down_and_further_blows_do_no_damage():
    fight = shown(cast(Ash={}, Bree={"deed": 1, "hp": 3}), Ash=["3/4 attack", "3/9 attack"])
    fight = counting.count_on(fight, {}, to_the_end=True)
    assert fight.decided
    assert not fight.over
    assert results(counted_up(fight)) == [ActResult.HIT, ActResult.HIT_HELPLESS]


def test_sets_meant_for_the_fallen_turn_to_a_foe_who_stands():
    fight = cast(Ash={}, Bree={"deed": 1, "hp": 3}, Cai={"deed": 1})
    fight = shown(aimed(fight, "Ash", "Bree"), Ash=["3/4 attack", "2/9 attack"])
    assert hp(counting.count_on(fight, {}, to_the_end=True), "Cai") == 8


def test_a_use_can_change_until_its_set_goes_off():
    fight = shown(cast(Ash={}, Bree={}), Ash=["1/2 attack", "3/4 attack"], Bree=["3/9 attack"])
    fight = beat.resolve_beat(fight)
    with pytest.raises(RuleError, match="passed 1/2"):
        planning.change_use(fight, fight.acts[0], Use.DODGE, None)
    assert hp(counted_up(planning.change_use(fight, fight.acts[1], Use.DODGE, None)), "Ash") == 10


def test_default_targets_spread_out_seek_the_hated_and_spare_the_loved():
    fight = cast(
        Ash={"loves": ["G1"]}, Bree={"hates": ["G3"]}, Cai={},
        G1={"deed": 1}, G2={"deed": 1}, G3={"deed": 1, "hates": ["Cai"]},
    )  # fmt: skip
    fight = declaring.with_defaults(fight)
    targets = {each.name: fight[each.stance.target].name for each in fight.cast}
    assert targets == {
        "Ash": "G2", "Bree": "G3", "Cai": "G1", "G1": "Cai", "G2": "Ash", "G3": "Cai",
    }  # fmt: skip


def test_hate_dice_go_only_against_the_hated_and_love_is_paid_for_first():
    fight = cast(Ash={"hates": ["Bree"], "loves": ["Dee"]}, Bree={}, Cai={}, Dee={})
    with pytest.raises(RuleError, match="only against the hated"):
        intent(aimed(fight, "Ash", "Bree"), "Ash", "3/5 attack Cai")
    with pytest.raises(RuleError, match="declared before the roll"):
        intent(aimed(fight, "Ash", "Cai"), "Ash", "3/5 attack Dee")
    assert intent(aimed(fight, "Ash", "Dee"), "Ash", "3/5 attack Cai").target == 3


def test_a_sheathed_weapon_is_drawn_by_default_if_a_later_set_can_use_it():
    fight = aimed(cast(Ash={"weapon": "plain", "sheathed": True}, Bree={}), "Ash", "Bree")
    uses = [each.use for each in planning.intents(fight, fight[1], [Set(6, 9), Set(1, 2)])]
    assert uses == [Use.ATTACK, Use.DRAW]
    assert planning.intents(fight, fight[1], [Set(6, 9)])[0].use is Use.ATTACK
    dazed, sets = fight[1].with_stance(cancels=1), [Set(1, 2), Set(2, 3), Set(6, 9)]
    assert [each.use for each in planning.intents(fight, dazed, sets)][1] is Use.DRAW


def test_a_gmc_has_no_tactical_step():
    with pytest.raises(RuleError, match="Tactical Step"):
        intent(cast(Ash={}, Brute={"deed": 1}), "Brute", "3/4 step")


def test_bide_your_time_moves_a_d6_to_the_very_next_roll():
    fight = cast(Ash={"battle": 2, "gifts": (Gift.BIDE_YOUR_TIME,)}, Bree={})
    pools = []
    for gift in (Gift.BIDE_YOUR_TIME, None, None):
        ash = fight[1].with_stance(gift=gift)
        pools.append(declaring.pool(fight, ash).total.d6)
        fight = fight.with_fighter(declaring.after_roll(fight, ash))
    assert pools == [1, 3, 2]


def test_brace_yourself_heals_once_a_scene_and_only_if_hp_is_missing():
    fight = cast(Ash={"battle": 2, "gifts": (Gift.BRACE_YOURSELF,)}, Bree={})
    assert declaring.gifts(fight, fight[1]) == {Gift.BRACE_YOURSELF: "no HP is missing"}
    fight = rounds.next_round(counted_up(shown(fight, Bree=["3/4 attack"])))
    fight = fight.with_fighter(
        declaring.after_roll(fight, fight[1].with_stance(gift=Gift.BRACE_YOURSELF))
    )
    assert hp(fight, "Ash") == 8
    with pytest.raises(RuleError, match="already used"):
        declaring.after_roll(fight, fight[1].with_stance(gift=Gift.BRACE_YOURSELF))
