"""Love, Hate and memories, in rolls outside an encounter."""

import pytest

from rules.sixten.effects import EffectTarget
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog
from tests.rules.rollers import Rolled, adept, attempt, points, pool


@pytest.mark.parametrize(
    ("rating", "more", "less"), [(3, "3d6/2d10", "1d6/2d10"), (4, "2d6/3d10", "2d6/1d10")]
)
def test_the_two_tiers_of_love_hate_and_memory(rating, more, less):
    lover, hater, bree = (
        adept(love=rating, loves=["Bree"]),
        adept(hate=rating, hates=["Bree"]),
        adept(),
    )
    known = hater.with_slots(Skill.HATE, (Slot("Bree", known=True),))
    tracker = adept(skills={Skill.OBSERVATION: rating}).with_slots(
        Skill.OBSERVATION, (Slot("Bree"),)
    )
    assert pool(lover, "first_aid", other=bree, angles="love") == more
    assert pool(lover, "archery", other=bree) == less
    assert pool(hater, "archery", other=bree, angles="hate") == more
    assert (pool(hater, "resist", other=bree), pool(known, "resist", other=bree)) == (
        more,
        "2d6/2d10",
    )
    assert (pool(known, "persuade", other=bree), pool(hater, "persuade", other=bree)) == (
        less,
        "2d6/2d10",
    )
    assert pool(tracker, "track", angles="memory") == {3: "4d6/2d10", 4: "4d6/3d10"}[rating]


def test_love_and_hate_are_offered_only_where_they_fit():
    torn = adept(loves=["Cai"], hates=["Dee"])
    assert attempt(torn, "first_aid", other=adept()).angles_on_offer == {}
    assert attempt(adept(), "run").angles_on_offer == {}
    stand_ins = {
        skill: {
            task.key
            for task in catalog.LISTED
            if f"{skill}_stands_in" in attempt(torn, task.key).angles_on_offer
        }
        for skill in ("love", "hate")
    }
    assert stand_ins["love"] == {
        "battle", "first_aid", "treat_illness", "treat_poison", "swim", "swim_across", "swim_on",
        "lift", "stamina",
    }  # fmt: skip
    assert stand_ins["hate"] == {"battle", "notice", "spot", "track", "run", "stamina", "swim_on"}


def test_a_stand_in_gives_the_d6s_with_the_usual_stat_no_bonus_and_no_category():
    parent = adept(categories=(), action=3, love=5, loves=["Bree"])
    assert pool(parent, "swim", angles="love love_stands_in") == "5d6/3d10"
    assert (
        Rolled(parent, "swim", "1,1,1,1,1/1,1,1", angles="love_stands_in").result.teaches == "love"
    )


@pytest.mark.parametrize(("love", "eq"), [(0, 6), (3, 5), (4, 4)])
def test_persuasion_costs_equilibrium_and_more_from_someone_loved(love, eq):
    listener = adept(love=love, loves=["Ash"]) if love else adept()
    assert points(Rolled(adept(), "persuade", "4,6/5,5", other=listener).other) == (10, 10, eq)


def test_reason_costs_skepticism_and_togys_two_memories_are_armor():
    togy = adept().with_slots(Skill.OBSERVATION, (Slot("The treaty"), Slot("Harusuff")))
    [harm] = Rolled(adept(), "argue", "4,6/5,5", other=togy).reading.offers[0].effects
    assert points(EffectTarget(togy).after(harm).sheet) == (10, 6, 10)
    assert points(EffectTarget(togy).after(harm.but(memories=3)).sheet) == (10, 8, 10)
    giddy = togy.but(mood=togy.mood.RHAPSODIC)
    assert points(EffectTarget(giddy).after(harm.but(memories=2)).sheet) == (10, 6, 10)
    assert attempt(giddy, "track").angles_on_offer == {}
    assert attempt(giddy, "track").why_not == "No Observation rolls while Rhapsodic"


def test_resisting_persuasion_gives_points():
    assert Rolled(adept(), "resist", "2,5/3,9").said == "You have 7 points against it."


@pytest.mark.parametrize(
    ("task", "known", "d6s"),
    [("persuade", False, 2), ("persuade", True, 1), ("resist", False, 3), ("resist", True, 2)],
)
def test_persuasion_with_the_hated_takes_no_hate_die_on_top(task, known, d6s):
    hater = adept().with_slots(Skill.HATE, (Slot("Bree", known=known),))
    assert attempt(hater, task, other=adept(), angles="hate").pool.total.d6 == d6s


def test_turning_someone_else_against_the_hated_takes_the_hate_die():
    assert pool(adept(hates=["Dee"]), "persuade", other=adept(), angles="hate") == "3d6/2d10"


def test_turning_a_crowd_against_the_hated_takes_the_hate_die():
    assert pool(adept(hates=["Dee"]), "persuade", angles="hate") == "3d6/2d10"
