import pytest

from rules.errors import RuleError
from rules.sixten import advancement as xp
from rules.sixten import creation, growth, slots
from rules.sixten.dice import Pool
from rules.sixten.gift_wording import gift_terms
from rules.sixten.house.options import UNSET, Options, SlotGrowth
from rules.sixten.sheet import Slot
from rules.sixten.skills import FIELDS, Category, Skill, Stat
from rules.sixten.thresholds import Threshold, Track
from tests.rules.house_entries import ROW, SEA_LEGS
from tests.rules.rollers import adept

EACH_POINT = Options(slots=SlotGrowth.EACH_POINT)
FIVE = Options(slots=SlotGrowth.FIVE)
FOLLOW = Options(thresholds_follow=True)
CAP_5 = Options(skill_cap=5)
LOVE = xp.RaiseSkill(Skill.LOVE)
ROWING = Category(Skill.ATHLETICS, ROW)


def rich(**spec):
    """One slot each of Love and Hate, and 10 of 20 in every threshold."""
    return adept(categories=(), loves=["Bram"], hates=["Varr"], **spec).but(xp=99)


def room(sheet):
    return tuple(len(sheet.slots[skill]) for skill in (Skill.LOVE, Skill.HATE, Skill.OBSERVATION))


@pytest.mark.parametrize(
    ("options", "expected"), [(UNSET, (1, 2, 5)), (EACH_POINT, (1, 2, 5)), (FIVE, (5, 5, 5))]
)
def test_the_slots_that_a_hunter_starts_with(options, expected):
    assert room(creation.from_chart(1, 4).but(options=options).finish()) == expected


def test_five_slots_from_the_start_are_filled_only_up_to_the_rating():
    two_loves = {Skill.LOVE: (Slot("Bram"), Slot("Isolt"))}
    build = creation.from_chart(1, 4).but(options=FIVE, entries=two_loves)
    assert build.faults == {"slots": "Love starts with only 1 of its slots filled"}


@pytest.mark.parametrize(("options", "size"), [(EACH_POINT, 2), (UNSET, 1), (FIVE, 1)])
def test_whether_a_bought_point_of_love_brings_a_slot(options, size):
    assert room(xp.buy(rich(), LOVE, options)) == (size, 1, 0)


def test_a_point_of_observation_brings_no_slot():
    assert room(xp.buy(rich(), xp.RaiseSkill(Skill.OBSERVATION), EACH_POINT)) == (1, 1, 0)


def test_a_point_brings_no_eleventh_slot():
    full = growth.with_room(rich(), Skill.LOVE, 10)
    assert xp.buy(full, LOVE, EACH_POINT).slots == full.slots


@pytest.mark.parametrize(
    ("purchase", "threshold", "track"),
    [
        (xp.RaiseStat(Stat.ACTION), Threshold.HP, Track(15, 25)),
        (xp.RaiseStat(Stat.COMPOSURE), Threshold.EQ, Track(15, 25)),
        (xp.RaiseSkill(Skill.REASON), Threshold.SKEP, Track(11, 21)),
        (xp.RaiseSkill(Skill.GRACE), Threshold.HP, Track(10, 20)),
    ],
    ids=str,
)
def test_a_threshold_follows_only_under_the_option(purchase, threshold, track):
    before = rich()
    assert xp.buy(before, purchase, FOLLOW).thresholds == before.thresholds | {threshold: track}
    assert xp.buy(before, purchase).thresholds == before.thresholds


def test_a_threshold_follows_no_further_than_forty():
    sheet = rich().with_track(Threshold.HP, Track(38, 38))
    assert xp.buy(sheet, xp.RaiseStat(Stat.ACTION), FOLLOW).hp == Track(40, 40)


@pytest.mark.parametrize("options", [UNSET, EACH_POINT, FOLLOW])
@pytest.mark.parametrize(
    "purchase", [LOVE, xp.RaiseSkill(Skill.BATTLE), xp.RaiseStat(Stat.ACTION)], ids=str
)
def test_a_take_back_removes_just_what_the_purchase_brought(purchase, options):
    before = rich().with_track(Threshold.HP, Track(30, 38))
    bought = xp.buy(before, purchase, options)
    assert xp.take_back(bought, -purchase.cost, purchase.under(before, options)) == before


def test_a_point_whose_slot_is_filled_cannot_be_taken_back():
    purchase = LOVE.under(rich(), EACH_POINT)
    filled = slots.fill(xp.buy(rich(), purchase, EACH_POINT), Skill.LOVE, Slot("Isolt"))
    with pytest.raises(RuleError, match="has been filled since"):
        xp.take_back(filled, -1, purchase)


@pytest.mark.parametrize(("love", "refusal"), [(5, "at its maximum of 5"), (7, "past its maximum")])
def test_xp_raises_no_skill_past_the_cap(love, refusal):
    assert xp.buy(rich(love=love), LOVE).skills[Skill.LOVE] == love + 1
    with pytest.raises(RuleError, match=refusal):
        xp.buy(rich(love=love), LOVE, CAP_5)


@pytest.mark.parametrize(("options", "lessons"), [(UNSET, (Skill.LOVE,)), (CAP_5, ())])
def test_a_collision_teaches_only_under_the_cap(options, lessons):
    assert rich(love=5).learning(Skill.LOVE, options).lessons == lessons


def test_a_lesson_from_before_the_cap_came_down_raises_nothing():
    assert growth.learned(rich(love=7).learning(Skill.LOVE), CAP_5) == (rich(love=7), ())


def test_a_collisions_point_brings_no_slot_and_no_threshold_point():
    before = rich().learning(Skill.LOVE).learning(Skill.BATTLE)
    after, _ = growth.learned(before, EACH_POINT.but(thresholds_follow=True))
    assert after == rich(love=3, skills={Skill.BATTLE: 3})


@pytest.mark.parametrize(("options", "expected"), [(EACH_POINT, (3, 2, 0)), (FIVE, (5, 5, 0))])
def test_switching_tops_slots_up(options, expected):
    assert room(growth.after_switch(rich(love=3), UNSET, options)) == expected


def test_switching_tops_thresholds_up_and_leaves_the_fallen_down():
    sheet = rich().but(thresholds={**rich().thresholds, "hp": Track(0, 9), "eq": Track(5, 9)})
    tracks = growth.after_switch(sheet, UNSET, FOLLOW).thresholds
    assert tracks == {"hp": Track(0, 12), "eq": Track(8, 12), "skep": Track(10, 20)}


def test_switching_back_takes_nothing_away():
    generous = FIVE.but(thresholds_follow=True)
    sheet = growth.after_switch(rich(love=7), UNSET, generous)
    assert growth.after_switch(sheet, generous, CAP_5) == sheet


def test_an_option_that_is_not_switched_tops_nothing_up():
    assert growth.after_switch(rich(), EACH_POINT, EACH_POINT.but(session_xp=2)) == rich()


def test_a_house_category_counts_towards_the_ten():
    ten = tuple(Category(Skill.ATHLETICS, each) for each in FIELDS[Skill.ATHLETICS])
    with pytest.raises(RuleError, match="has its 10 categories"):
        xp.buy(rich().but(categories=ten), xp.AddCategory(ROWING))


def test_a_house_category_belongs_to_its_own_skill():
    with pytest.raises(RuleError, match="Grace has no category Row"):
        xp.buy(rich(), xp.AddCategory(Category(Skill.GRACE, ROW)))


@pytest.mark.parametrize(
    ("gift", "reason"),
    [
        (SEA_LEGS, ""),
        (SEA_LEGS.but(field=ROW.but(id="h_sail", name="Sail")), "needs Athletics (Sail)"),
        (SEA_LEGS.but(dice=Pool(d6=-1)), ""),
        (SEA_LEGS.but(dice=Pool(d6=-2)), "needs 2d6 to spare, and Athletics is only 2"),
        (SEA_LEGS.but(dice=Pool(d10=-2)), "needs 2d10 to spare, and Action is only 2"),
    ],
)
def test_why_a_house_gift_is_useless(gift, reason):
    assert rich().but(categories=(ROWING,)).why_useless(gift) == reason


def test_a_house_gift_is_put_in_words():
    assert gift_terms(SEA_LEGS) == "Before you roll Athletics (Row), for 1 Eq, once a scene: +1d10."
