"""What the sets of one roll can be spent on outside an encounter, and on whom."""

import pytest

from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Set
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Slot
from rules.sixten.skills import FIELDS, Category, HouseCategory, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import SetAssignment
from rules.sixten.thresholds import Threshold
from tests.rules.rollers import EVERYTHING, Rolled, adept, attempt, points

ASH, BREE, CAI = 1, 2, 3
LORE = HouseCategory(id="runes", name="Runes", skill=Skill.EDUCATION, text="Reads old stones.")


def repick(rolled, task, target=None, **choices):
    pick = SetAssignment(rolled.result.picks[0].set, task, target, choices)
    rolled.reshape(rolled.result.shape.but(picks=rolled.result.repick(0, pick)))
    return rolled.result.read()


@pytest.mark.parametrize(
    ("skill", "task"),
    [(Skill.ATHLETICS, "preen"), (Skill.GRACE, "stealth"), (Skill.EDUCATION, "navigate")],
)
def test_every_category_of_the_skill_can_share_a_roll_and_no_other(skill, task):
    uses = Rolled(adept(), task, "1,5/2,9").result.uses
    assert {dict(each.ways)[skill] for each in uses} == set(FIELDS[skill])


def test_the_books_run_jump_and_swim_on_one_roll():
    diver = adept(action=3, skills={Skill.ATHLETICS: 3})
    said = Rolled(diver, "run", "1,1,1/2,3,4", "1/2 1/3:jump 1/4:swim").said
    assert all(part in said for part in ("You run 19 feet", "16 feet along", "You swim 1 yard"))


def test_jump_sets_add_up():
    jumper = adept(action=3, skills={Skill.ATHLETICS: 3})
    assert "Running, you clear 18 feet along" in Rolled(jumper, "jump", "1,1,1/2,3,4").said


def test_throw_sets_add_up():
    said = Rolled(adept(), "throw", "2,5/7,9", "5/7 2/9").said
    assert said == "It flies 16 yards if light, or 16 feet if heavy, with accuracy 2 of 6."


def test_each_one_set_task_of_a_shared_roll_gets_its_set():
    said = Rolled(adept(), "navigate", "1,5/2,9", "1/2 5/9:forecast").said
    assert said.startswith("You know where you are. You foresee 45 hours")


def test_a_task_that_is_given_no_set_fails():
    rolled = Rolled(adept(), "stamina", "1,6/2,2", "1/2:jump")
    assert rolled.me.has(ConditionKind.SPENT)


def test_a_shared_task_has_choices_of_its_own():
    rolled = Rolled(adept(), "navigate", "1,6/2,2")
    assert "It takes 2 weeks" in repick(rolled, "craft", size="A house").lines[-1]


def test_a_shared_task_is_still_once_a_scene():
    healer = Rolled(adept(), "navigate", "1,5/2,9", "1/2 5/9:first_aid").me
    assert "once a scene" in attempt(healer, "first_aid").why_not
    with pytest.raises(RuleError, match="cannot be spent on that"):
        Rolled(healer, "navigate", "1,5/2,9", "1/2 5/9:first_aid")


def test_sharing_is_no_way_round_a_penalty():
    with pytest.raises(RuleError, match=r"has not paid \(Winter"):
        repick(Rolled(adept(), "navigate", "1,5/2,9"), "browse", season="Winter")


def test_a_gift_for_one_category_answers_to_the_sets_spent_on_it():
    healer = adept(Gift.PRIDE_IN_HELP)
    assert Rolled(healer, "navigate", "1,6/2,9", "1/2 6/9:first_aid").reading.gift
    assert not Rolled(healer, "first_aid", "1,6/2,9", "1/2 6/9:navigate").reading.gift


@pytest.mark.parametrize("patient", [CAI, ASH, None])
def test_the_love_die_cannot_be_spent_on_someone_who_is_not_loved(patient):
    rolled = Rolled(adept(loves=["Bree"]), "first_aid", "1,1,1/2,2", other=adept(), angles="love")
    with pytest.raises(RuleError, match="only someone you love"):
        repick(rolled, "first_aid", patient)


def test_the_love_die_can_be_shared_among_the_loved():
    lover = adept(loves=["Bree", "Cai"])
    rolled = Rolled(lover, "first_aid", "1,1,1/2,2", other=adept(), angles="love")
    assert {offer.who for offer in repick(rolled, "first_aid", CAI).offers} == {BREE, CAI}


def test_the_love_die_cannot_heal_its_roller():
    tried = attempt(adept(loves=["Bree"]), "first_aid", angles="love")
    assert "choose the loved one" in tried.why_not


def test_love_gives_no_die_for_attacking_the_one_who_is_loved():
    assert attempt(adept(loves=["Bree"]), "battle", other=adept()).angles_on_offer == {}


def test_hate_dice_that_are_taken_go_only_against_the_hated():
    rolled = Rolled(adept(hates=["Bree"]), "battle", "1,1,1/2,2", other=adept(), angles="hate")
    with pytest.raises(RuleError, match="only against someone you hate"):
        repick(rolled, "battle", CAI)
    assert "You have 1 dodge point." in repick(rolled, "parry").lines


@pytest.mark.parametrize("use", ["persuade", "histrionics"])
def test_the_hate_die_of_a_persuasion_goes_to_any_listener_but_the_hated(use):
    def turned_to_cai(hated):
        me = adept(Gift.HISTRIONICS, hates=[hated])
        rolled = Rolled(me, "persuade", "1,1,1/2,2", other=adept(), angles="hate")
        return rolled.result.repick(0, SetAssignment(Set(1, 2), use, CAI))[0].target

    with pytest.raises(RuleError, match="cannot go to someone you hate"):
        turned_to_cai(hated="Cai")
    assert turned_to_cai(hated="Dee") == CAI


def test_hate_dice_that_are_declined_leave_the_sets_free():
    rolled = Rolled(adept(hates=["Bree"]), "battle", "1,1/2,2", other=adept())
    assert {offer.who for offer in repick(rolled, "battle", CAI).offers} == {BREE, CAI}


def test_a_loved_one_is_attacked_only_if_the_price_was_paid_before_the_roll():
    rolled = Rolled(adept(loves=["Cai"]), "battle", "1,1/2,2", other=adept())
    with pytest.raises(RuleError, match="Loves Cai"):
        repick(rolled, "battle", CAI)


def test_a_set_does_not_turn_to_someone_who_knows_of_the_hate():
    hater = adept().with_slots(Skill.HATE, (Slot("Cai", known=True),))
    with pytest.raises(RuleError, match="knows of your Hate"):
        repick(Rolled(hater, "persuade", "1,1/2,2", other=adept()), "persuade", CAI)


@pytest.mark.parametrize(("eq", "refusal"), [(0, "cannot be spent on that"), (1, "you have 1")])
def test_histrionics_is_never_free(eq, refusal):
    me = adept(Gift.HISTRIONICS).plus(Threshold.EQ, eq - 10)
    with pytest.raises(RuleError, match=refusal):
        Rolled(me, "persuade", "1,1/2,2", "1/2:histrionics 1/2:histrionics", other=adept())


def test_histrionics_costs_nothing_when_there_is_no_eq_to_take():
    spent = adept().plus(Threshold.EQ, -10)
    rolled = Rolled(adept(Gift.HISTRIONICS), "persuade", "1,6/2,2", "1/2:histrionics", other=spent)
    assert points(rolled.me) == (10, 10, 10)


def test_a_house_category_is_a_task_for_whoever_has_it():
    scholar = adept(categories=(Category(Skill.EDUCATION, LORE),))
    [task] = catalog.by_skill(scholar)[Skill.EDUCATION]
    assert (task.name, task.text) == ("Runes", "Reads old stones.")
    assert Rolled(scholar, task.key, "2,5/3,9").reading.sets == (Set(2, 3), Set(5, 9))


@pytest.mark.parametrize(
    ("task", "sets"), [("navigate", "2/3 5/9:house_runes"), ("house_runes", "5/9 2/3:navigate")]
)
def test_a_house_category_shares_a_roll_with_the_books(task, sets):
    scholar = adept(categories=(*EVERYTHING, Category(Skill.EDUCATION, LORE)))
    assert set(Rolled(scholar, task, "2,5/3,9", sets).reading.lines) == {
        "You know where you are.",
        "You succeed, with 5/9: 5 for effect, on 9 for time.",
    }
