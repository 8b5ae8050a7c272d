"""From the dice of a task to what they come to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from rules.errors import RuleError
from rules.sixten import assembly, gift_use
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Roll, Set
from rules.sixten.effects import Effect, added_up
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.pools import ItemisedPool
from rules.sixten.repairables import Repairable
from rules.sixten.sheet import Pc
from rules.sixten.skills import HouseCategory, RollSpec, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import (
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    Participant,
    SetAssignment,
    Task,
    TimeTaken,
    hard_then_soon,
)
from rules.sixten.tasks.declaring import RollDeclaration
from rules.sixten.tasks.world import World
from rules.state import State


class MadeRoll(State, frozen=True):
    """A roll that has been made."""

    declared: RollDeclaration
    trial: RollSpec
    pool: ItemisedPool
    roll: Roll
    real: bool = False
    opposed: bool = False

    @property
    def task(self) -> Task:
        field = self.trial.field
        return catalog.find(self.declared.task, [field] if isinstance(field, HouseCategory) else [])


class RollChoices(State, frozen=True):
    """What the player makes of it. Whatever is None is left to the best suggestion."""

    picks: tuple[SetAssignment, ...] | None = None
    used: Set | None = None  # where only one set counts
    gifts: tuple[AnyGift, ...] | None = None  # one at most


class RollOutcome(State, frozen=True):
    """The sentences name nobody, so that anyone who may see the roll may read them."""

    sets: tuple[Set, ...] = ()
    collisions: tuple[Set, ...] = ()
    lines: tuple[str, ...] = ()
    offers: tuple[OfferedEffects, ...] = ()
    gift: AnyGift | None = None
    minutes: int = 0  # the time that it took, where the sentences give one
    repairables: tuple[Repairable, ...] = ()  # those that it changes, as they are afterwards

    @property
    def best(self) -> Set | None:
        return max(self.sets, key=hard_then_soon, default=None)


@dataclass(frozen=True)
class RollResolver:
    me: Participant
    cast: MadeRoll
    shape: RollChoices = RollChoices()
    audience: tuple[int, ...] = ()
    world: World = field(default_factory=World)

    @property
    def sheet(self) -> Pc:
        assert isinstance(self.me.sheet, Pc)
        return self.me.sheet

    @property
    def task(self) -> Task:
        return self.cast.task

    @property
    def one_set(self) -> bool:
        all_or_nothing = self.cast.declared.gift is Gift.ALL_OR_NOTHING
        return bool(self.task.best) or all_or_nothing or self.cast.opposed

    def rank(self, dice: Set) -> tuple[int, ...]:
        if self.task.best and not self.cast.opposed:
            return self.task.best(dice)
        return hard_then_soon(dice)

    @cached_property
    def suggestions(self) -> dict[Assembly, str]:
        roll = self.cast.roll
        if self.one_set:
            best = assembly.best_single(roll, self.rank)
        else:
            best = assembly.richest(roll, self.task.worth)
        offers = {best: "Best for this"}
        fastest = assembly.fastest(roll)
        if self.task.splits and fastest.sets and fastest.sets[0].d10 < best.sets[0].d10:
            offers[fastest] = "Fastest"
        if not self.cast.declared.gift and not self._gifts_for(best):
            for dice in reversed(assembly.possible(roll)):
                option = assembly.including(roll, dice)
                usable = [gift for gift, why_not in self._gifts_for(option).items() if not why_not]
                if usable and len(option.collisions) == len(best.collisions):
                    offers[option] = f"For {usable[0].label}"
                    break
        lesson = assembly.lesson(roll)
        if lesson and not best.collisions and self.teaches:
            offers[lesson] = "Learn from it"
        return offers

    @property
    def teaches(self) -> Skill | None:
        skill = self.cast.trial.rolled
        return skill if not self.task.d6s and self.sheet.would_learn(skill) else None

    @cached_property
    def picks(self) -> tuple[SetAssignment, ...]:
        if self.shape.picks is not None:
            return self.shape.picks
        return self.picks_for(next(iter(self.suggestions)).sets, ())

    def picks_for(
        self, sets: Sequence[Set], earlier: Sequence[SetAssignment]
    ) -> tuple[SetAssignment, ...]:
        """A set that was there before keeps its use; a new one goes to the declared task."""
        left = list(earlier)
        picks = []
        for dice in sets:
            kept = next((pick for pick in left if pick.set == dice), None)
            picks.append(kept or SetAssignment(dice, self.task.key, self.cast.declared.target))
            if kept:
                left.remove(kept)
        return tuple(picks)

    def with_sets(self, sets: Sequence[Set]) -> RollChoices:
        assembly.assemble(self.cast.roll, sets)  # refuses sets that the roll does not hold
        return self.shape.but(picks=self.picks_for(sets, self.picks), used=None)

    @cached_property
    def built(self) -> Assembly:
        return assembly.assemble(self.cast.roll, [pick.set for pick in self.picks])

    @cached_property
    def uses(self) -> list[Task]:
        """What each set can be spent on."""
        task = self.task
        trial = self.cast.trial
        if self.one_set:
            return [task]
        tasks = [task]
        if task.splits and not trial.stand_in:
            owned = {(each.skill, each.field) for each in self.sheet.categories}
            same_skill = {(skill, field) for skill, field in owned if skill is trial.skill}
            for other in catalog.LISTED:
                if other.splits and other is not task and same_skill.intersection(other.ways):
                    tasks.append(other)
        tasks += [catalog.TASKS[key] for each in tasks for key in each.also]
        has_histrionics = Gift.HISTRIONICS in self.sheet.gifts and not self.cast.declared.gift
        return [each for each in tasks if each.key != "histrionics" or has_histrionics]

    def repick(self, place: int, pick: SetAssignment) -> tuple[SetAssignment, ...]:
        if place >= len(self.picks) or self.picks[place].set != pick.set:
            raise RuleError(f"There is no longer a {pick.set} there.")
        if pick.task not in [task.key for task in self.uses]:
            raise RuleError(f"{pick.set} cannot be spent on that.")
        if pick.target != self.cast.declared.target and self.cast.trial.stand_in:
            raise RuleError(f"With {self.cast.trial.rolled.label} standing in, the target stays.")
        return (*self.picks[:place], pick, *self.picks[place + 1 :])

    def _sets_that_count(self, built: Assembly) -> list[Set]:
        """The successes that count. In a task with one outcome, a collision is that outcome."""
        successes = list(built.successes)
        if not self.one_set:
            return successes
        if not successes or (built.collisions and (self.task.best or self.cast.opposed)):
            return []
        if self.shape.used in successes:
            return [self.shape.used]
        return [max(successes, key=self.rank)]

    def _gifts_for(self, built: Assembly) -> dict[AnyGift, str]:
        if self.cast.declared.gift or self.task.d6s:
            return {}
        return gift_use.after(self.sheet, self.cast.trial, built.successes, built.collisions)

    @cached_property
    def gifts_on_offer(self) -> dict[AnyGift, str]:
        """One Gift a roll, so none beside Histrionics or one that was declared."""
        histrionic = any(pick.task == "histrionics" for pick in self.picks)
        return {} if histrionic else self._gifts_for(self.built)

    @property
    def gift(self) -> AnyGift | None:
        """Unless the player has said otherwise, the first that costs nothing."""
        free = [gift for gift in self.gifts_on_offer if gift is not Gift.BACK_TO_INITIAL_PREMISES]
        wanted = free if self.shape.gifts is None else self.shape.gifts
        return next((gift for gift in wanted if self.gifts_on_offer.get(gift) == ""), None)

    def read(self, dice: Random | None = None) -> RollOutcome:
        """With no dice it is a preview, and leaves open whatever takes another roll."""
        sets = self._sets_that_count(self.built)
        gift = self.gift
        collisions = () if gift is Gift.BACK_TO_INITIAL_PREMISES else self.built.collisions
        picks = [pick for pick in self.picks if pick.set in sets][: len(sets)]
        said = list(self._lines(picks, collisions, dice))
        if effects := gift_use.effects_of(gift, self.cast.trial):
            said.append(OfferedEffects(self.me.id, effects))
        merged: dict[int, tuple[Effect, ...]] = {}
        for offer in said:
            if isinstance(offer, OfferedEffects) and offer.effects:
                merged[offer.who] = merged.get(offer.who, ()) + offer.effects
        return RollOutcome(
            tuple(sets),
            collisions,
            tuple(line for line in said if isinstance(line, str)),
            tuple(OfferedEffects(who, added_up(effects)) for who, effects in merged.items()),
            gift or self.cast.declared.gift,
            sum(part.minutes for part in said if isinstance(part, TimeTaken)),
            tuple(part for part in said if isinstance(part, Repairable)),
        )

    def _lines(
        self, picks: list[SetAssignment], collisions: tuple[Set, ...], dice: Random | None
    ) -> OutcomeParts:
        declared = self.cast.declared

        def facts(spent: Sequence[SetAssignment]) -> OutcomeContext:
            target = spent[0].target if spent else declared.target
            return OutcomeContext(
                me=self.me,
                sheet=self.sheet,
                picks=tuple(spent),
                collisions=collisions,
                target=target,
                choices=declared.choices,
                audience=self.audience,
                gift=declared.gift,
                dice=dice,
                world=self.world,
                herb=declared.herb,
            )

        if collisions:
            yield "A collision: disaster."
            if self.task.collide:
                yield from self.task.collide(facts([]))
        if self.cast.opposed:
            yield f"Your best set is {picks[0].set}." if picks else "You have no set."
            return
        if picks and collisions:
            yield "Your other sets still count, before it or after it as their d10s say."
        if not picks and not (collisions and self.task.collide):
            yield from self.task.fail(facts([]))
        for key in dict.fromkeys(pick.task for pick in picks):
            yield from catalog.TASKS[key].read(facts([pick for pick in picks if pick.task == key]))
