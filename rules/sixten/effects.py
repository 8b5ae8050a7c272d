"""What a result, a herb or a condition does to someone."""

from typing import Self, assert_never

from msgspec import UNSET, UnsetType

from rules.errors import RuleError
from rules.sixten import guards, pouch, purging, scene, slots, weapons
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.herbs import AnyHerb
from rules.sixten.moods import Mood
from rules.sixten.sheet import MAX_ARMOR, CarriedBonus, Item, Pc, Sheet, Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import State
from rules.wording import counted, signed


class EffectTarget(State, frozen=True):
    """The character that an effect acts on. Outside a scene, the visit is thrown away."""

    sheet: Sheet
    visit: scene.Visit = scene.Visit()

    @property
    def pc(self) -> Pc:
        if not isinstance(self.sheet, Pc):
            raise RuleError("That works only for a PC.")
        return self.sheet

    def after(self, *effects: "Effect") -> Self:
        subject = self
        for effect in effects:
            if isinstance(effect, SetMood):
                subject = subject._in_mood(effect.mood)
                continue
            if isinstance(effect, GainCondition) and effect.condition.terms.holds:
                subject = subject._in_mood(effect.condition.terms.holds)
            subject = subject.but(sheet=effect.on(subject))
        return subject

    def _in_mood(self, mood: Mood) -> Self:
        """The mood then has a cause of its own, and outlasts any earlier herb."""
        conditions = tuple(each.but(mood=None) for each in self.sheet.conditions)
        sheet, visit = scene.force(self.sheet.but(conditions=conditions), self.visit, mood)
        return self.but(sheet=sheet, visit=visit)


class _Effect(State, frozen=True):
    """Each kind is stored under its tag, which must never change. `str` says what it does."""


class ChangePoints(_Effect, frozen=True, tag="Points"):
    threshold: Threshold
    amount: int

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.threshold.short}"

    def on(self, subject: EffectTarget) -> Sheet:
        return subject.sheet.plus(self.threshold, self.amount)


class Halve(_Effect, frozen=True, tag="Halve"):
    """The loss is half the current value, rounded down."""

    threshold: Threshold

    def __str__(self) -> str:
        return f"half {self.threshold.short} lost"

    def on(self, subject: EffectTarget) -> Sheet:
        sheet = subject.sheet
        return sheet.plus(self.threshold, -(sheet.thresholds[self.threshold].now // 2))


class Restore(_Effect, frozen=True, tag="Restore"):
    threshold: Threshold

    def __str__(self) -> str:
        return f"all {self.threshold.short} back"

    def on(self, subject: EffectTarget) -> Sheet:
        return subject.sheet.plus(self.threshold, subject.sheet.thresholds[self.threshold].most)


class DealDamage(_Effect, frozen=True, tag="Harm"):
    """One set's damage, before what the victim brings: armor, a guard, memories and love."""

    threshold: Threshold
    amount: int
    by: Slot
    memories: int = 0  # as many as the GM accepts
    ignores_love: bool = False
    every_hit: bool = False  # a loved one's blow costs Eq even if it does not wound
    thrown_on: int = 0  # the d10 of a missile that can be caught
    histrionics: bool | UnsetType = UNSET  # unset is not stored, so undo recognises older blows

    def __str__(self) -> str:
        less = f", less {self.memories} for memories" if self.memories else ""
        more = ", with Histrionics" if self.histrionics else ""
        return f"a blow of {self.amount} to {self.threshold.short}{less}{more}"

    def on(self, subject: EffectTarget) -> Sheet:
        sheet = subject.sheet
        love = 0 if self.ignores_love else sheet.feels(Skill.LOVE, self.by.character, self.by.text)
        match self.threshold:
            case Threshold.HP:
                return self._strike(sheet, love)
            case Threshold.SKEP:
                return self._sway(sheet, self.amount)
            case Threshold.EQ:
                return self._sway(sheet, self.amount + love)
            case _:
                assert_never(self.threshold)

    def _sway(self, sheet: Sheet, amount: int) -> Sheet:
        past_memories = amount - min(self.memories, slots.memory_armor(sheet))
        sheet, damage = guards.absorb(sheet, self.threshold, past_memories)
        if self.histrionics and damage > 0:
            damage += 1
        return sheet.plus(self.threshold, -damage)

    def _strike(self, sheet: Sheet, love: int) -> Sheet:
        if sheet.helpless:
            return sheet
        if caught := guards.catch(sheet, self.thrown_on):
            return caught
        past_armor = self.amount - min(sheet.gear.armor, MAX_ARMOR)
        sheet, damage = guards.absorb(sheet, Threshold.HP, past_armor)
        return sheet.wounded(damage, love) if damage or self.every_hit else sheet


class SetMood(_Effect, frozen=True, tag="BeMood"):
    mood: Mood

    def __str__(self) -> str:
        return f"{self.mood.label} now"


class SetNextMood(_Effect, frozen=True, tag="NextMood"):
    mood: Mood

    def __str__(self) -> str:
        return f"{self.mood.label} next scene"

    def on(self, subject: EffectTarget) -> Sheet:
        """The mood then has a cause of its own, and outlasts any earlier herb."""
        conditions = tuple(each.but(next_mood=None) for each in subject.sheet.conditions)
        return subject.sheet.but(next_mood=self.mood, conditions=conditions)


class GainCondition(_Effect, frozen=True, tag="Gain"):
    """A condition, in place of any like it unless that stacks. It forces any mood that it holds."""

    condition: Condition

    def __str__(self) -> str:
        notes = ", ".join(filter(None, (self.condition.effect, self.condition.term)))
        name = self.condition.terms.name
        return f"{name} ({notes})" if notes else name

    def on(self, subject: EffectTarget) -> Sheet:
        sheet = subject.sheet
        gained = self.condition
        if not gained.terms.stacks:
            if any(gained.is_like(each) and not each.secret for each in sheet.conditions):
                gained = gained.but(secret=False)  # or the table would see it vanish
            sheet = sheet.without(gained.is_like)
        return sheet.but(conditions=(*sheet.conditions, gained))


class LoseConditions(_Effect, frozen=True, tag="Lose"):
    """Ends these conditions. If the character had any of them, `then` takes their place."""

    kinds: tuple[ConditionKind, ...]
    text: str = ""
    then: Condition | None = None
    house: str = ""  # the id of a house condition that ends too

    def __str__(self) -> str:
        return self.text

    def _ends(self, condition: Condition) -> bool:
        return condition.house.id == self.house if condition.house else condition.kind in self.kinds

    def on(self, subject: EffectTarget) -> Sheet:
        sheet = subject.sheet.without(self._ends)
        if self.then and sheet != subject.sheet:
            secret = self.then.secret or any(map(subject.sheet.has_in_secret, self.kinds))
            return GainCondition(self.then.but(secret=secret)).on(subject.but(sheet=sheet))
        return sheet


class Purge(_Effect, frozen=True, tag="Purge"):
    def __str__(self) -> str:
        """The same whether or not there is one, which may be a secret."""
        return "rid of any other herb"

    def on(self, subject: EffectTarget) -> Sheet:
        return purging.purged(subject.sheet)


class TreatPoison(_Effect, frozen=True, tag="TreatPoison"):
    """In the first hour or the second, whichever it is by the time that this is accepted."""

    def __str__(self) -> str:
        return "a poison’s second hour will cost no HP"

    def on(self, subject: EffectTarget) -> Sheet:
        return subject.sheet.but(conditions=tuple(map(_treated, subject.sheet.conditions)))


def _treated(condition: Condition) -> Condition:
    if condition.kind is ConditionKind.POISONED:
        return condition.but(treated=True)
    if condition.kind is ConditionKind.CRAMPING:
        return condition.but(kind=ConditionKind.TREATED)
    return condition


class CarryBonus(_Effect, frozen=True, tag="Carry"):
    bonus: CarriedBonus

    def __str__(self) -> str:
        return str(self.bonus)

    def on(self, subject: EffectTarget) -> Sheet:
        return subject.pc.but(carried=(*subject.pc.carried, self.bonus))


class Doses(_Effect, frozen=True, tag="Doses"):
    herb: AnyHerb
    number: int
    mistaken: bool = False  # Strong Intoxicant that is really False

    def __str__(self) -> str:
        return f"{signed(self.number)} {self.herb.label}"

    def on(self, subject: EffectTarget) -> Sheet:
        return pouch.with_doses(subject.pc, self.herb, self.number, self.mistaken)


class Identify(_Effect, frozen=True, tag="Identify"):
    def __str__(self) -> str:
        return "knows each herb at hand for what it is"

    def on(self, subject: EffectTarget) -> Sheet:
        return pouch.identified(subject.pc)


class Meals(_Effect, frozen=True, tag="Meals"):
    number: int  # of thin meals

    def __str__(self) -> str:
        sign = "+" if self.number > 0 else "−"
        return sign + counted(abs(self.number), "meal")

    def on(self, subject: EffectTarget) -> Sheet:
        return pouch.with_meals(subject.pc, self.number)


class Shells(_Effect, frozen=True, tag="Shells"):
    number: int

    def __str__(self) -> str:
        sign = "+" if self.number > 0 else "−"
        return sign + counted(abs(self.number), "shell")

    def on(self, subject: EffectTarget) -> Sheet:
        if subject.pc.shells + self.number < 0:
            raise RuleError(
                f"The purse holds only {counted(subject.pc.shells, 'shell')}.", "number"
            )
        return subject.pc.but(shells=subject.pc.shells + self.number)


class GainItem(_Effect, frozen=True, tag="Keep"):
    item: Item

    def __str__(self) -> str:
        return f"keeps {self.item}"

    def on(self, subject: EffectTarget) -> Sheet:
        return subject.pc.but(items=(*subject.pc.items, self.item))


class PutDownWeapon(_Effect, frozen=True, tag="PutDownWeapon"):
    def __str__(self) -> str:
        return "unarmed, until the weapon is taken in hand again"

    def on(self, subject: EffectTarget) -> Sheet:
        return weapons.put_down(subject.pc)


class MarkUsed(_Effect, frozen=True, tag="UseUp"):
    """Marks something that works once a scene."""

    key: str

    def __str__(self) -> str:
        return ""

    def on(self, subject: EffectTarget) -> Sheet:
        return subject.sheet.but(used=(*subject.sheet.used, self.key))


Effect = (
    ChangePoints
    | Halve
    | Restore
    | DealDamage
    | SetMood
    | SetNextMood
    | GainCondition
    | LoseConditions
    | CarryBonus
    | Doses
    | Shells
    | GainItem
    | MarkUsed
    | Purge
    | TreatPoison
    | Identify
    | Meals
    | PutDownWeapon
)


def added_up(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Gains to one threshold as one gain, and losses as one loss."""
    merged: dict[object, Effect] = {}
    for place, effect in enumerate(effects):
        if isinstance(effect, ChangePoints):
            key = effect.threshold, effect.amount > 0
            earlier = merged.get(key)
            so_far = earlier.amount if isinstance(earlier, ChangePoints) else 0
            merged[key] = effect.but(amount=so_far + effect.amount)
        else:
            merged[place] = effect
    return tuple(merged.values())


def in_secret(effect: Effect) -> Effect:
    """So that what it leaves on a sheet is kept from the table too."""
    if isinstance(effect, GainCondition):
        return GainCondition(effect.condition.but(secret=True))
    if isinstance(effect, LoseConditions) and effect.then:
        return effect.but(then=effect.then.but(secret=True))
    if isinstance(effect, CarryBonus):
        return CarryBonus(effect.bonus.but(modifier=effect.bonus.modifier.but(secret=True)))
    return effect


def in_words(effects: tuple[Effect, ...]) -> str:
    return "; ".join(filter(None, map(str, effects)))
