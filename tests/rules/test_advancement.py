import pytest

from rules.errors import RuleError
from rules.sixten import advancement as xp
from rules.sixten.capacities import capacities
from rules.sixten.sheet import Slot
from rules.sixten.skills import Category, CategoryKind, Skill, Stat
from rules.sixten.thresholds import Threshold, Track
from tests.rules.rollers import adept

LIFT = (Category(Skill.ATHLETICS, CategoryKind.LIFT),)


def rich(**spec):
    return adept(categories=(), loves=["Bram"], hates=["Varr"], **spec).but(xp=99)


def language(subject):
    return xp.AddCategory(Category(Skill.EDUCATION, CategoryKind.LANGUAGE, subject))


@pytest.mark.parametrize(
    ("purchase", "cost", "changed", "to"),
    [
        (xp.RaiseStat(Stat.ACTION), 5, "stats", {Stat.ACTION: 3}),
        (xp.RaiseSkill(Skill.GRACE), 1, "skills", {Skill.GRACE: 3}),
        (xp.RaiseThreshold(Threshold.EQ), 1, "thresholds", {Threshold.EQ: Track(11, 21)}),
        (xp.AddSlot(Skill.LOVE), 1, "slots", {Skill.LOVE: (Slot("Bram"), Slot())}),
        (xp.EmptySlot(Skill.HATE, Slot("Varr")), 1, "slots", {Skill.HATE: (Slot(),)}),
        (xp.AddCategory(LIFT[0]), 1, "categories", LIFT),
    ],
    ids=str,
)
def test_a_purchase_changes_one_thing_and_can_be_taken_back(purchase, cost, changed, to):
    before = rich()
    bought = xp.buy(before, purchase)
    value = getattr(before, changed) | to if isinstance(to, dict) else to
    assert bought == before.but(xp=99 - cost, **{changed: value})
    assert xp.take_back(bought, -cost, purchase) == before
    with pytest.raises(RuleError, match=f"costs {cost} XP, and you have {cost - 1}"):
        xp.buy(before.but(xp=cost - 1), purchase)


@pytest.mark.parametrize(
    ("purchase", "times", "cap"),
    [
        (xp.RaiseStat(Stat.ACTION), 3, "maximum of 5"),
        (xp.RaiseSkill(Skill.GRACE), 8, "maximum of 10"),
        (xp.RaiseThreshold(Threshold.HP), 20, "maximum of 40"),
        (xp.AddSlot(Skill.HATE), 9, "only 10 Hate slots"),
        (xp.AddSlot(Skill.OBSERVATION), 5, "only 5 memory slots"),
        (xp.AddCategory(LIFT[0]), 1, "already on the sheet"),
    ],
    ids=str,
)
def test_the_caps(purchase, times, cap):
    sheet = rich()
    for _ in range(times):
        sheet = xp.buy(sheet, purchase)
    with pytest.raises(RuleError, match=cap):
        xp.buy(sheet, purchase)


def test_a_language_takes_a_subject_and_repeats_up_to_ten_categories():
    sheet = rich()
    with pytest.raises(RuleError, match="which Language"):
        xp.buy(sheet, language(""))
    for number in range(10):
        sheet = xp.buy(sheet, language(f"Tongue {number}"))
    with pytest.raises(RuleError, match="its 10 categories"):
        xp.buy(sheet, language("One more"))


@pytest.mark.parametrize("mood", ["sullen", "enraged"])
def test_forgiving_needs_a_kind_mood_and_replacing_does_not(mood):
    forgive = xp.EmptySlot(Skill.HATE, Slot("Varr"))
    with pytest.raises(RuleError, match="Bold, Smug or Rhapsodic"):
        xp.buy(rich(mood=mood), forgive)
    replaced = xp.buy(rich(mood=mood), forgive.but(new=Slot("Worse")))
    assert (replaced.slots[Skill.HATE], replaced.xp) == ((Slot("Worse"),), 98)


def test_a_replaced_love_is_a_new_love():
    purchase = xp.EmptySlot(Skill.LOVE, Slot("Bram"), Slot("Oona"))
    assert xp.buy(rich(), purchase).next_mood == "rhapsodic"
    assert xp.take_back(xp.buy(rich(), purchase), -1, purchase) == rich()


@pytest.mark.parametrize(
    ("action", "row"),
    [
        (1, (25, 75, 1, 2, 2, 1)),
        (2, (50, 150, 2, 4, 4, 2)),
        (3, (75, 225, 3, 6, 5, 2.5)),
        (4, (100, 300, 4, 8, 6, 3)),
        (5, (150, 450, 5, 10, 7, 3.5)),
    ],
)
def test_capacities_follow_action(action, row):
    able = capacities(rich(action=action))
    assert (
        able.carry,
        able.lift,
        able.move,
        able.sprint,
        able.running_jump,
        able.standing_jump,
    ) == row


def test_mubruk_and_the_books_strongest_lift():
    mubruk = capacities(adept(categories=LIFT))
    assert (mubruk.carry, mubruk.lift, mubruk.holds_longer) == (75, 225, 2)
    giant = capacities(adept(categories=LIFT, action=5, skills={Skill.ATHLETICS: 5}))
    assert (giant.carry, giant.lift) == (190, 550)


def test_an_overload_calls_for_stamina_and_the_small_lift_less():
    assert capacities(rich()).overloads == (
        (75, "every 2–3 hours"), (100, "every hour"), (150, "every ten minutes"),
    )  # fmt: skip
    assert capacities(rich().but(gear=rich().gear.but(small=20))).lift == 120
