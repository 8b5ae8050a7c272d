"""A campaign's own Gifts, in rolls outside an encounter."""

import pytest

from rules.errors import RuleError
from rules.sixten import gift_use, scene
from rules.sixten.dice import Pool
from rules.sixten.gifts import Gift, GiftMoment, GiftPrice, HouseGift
from rules.sixten.house import copies
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import sheet
from tests.rules.rollers import Rolled, adept, attempt, points, pool

HEAL = HouseEffect(EffectKind.POINTS, Threshold.HP, 2)
SHAKE = HouseEffect(EffectKind.POINTS, Threshold.EQ, -3, on_other=True)


def gift(moment=GiftMoment.BEFORE_ROLL, skill=Skill.OBSERVATION, **terms):
    return HouseGift(id="knack", name="Knack", skill=skill, moment=moment, **terms)


def test_a_declared_gift_adds_its_dice():
    knack = gift(dice=Pool(-1, 2))
    assert pool(adept(knack), "notice", gift=knack) == "1d6/4d10"


def test_a_gift_for_one_category_is_offered_only_there():
    knack = gift(skill=Skill.GRACE, field=CategoryKind.STEALTH)
    assert attempt(adept(knack), "stealth").gifts_on_offer == {knack: ""}
    assert attempt(adept(knack), "roguery").gifts_on_offer == {}


def test_a_declared_gift_is_paid_for_as_the_dice_are_cast():
    knack = gift(price=GiftPrice(xp=2, hp=1, skep=2, eq=3))
    after = attempt(adept(knack).but(xp=3), "notice", gift=knack).begin(scene.Visit()).sheet
    assert (after.xp, points(after)) == (1, (9, 8, 7))


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"price": GiftPrice(xp=1)}, "it costs 1 XP"),
        ({"price": GiftPrice(eq=11)}, "it costs 11 Eq"),
        ({"dice": Pool(d6=-2)}, "a d6 must remain"),
        ({"dice": Pool(d10=-2)}, "a d10 must remain"),
        ({"effects": (SHAKE,)}, "it needs a target"),
    ],
)
def test_a_gift_that_cannot_be_paid_for_or_do_anything_is_refused(terms, reason):
    knack = gift(**terms)
    with pytest.raises(RuleError, match=reason):
        attempt(adept(knack), "notice", gift=knack).begin(scene.Visit())


@pytest.mark.parametrize(
    ("moment", "earns", "does_not"),
    [
        (GiftMoment.AFTER_SUCCESS, "1,6/2,2", "5,6/1,2"),
        (GiftMoment.AFTER_SIX, "1,6/2,7", "1,5/2,10"),
        (GiftMoment.AFTER_TEN, "1,5/2,10", "1,6/2,7"),
        (GiftMoment.AFTER_PERFECT, "1,6/2,10", "1,6/2,9"),
        (GiftMoment.AFTER_COLLISION, "3,3/1,3", "1,6/2,10"),
    ],
)
def test_a_free_gift_works_at_its_moment(moment, earns, does_not):
    me = adept(gift(moment, effects=(HEAL,)))
    assert [Rolled(me, "notice", faces).me.hp.now for faces in (earns, does_not)] == [12, 10]


def test_a_gift_with_a_price_waits_to_be_chosen():
    knack = gift(GiftMoment.AFTER_SUCCESS, price=GiftPrice(eq=1), effects=(HEAL,))
    assert points(Rolled(adept(knack), "notice", "1,6/2,2").me) == (10, 10, 10)
    assert points(Rolled(adept(knack), "notice", "1,6/2,2", gifts=(knack,)).me) == (12, 10, 9)


@pytest.mark.parametrize(("once", "hp"), [(True, 12), (False, 14)])
def test_a_gift_works_once_a_scene_if_it_says_so(once, hp):
    me = adept(gift(GiftMoment.AFTER_SUCCESS, effects=(HEAL,), once_a_scene=once))
    for _ in range(2):
        me = Rolled(me, "notice", "1,6/2,2").me
    assert me.hp.now == hp


def test_a_gift_is_not_spent_when_nothing_is_missing():
    knack = gift(GiftMoment.ANY_TIME, effects=(HEAL,), once_a_scene=True)
    assert gift_use.any_time(adept(knack).plus(Threshold.HP, 10)) == {knack: "no HP is missing"}


@pytest.mark.parametrize("moment", [GiftMoment.BEFORE_ROLL, GiftMoment.AFTER_SUCCESS])
def test_a_gift_works_on_a_target_even_if_the_task_has_none(moment):
    knack = gift(moment, effects=(SHAKE,))
    declared = knack if moment is GiftMoment.BEFORE_ROLL else None
    rolled = Rolled(adept(knack), "notice", "1,6/2,2", other=adept(), gift=declared)
    assert (points(rolled.me), points(rolled.other)) == ((10, 10, 10), (10, 10, 7))


def test_the_dice_of_an_effect_are_rolled_when_the_result_is_used():
    knack = gift(GiftMoment.AFTER_SUCCESS, effects=(HEAL.but(die=6),))
    rolled = Rolled(adept(knack), "notice", "1,6/2,2", then=(3, 4))
    assert (rolled.result.read().offers, rolled.me.hp.now) == ((), 17)


def test_a_gmc_is_given_no_dice_for_a_next_roll():
    hex_ = gift(effects=(HouseEffect(EffectKind.NEXT_ROLL, dice=Pool(d6=-1), on_other=True),))
    assert gift_use.effects_on_target(hex_, sheet(deed=1)) == ()


def test_a_house_gift_is_the_rolls_one_gift():
    knack = gift(GiftMoment.AFTER_SIX, Skill.GRACE, effects=(HEAL,))
    me = adept(knack, Gift.CRUEL_EYE)
    assert Rolled(me, "archery", "6,6/1,7", other=adept()).other.hp.now == 4
    assert Rolled(me, "archery", "6,6/1,7", other=adept(), gifts=()).other.hp.now == 3


def test_a_carried_bonus_follows_its_gifts_rename():
    edge = HouseEffect(EffectKind.NEXT_ROLL, dice=Pool(d6=1))
    knack = gift(GiftMoment.AFTER_SUCCESS, effects=(edge,))
    me = Rolled(adept(knack), "notice", "1,6/2,2").me
    renamed = copies.rewritten(me, {knack.id: knack.but(name="Flair")})
    assert [each.source for each in attempt(renamed, "notice").pool.modifiers] == ["Flair"]
