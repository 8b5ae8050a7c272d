"""Rolls outside an encounter, made with the faces that a test names."""

from dataclasses import replace
from random import Random

from rules.sixten import histrionics
from rules.sixten.dice import Roll, Set
from rules.sixten.effects import EffectTarget
from rules.sixten.house.options import UNSET
from rules.sixten.scene import Visit
from rules.sixten.skills import FIELDS, Category, Skill, Stat
from rules.sixten.tasks.base import Participant, SetAssignment
from rules.sixten.tasks.declaring import RollAdvantage, RollDeclaration, RollSetup
from rules.sixten.tasks.results import MadeRoll, RollChoices, RollResolver
from rules.sixten.tasks.world import World
from rules.sixten.thresholds import Threshold, Track
from tests.rules.fighters import sheet

EVERYTHING = tuple(Category(skill, field) for skill, fields in FIELDS.items() for field in fields)


class LoadedDice(Random):
    """Seeded dice, which first show any faces that a test has named."""

    def __init__(self, *faces):
        super().__init__(610)
        self.coming = list(faces)

    def __new__(cls, *faces):
        return super().__new__(cls)

    def will_show(self, *faces):
        self.coming += faces

    def randint(self, low, high):
        return self.coming.pop(0) if self.coming else super().randint(low, high)


def adept(*gifts, categories=EVERYTHING, skills=None, **spec):
    """2 in every Stat and Skill, every category, and 10 of 20 in every threshold."""
    made = sheet(**{"love": 2, "hate": 2, **spec})
    feelings = {skill: made.skills[skill] for skill in (Skill.LOVE, Skill.HATE)}
    return made.but(
        stats=dict.fromkeys(Stat, 2) | {Stat.ACTION: spec.get("action", 2)},
        skills=dict.fromkeys(Skill, 2) | feelings | (skills or {}),
        thresholds=dict.fromkeys(Threshold, Track(10, 20)),
        categories=categories,
        gifts=gifts,
    )


def attempt(me, task, other=None, angles="", gift=None, world=None, options=UNSET, **choices):
    """`other` is the sheet of Bree, who is then the target."""
    target = Participant(2, "Bree", other) if other else None
    asked = RollDeclaration(
        task, other and 2, choices, tuple(map(RollAdvantage, angles.split())), gift
    )
    world = replace(world or World(), sheet_of={2: other}.get)
    return RollSetup(Participant(1, "Ash", me), asked, target, world=world, options=options)


def pool(me, task, **how):
    return str(attempt(me, task, **how).pool.total)


def points(character):
    return tuple(character.thresholds[each].now for each in Threshold)


class Rolled:
    """A whole roll. `me` and `other` are the sheets after it; `sets` are "3/5" or "3/5:task"."""

    def __init__(self, me, task, faces, sets=None, then=(), gifts=None, **how):
        tried = attempt(me, task, **how)
        cast = MadeRoll(tried.tidy, tried.trial, tried.pool, Roll.parse(faces, tried.pool.total))
        me = tried.begin(Visit()).sheet
        self.people = {
            1: Participant(1, "Ash", me),
            2: tried.target,
            3: Participant(3, "Cai", adept()),
        }
        self.result = RollResolver(
            Participant(1, "Ash", me),
            cast,
            RollChoices(gifts=gifts),
            (2,),
            tried.world,
            tried.options,
            self.people.get,
        )
        if sets is not None:
            words = [word.partition(":") for word in sets.split()]
            self.reshape(self.result.with_sets([Set.parse(dice) for dice, _, _ in words]))
            for place, (dice, _, use) in enumerate(words):
                pick = SetAssignment(Set.parse(dice), use or task, tried.asked.target)
                self.reshape(self.result.shape.but(picks=self.result.repick(place, pick)))
        self.reading = self.result.read(LoadedDice(*then))
        self.said = " ".join(self.reading.lines)
        sheets = {1: me, 2: how.get("other") or adept()}
        for offer in self.reading.offers:
            effects, price = histrionics.settled(offer.effects, sheets[offer.who], sheets[1])
            sheets[offer.who] = EffectTarget(sheets[offer.who]).after(*effects).sheet
            sheets[1] = sheets[1].plus(Threshold.EQ, -price)
        self.me, self.other = sheets[1], sheets[2]

    def reshape(self, shape):
        self.result = replace(self.result, shape=shape)
