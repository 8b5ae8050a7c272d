"""From naming a task to its pool."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import assert_never

from rules.errors import RuleError
from rules.sixten import gift_use, pools, slots
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.effects import Effect, EffectTarget, MarkUsed
from rules.sixten.gifts import AnyGift
from rules.sixten.herbs import HouseHerb
from rules.sixten.house.options import UNSET, Options
from rules.sixten.pools import TIER_DICE, ItemisedPool
from rules.sixten.scene import Visit
from rules.sixten.sheet import Modifier, Pc
from rules.sixten.skills import HouseCategory, RollSpec, Skill
from rules.sixten.tasks import catalog, option_codes
from rules.sixten.tasks.base import (
    Circumstances,
    Participant,
    Preparation,
    TargetKind,
    Task,
    TaskChoice,
    way_label,
)
from rules.sixten.tasks.world import World
from rules.state import CharacterId, LabelledEnum, State
from rules.wording import listed

FROM_THE_GM = "From the GM"
MOST_FROM_THE_GM = 5  # dice of each kind, either way

ON_THE_COUNT = {
    "battle": "A Battle is under way, so your blows go on its count",
    **dict.fromkeys(
        ("dodge", "parry", "catch", "resist", "refute"),
        "An encounter is under way, so your defence goes on its count",
    ),
}


class RollAdvantage(LabelledEnum):
    """What a player can bring to a roll, if the story bears it out."""

    LOVE = "love"
    LOVE_STANDS_IN = "love_stands_in"
    HATE = "hate"
    HATE_STANDS_IN = "hate_stands_in"
    MEMORY = "memory"

    @property
    def skill(self) -> Skill:
        match self:
            case RollAdvantage.LOVE | RollAdvantage.LOVE_STANDS_IN:
                return Skill.LOVE
            case RollAdvantage.HATE | RollAdvantage.HATE_STANDS_IN:
                return Skill.HATE
            case RollAdvantage.MEMORY:
                return Skill.OBSERVATION
            case _:
                assert_never(self)

    @property
    def stands_in(self) -> bool:
        return self in (RollAdvantage.LOVE_STANDS_IN, RollAdvantage.HATE_STANDS_IN)


class RollDeclaration(State, frozen=True):
    task: str
    target: CharacterId | None = None
    choices: dict[str, str] = {}
    angles: tuple[RollAdvantage, ...] = ()
    gift: AnyGift | None = None
    herb: HouseHerb | None = None  # one that is sought


@dataclass(frozen=True)
class RollSetup:
    """A declaration by one PC. `tidy` drops from it whatever does not fit that PC."""

    me: Participant
    asked: RollDeclaration
    target: Participant | None = None
    in_battle: bool = False
    world: World = field(default_factory=World)
    options: Options = UNSET
    house: HouseCategory | None = None  # that of the task, which the PC may lack
    opposed: bool = False
    unasked: bool = False  # nobody has called for it
    rolled: Skill | None = None  # that of dice that are cast already
    extra_dice: Pool | None = None  # that the GM adds or takes away

    @property
    def sheet(self) -> Pc:
        assert isinstance(self.me.sheet, Pc)
        return self.me.sheet

    @cached_property
    def task(self) -> Task:
        house = [self.house] if self.house else catalog.house_of(self.sheet)
        return catalog.find(self.asked.task, house)

    def _circumstances(self, choices: Mapping[str, str]) -> Circumstances:
        return Circumstances(self.me, self.sheet, self.target or self.me, choices, self.world)

    @cached_property
    def choices_on_offer(self) -> tuple[TaskChoice, ...]:
        if self.task.choices_for:
            return self.task.choices_for(self._circumstances(self.asked.choices))
        return self.task.choices

    @cached_property
    def preparation(self) -> Preparation:
        if self.task.prepare:
            return self.task.prepare(self._circumstances(self.choices))
        return Preparation()

    @cached_property
    def choices(self) -> dict[str, str]:
        chosen = {}
        for choice in self.choices_on_offer:
            given = self.asked.choices.get(choice.name, "")
            values = [str(option.value) for option in choice.options]
            is_free_text = not values
            chosen[choice.name] = given if is_free_text or given in values else values[0]
        return chosen

    def _names_for(self, skill: Skill) -> list[str]:
        """Those in the PC's Love or Hate slots that this roll could be for or against."""
        usual_skill, _ = self.task.ways[0]
        if self.task.against or usual_skill in (Skill.LOVE, Skill.HATE):
            return []
        if skill is Skill.HATE and self.task.aim is TargetKind.HELP:
            return []
        is_hated = self.target and self.me.feels(Skill.HATE, self.target)
        if skill is Skill.HATE and usual_skill is Skill.PERSUASION and is_hated:
            return []  # with the hated, only whether they know decides the dice
        fitting_aim = TargetKind.HELP if skill is Skill.LOVE else TargetKind.HURT
        if self.task.aim is fitting_aim and self.target:
            return [self.target.name] if self.me.feels(skill, self.target) else []
        is_attack = self.task.aim is TargetKind.HURT
        victim = self.me.slot_for(skill, self.target) if is_attack and self.target else None
        return [slot.text for slot in slots.filled(self.sheet, skill) if slot != victim]

    @cached_property
    def angles_on_offer(self) -> dict[RollAdvantage, str]:
        """Each with what must be true of the roll, and what it gives."""
        offers = {}
        for bonus, stand_in, purpose, stand_in_purpose in (
            (
                RollAdvantage.LOVE,
                RollAdvantage.LOVE_STANDS_IN,
                "To help or protect",
                "To save the life of",
            ),
            (
                RollAdvantage.HATE,
                RollAdvantage.HATE_STANDS_IN,
                "To harm or humiliate",
                "To harm or humiliate",
            ),
        ):
            skill = bonus.skill
            if names := listed(self._names_for(skill), "or"):
                offers[bonus] = f"{purpose} {names}: {self._tier_dice(skill).as_modifier}"
                if skill in self.task.stand_ins:
                    instead = f"roll {skill.label} {self.sheet.skills[skill]} instead"
                    offers[stand_in] = f"{stand_in_purpose} {names}: {instead}"
        memories = slots.usable_memories(self.sheet)
        if memories and self.task.key in ("track", "spot"):
            names = listed((slot.text for slot in memories), "or")
            dice = self._tier_dice(Skill.OBSERVATION)
            offers[RollAdvantage.MEMORY] = f"Tracking {names}: {dice.as_modifier}"
        return offers

    def _tier_dice(self, skill: Skill) -> Pool:
        return TIER_DICE[self.sheet.tier(skill)]

    @cached_property
    def angles(self) -> tuple[RollAdvantage, ...]:
        """One Skill at most stands in, and then gives no bonus of its own."""
        asked = [angle for angle in self.asked.angles if angle in self.angles_on_offer]
        stand_in = next((angle for angle in asked if angle.stands_in), None)
        bonuses = [angle for angle in dict.fromkeys(asked) if not angle.stands_in]
        if stand_in is None:
            return tuple(bonuses)
        others = [angle for angle in bonuses if angle.skill is not stand_in.skill]
        return (*others, stand_in)

    @cached_property
    def trial(self) -> RollSpec | None:
        stand_in = next((angle.skill for angle in self.angles if angle.stands_in), None)
        trials = catalog.roll_specs_for(self.sheet, self.task, stand_in)
        return pools.best(self.sheet, trials, self.rolled)

    @cached_property
    def gifts_on_offer(self) -> dict[AnyGift, str]:
        if self.trial is None or self.task.d6s:
            return {}
        bare = self._pool(self.trial, None).total
        return gift_use.before(self.sheet, self.trial, bare, has_target=self.target is not None)

    @property
    def takes_target(self) -> bool:
        """A Gift can work on someone, though the task is aimed at nobody."""
        trial = self.trial
        gifts = gift_use.attached(self.sheet, trial) if trial and trial.counts_as else []
        return self.task.aim is not TargetKind.NONE or any(map(gift_use.needs_target, gifts))

    @property
    def gift(self) -> AnyGift | None:
        gift = self.asked.gift
        return gift if gift and self.gifts_on_offer.get(gift) == "" else None

    @property
    def tidy(self) -> RollDeclaration:
        target = self.target.id if self.target and self.takes_target else None
        return RollDeclaration(
            self.task.key, target, self.choices, self.angles, self.gift, self.preparation.herb
        )

    @property
    def pool(self) -> ItemisedPool | None:
        return self._pool(self.trial, self.gift) if self.trial else None

    def _pool(self, trial: RollSpec, gift: AnyGift | None) -> ItemisedPool:
        sheet = self.sheet
        if (self.target and self.target.feels(Skill.HATE, self.me)) or self.task.key == "resist":
            sheet = sheet.without(lambda condition: condition.kind is ConditionKind.ALLURING)
        extra = [*self._modifiers(), *gift_use.dice_of(gift)]
        is_attack = self.task.aim is TargetKind.HURT or trial.skill is Skill.BATTLE
        armed = is_attack and self.choices.get("with") not in option_codes.NO_WEAPON
        pool = pools.pool(sheet, trial, extra, armed, self.options)
        if self.task.d6s:
            stat = trial.skill.stat
            size = pool.base.dice.d10
            return pool.but(
                base=Modifier(f"One d6, {stat.label} {size}", Pool(self.task.d6s, size))
            )
        return pool

    def _modifiers(self) -> Iterator[Modifier]:
        yield from self.preparation.modifiers
        if self.extra_dice:
            yield Modifier(FROM_THE_GM, self.extra_dice)
        for choice in self.choices_on_offer:
            for option in choice.options:
                if option.value == self.choices[choice.name] and option.dice != Pool():
                    yield Modifier(option.label, option.dice)
        if self.task.dice:
            dice = self.task.dice(self.sheet, self.choices)
            if dice != Pool():
                yield Modifier(self.task.dice_source, dice)
        for angle in self.angles:
            if not angle.stands_in:
                yield Modifier(angle.label, self._tier_dice(angle.skill))
        if self.target:
            yield from self._feelings(self.target)

    def _feelings(self, target: Participant) -> Iterator[Modifier]:
        """What Love and Hate for the target do to the roll, whatever the player chooses."""
        hated = self.me.slot_for(Skill.HATE, target)
        if self.task.aim is TargetKind.HURT and not hated and self.me.feels(Skill.LOVE, target):
            yield self.me.feeling_for(Skill.LOVE, target, -self._tier_dice(Skill.LOVE))
        elif hated and self.task.key == "persuade" and hated.known:
            yield Modifier(f"{target.name} knows of your Hate", -self._tier_dice(Skill.HATE))
        elif hated and self.task.key == "resist" and not hated.known:
            dice = self._tier_dice(Skill.HATE)
            yield Modifier(f"Secretly hates {target.name}", dice, secret=True)

    @property
    def resists_a_secret(self) -> bool:
        """The task's very name would then give the condition away."""
        return self.sheet.has_in_secret(self.task.against)

    @property
    def why_not(self) -> str:
        if self.why_not_at_all:
            return self.why_not_at_all
        assert self.pool
        for_love = any(angle.skill is Skill.LOVE for angle in self.angles)
        if for_love and self.task.needs_a_person and not self.target:
            return "To draw on Love, choose the loved one that it is for"
        total = self.pool.total
        return "" if total.rollable else f"With {total} there is no roll"

    @property
    def why_not_at_all(self) -> str:
        """What rules the task out, whatever dice are brought to it."""
        task = self.task
        pool = self.pool
        if pool is None:
            needs = listed(map(way_label, task.ways), "or")
            return f"This needs {needs}"
        if task.only_when and self.unasked:
            return f"{task.name} is rolled only when {task.only_when}"
        if self.in_battle and task.key in ON_THE_COUNT and not self.opposed:
            return ON_THE_COUNT[task.key]
        if task.against and not self.sheet.has(task.against):
            return "There is nothing to resist"
        if self.sheet.helpless and not (task.against or self.sheet.fate):
            return "At 0 HP you are helpless"
        if task.once_a_scene and task.key in self.sheet.used:
            return f"{task.name} can be rolled once a scene"
        if self.preparation.why_not:
            return self.preparation.why_not
        return pool.banned

    def check(self) -> None:
        if self.why_not:
            raise RuleError(f"{self.why_not}.")
        gift_use.check(self.gifts_on_offer, self.asked.gift)

    def begin(self, visit: Visit, gifted: tuple[Effect, ...] | None = None) -> EffectTarget:
        """The PC's sheet and visit once the dice are cast. `gifted` is what the Gift came to."""
        self.check()
        assert self.trial
        if gifted is None:
            gifted = gift_use.effects_of(self.gift, self.trial)
        subject = EffectTarget(self.sheet, visit)
        subject = gift_use.on_rolling_with(subject, self.trial, self.gift, gifted)
        for cost in self.preparation.costs:
            if cost.who == self.me.id:
                subject = subject.after(*cost.effects)
        return subject.after(MarkUsed(self.task.key)) if self.task.once_a_scene else subject
