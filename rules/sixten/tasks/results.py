"""From the dice of a task to what they come to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from rules.errors import RuleError
from rules.sixten import assembly, gift_use
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Roll, Set
from rules.sixten.gifts import AnyGift, Gift, HouseGift
from rules.sixten.house.options import UNSET, Options
from rules.sixten.pools import ItemisedPool
from rules.sixten.repairables import Repairable
from rules.sixten.sheet import Pc
from rules.sixten.skills import HouseCategory, RollSpec, Skill
from rules.sixten.tasks import catalog, opposed, reading
from rules.sixten.tasks.base import (
    GameFound,
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    Participant,
    SetAssignment,
    TargetKind,
    Task,
    TimeTaken,
    hard_then_soon,
)
from rules.sixten.tasks.declaring import RollDeclaration, RollSetup
from rules.sixten.tasks.house import category_of, house_task
from rules.sixten.tasks.sharing import SharedRoll
from rules.sixten.tasks.world import World
from rules.state import State
from rules.wording import listed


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
    game: GameFound | None = None
    higher_d10_wins: bool = False  # the Option as it stood, so that a verdict never changes

    @property
    def best(self) -> Set | None:
        return self.best_under(Options(higher_d10_wins=self.higher_d10_wins))

    def best_under(self, options: Options) -> Set | None:
        return max(self.sets, key=opposed.rank(options), default=None)


@dataclass(frozen=True)
class RollResolver:
    me: Participant
    cast: MadeRoll
    shape: RollChoices = RollChoices()
    audience: tuple[int, ...] = ()
    world: World = field(default_factory=World)
    options: Options = UNSET
    person_of: Callable[[int], Participant | None] = field(default=lambda character: None)

    @property
    def sheet(self) -> Pc:
        assert isinstance(self.me.sheet, Pc)
        return self.me.sheet

    @cached_property
    def task(self) -> Task:
        return self.cast.task

    def task_of(self, key: str) -> Task:
        """That of a set. One for a house category that the PC has lost goes to the declared one."""
        if key in catalog.TASKS:
            return catalog.TASKS[key]
        house = map(house_task, catalog.house_of(self.sheet))
        return next((task for task in house if task.key == key != self.task.key), self.task)

    @property
    def _one_set_in_all(self) -> bool:
        return self.cast.opposed or self.cast.declared.gift is Gift.ALL_OR_NOTHING

    @property
    def one_set(self) -> bool:
        """Whether only one set counts for the declared task."""
        return bool(self.task.best) or self._one_set_in_all

    def rank(self, dice: Set, task: Task | None = None) -> tuple[int, ...]:
        task = task or self.task
        if self.cast.opposed or task.key in opposed.CONTESTED:
            return opposed.rank(self.options)(dice)
        return (task.best or hard_then_soon)(dice)

    @cached_property
    def _best(self) -> Assembly:
        if self.one_set:
            return assembly.best_single(self.cast.roll, self.rank)
        return assembly.richest(self.cast.roll, self.task.worth)

    @cached_property
    def suggestions(self) -> dict[Assembly, str]:
        roll = self.cast.roll
        best = self._best
        offers = {best: "Best for this"}
        fastest = assembly.fastest(roll)
        if self.task.splits and fastest.sets and fastest.sets[0].d10 < best.sets[0].d10:
            offers[fastest] = "Fastest"
        if self.task.best and self.cast.trial.field and not self._one_set_in_all:
            every = assembly.hardest(roll)
            if len(every.sets) > len(best.sets) and len(self.uses) > 1:
                offers[every] = "Sets to share"
        if not self.cast.declared.gift and not self._gifts_for(best):
            for dice in reversed(assembly.possible(roll)):
                option = assembly.including(roll, dice)
                usable = [gift for gift, why_not in self._gifts_for(option).items() if not why_not]
                if usable and len(option.collisions) == len(best.collisions):
                    offers[option] = f"For {usable[0].label}"
                    break
        lesson = assembly.lesson(roll)
        if lesson and not best.collisions and self.teaches:
            offers[lesson] = f"Take a disaster, gain +1 {self.teaches.label}"
        return offers

    @property
    def teaches(self) -> Skill | None:
        skill = self.cast.trial.rolled
        return skill if not self.task.d6s and self.sheet.would_learn(skill, self.options) else None

    @cached_property
    def picks(self) -> tuple[SetAssignment, ...]:
        if self.shape.picks is not None:
            return self.shape.picks
        return self.picks_for(self._best.sets, ())

    def picks_for(
        self, sets: Sequence[Set], earlier: Sequence[SetAssignment]
    ) -> tuple[SetAssignment, ...]:
        """A set that was there before keeps its use; a new one goes to the declared task."""
        left = list(earlier)
        target = None if self.task.aim is TargetKind.NONE else self.cast.declared.target
        picks = []
        for dice in sets:
            kept = next((pick for pick in left if pick.set == dice), None)
            picks.append(kept or SetAssignment(dice, self.task.key, target))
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
    def sharing(self) -> SharedRoll:
        cast = self.cast
        target = self.person_of(cast.declared.target) if cast.declared.target else None
        declared = RollSetup(self.me, cast.declared, target, world=self.world, options=self.options)
        declared = replace(declared, house=category_of(self.task), rolled=cast.trial.skill)
        return SharedRoll(declared, cast.trial, cast.pool)

    @cached_property
    def uses(self) -> list[Task]:
        """What each set can be spent on."""
        return [self.task] if self._one_set_in_all else self.sharing.uses

    def repick(self, place: int, pick: SetAssignment) -> tuple[SetAssignment, ...]:
        if place >= len(self.picks) or self.picks[place].set != pick.set:
            raise RuleError(f"There is no longer a {pick.set} there.")
        if pick.task not in [task.key for task in self.uses]:
            raise RuleError(f"{pick.set} cannot be spent on that.")
        target = self.person_of(pick.target) if pick.target else None
        return self.sharing.assigned(self.picks, place, pick, self.task_of(pick.task), target)

    @property
    def loses_every_set(self) -> bool:
        if not self.built.collisions:
            return False
        if self.cast.opposed:
            return True
        return self.options.collision_loses_sets and self.gift is not Gift.BACK_TO_INITIAL_PREMISES

    @property
    def cause(self) -> str:
        """What its effects are said to come from."""
        tasks = (self.task_of(catalog.rolled_as(self.picks[place].task)) for place in self.counted)
        names = list(dict.fromkeys(task.name for task in tasks)) or [self.task.name]
        gift = self.gift or self.cast.declared.gift
        return listed([*names, gift.label] if isinstance(gift, HouseGift) else names)

    @cached_property
    def counted(self) -> list[int]:
        """The places of the sets that count. A collision is the outcome of a task that has one."""
        collided = bool(self.built.collisions)
        if self.loses_every_set:
            return []
        by_task: dict[str, list[int]] = {}
        for place, pick in enumerate(self.picks):
            if not pick.set.collides:
                by_task.setdefault(self.task_of(pick.task).key, []).append(place)
        counted = []
        for key, places in by_task.items():
            task = self.task_of(key)
            if not (task.best or self._one_set_in_all):
                counted += places
            elif not (task.best and collided):
                counted.append(self._the_one(task, places))
        return sorted(counted)

    def _the_one(self, task: Task, places: Sequence[int]) -> int:
        def merit(place: int) -> tuple[bool, tuple[int, ...]]:
            dice = self.picks[place].set
            return dice == self.shape.used, self.rank(dice, task)

        return max(places, key=merit)

    def _gifts_for(self, built: Assembly) -> dict[AnyGift, str]:
        """A Gift for one category answers only to the sets that are spent on it."""
        if self.cast.declared.gift or self.task.d6s:
            return {}
        trial = self.cast.trial
        successes: dict[RollSpec, list[Set]] = {trial: []}
        if not (built.collisions and self.options.collision_loses_sets):
            for pick in self.picks_for(built.successes, self.picks):
                ways = dict(self.task_of(pick.task).ways)
                spent_on = trial.but(field=ways.get(trial.skill, trial.field))
                successes.setdefault(spent_on, []).append(pick.set)
        gifts: dict[AnyGift, str] = {}
        for spec, sets in successes.items():
            gifts |= gift_use.after(self.sheet, spec, sets, built.collisions, bool(self._target))
        return gifts

    @property
    def _target(self) -> int | None:
        """Whom a Gift works on: the declared target, unless every set has gone elsewhere."""
        aimed_at = [pick.target for pick in self.picks if pick.target]
        declared = self.cast.declared.target
        return aimed_at[0] if aimed_at and declared not in aimed_at else declared

    @cached_property
    def gifts_on_offer(self) -> dict[AnyGift, str]:
        """One Gift a roll, so none beside Histrionics or one that was declared."""
        histrionic = any(pick.task == "histrionics" for pick in self.picks)
        return {} if histrionic else self._gifts_for(self.built)

    @property
    def gift(self) -> AnyGift | None:
        """Unless the player has said otherwise, the first that costs nothing."""
        usable = [gift for gift, why_not in self.gifts_on_offer.items() if not why_not]
        if self.shape.gifts is None:
            return next(filter(gift_use.is_free, usable), None)
        chosen = [gift.value for gift in self.shape.gifts]
        return next((gift for gift in usable if gift.value in chosen), None)

    def read(self, dice: Random | None = None) -> RollOutcome:
        """With no dice it is a preview, and leaves open whatever takes another roll."""
        facts = self._facts(dice)
        said = list(self._parts(facts))
        return RollOutcome(
            sets=tuple(facts.sets),
            collisions=facts.collisions,
            lines=tuple(line for line in said if isinstance(line, str)),
            offers=reading.merged(part for part in said if isinstance(part, OfferedEffects)),
            gift=facts.gift,
            minutes=sum(part.minutes for part in said if isinstance(part, TimeTaken)),
            repairables=tuple(part for part in said if isinstance(part, Repairable)),
            game=next((part for part in said if isinstance(part, GameFound)), None),
            higher_d10_wins=self.options.higher_d10_wins,
        )

    def _facts(self, dice: Random | None) -> OutcomeContext:
        declared = self.cast.declared
        gift = self.gift or declared.gift
        picks = (self.picks[place] for place in self.counted)
        return OutcomeContext(
            me=self.me,
            sheet=self.sheet,
            picks=tuple(pick.but(task=self.task_of(pick.task).key) for pick in picks),
            collisions=() if gift is Gift.BACK_TO_INITIAL_PREMISES else self.built.collisions,
            target=declared.target,
            choices=declared.choices,
            audience=self.audience,
            gift=gift,
            dice=dice,
            world=self.world,
            herb=declared.herb,
            options=self.options,
        )

    def _parts(self, facts: OutcomeContext) -> OutcomeParts:
        yield facts.mine(*gift_use.price_of(self.gift))
        if self.cast.opposed:
            yield from reading.of_contest(facts, self.task)
        else:
            lost = self.options.collision_loses_sets and facts.collisions and self.built.successes
            yield from reading.of_tasks(facts, self.task, self.task_of, bool(lost))
        yield from reading.of_gift(facts, self.cast.trial, self.gift, self._target)
