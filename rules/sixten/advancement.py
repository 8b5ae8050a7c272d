"""The six things that XP buys, and taking one back."""

from typing import Self

from rules.errors import RuleError
from rules.sixten import growth, slots
from rules.sixten.house.options import UNSET, Options
from rules.sixten.moods import Mood
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SLOTS,
    MAX_STAT,
    Category,
    HouseCategory,
    Skill,
    Stat,
)
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold
from rules.state import State
from rules.wording import listed

STAT_COST = 5
FORGIVING = (Mood.BOLD, Mood.SMUG, Mood.RHAPSODIC)


class _Purchase(State, frozen=True):
    """Something that XP buys. Each kind is stored under its tag, which must never change."""

    @property
    def cost(self) -> int:
        return 1

    @property
    def brings(self) -> str:
        """What comes with it, in words."""
        return ""

    def under(self, sheet: Pc, options: Options) -> Self:
        """With what the Options add to it written in, so that just that is taken back later."""
        return self


def _why_not_raise(value: int, most: int, name: str) -> str:
    if value > most:
        return f"{name} is already past its maximum of {most}"
    return f"{name} is already at its maximum of {most}" if value == most else ""


def _points_in_words(rated: Stat | Skill, points: int) -> str:
    threshold = growth.threshold_of(rated)
    return f"+{points} {threshold.short}" if threshold and points else ""


def _with_slot(sheet: Pc, skill: Skill, step: int) -> Pc:
    now = list(sheet.slots.get(skill, ()))
    if step > 0:
        now.append(Slot())
    elif Slot() in now:
        now.remove(Slot())
    else:
        raise RuleError("That slot has been filled since. Edit the sheet to open one first.")
    return sheet.with_slots(skill, tuple(now))


class RaiseStat(_Purchase, frozen=True, tag="RaiseStat"):
    stat: Stat
    points: int = 0  # of the threshold that follows it

    def __str__(self) -> str:
        return f"{self.stat.label} +1" + (f", with {self.brings}" if self.brings else "")

    @property
    def brings(self) -> str:
        return _points_in_words(self.stat, self.points)

    def under(self, sheet: Pc, options: Options) -> Self:
        return self.but(points=growth.points_brought(sheet, self.stat, 1, options))

    @property
    def cost(self) -> int:
        return STAT_COST

    def why_not(self, sheet: Pc, options: Options = UNSET) -> str:
        return _why_not_raise(sheet.stats[self.stat], MAX_STAT, self.stat.label)

    def on(self, sheet: Pc, step: int) -> Pc:
        sheet = growth.with_points(sheet, self.stat, self.points * step)
        return sheet.but(stats={**sheet.stats, self.stat: max(1, sheet.stats[self.stat] + step)})


class RaiseSkill(_Purchase, frozen=True, tag="RaiseSkill"):
    skill: Skill
    points: int = 0  # of the threshold that follows it
    slot: bool = False

    def __str__(self) -> str:
        return f"{self.skill.label} +1" + (f", with {self.brings}" if self.brings else "")

    @property
    def brings(self) -> str:
        return "a slot" if self.slot else _points_in_words(self.skill, self.points)

    def under(self, sheet: Pc, options: Options) -> Self:
        return self.but(
            points=growth.points_brought(sheet, self.skill, 1, options),
            slot=growth.slots_brought(sheet, self.skill, 1, options) > 0,
        )

    def why_not(self, sheet: Pc, options: Options = UNSET) -> str:
        return _why_not_raise(sheet.skills[self.skill], options.skill_cap, self.skill.label)

    def on(self, sheet: Pc, step: int) -> Pc:
        sheet = growth.with_points(sheet, self.skill, self.points * step)
        if self.slot:
            sheet = _with_slot(sheet, self.skill, step)
        rating = max(1, sheet.skills[self.skill] + step)
        return sheet.but(skills={**sheet.skills, self.skill: rating})


class RaiseThreshold(_Purchase, frozen=True, tag="RaiseThreshold"):
    threshold: Threshold

    def __str__(self) -> str:
        return f"{self.threshold.label} +1"

    def why_not(self, sheet: Pc, options: Options = UNSET) -> str:
        return _why_not_raise(
            sheet.thresholds[self.threshold].most, MAX_THRESHOLD, self.threshold.short
        )

    def on(self, sheet: Pc, step: int) -> Pc:
        track = sheet.thresholds[self.threshold]
        return sheet.with_track(
            self.threshold, track.but(most=max(1, track.most + step)).plus(step)
        )


class AddCategory(_Purchase, frozen=True, tag="AddCategory"):
    category: Category

    def __str__(self) -> str:
        return f"{self.category.skill.label}: {self.category}"

    def why_not(self, sheet: Pc, options: Options = UNSET) -> str:
        skill = self.category.skill
        field = self.category.field
        owned = [str(each).casefold() for each in sheet.categories if each.skill is skill]
        is_house = isinstance(field, HouseCategory) and field.skill is skill
        if not (is_house or field in FIELDS.get(skill, ())):
            return f"{skill.label} has no category {field.label}"
        if field.takes_subject and not self.category.subject:
            return f"Say which {field.label} it is"
        if str(self.category).casefold() in owned or (is_house and sheet.owns(skill, field)):
            return f"{self.category} is already on the sheet"
        if len(owned) >= MAX_CATEGORIES:
            return f"{skill.label} has its {MAX_CATEGORIES} categories"
        return ""

    def on(self, sheet: Pc, step: int) -> Pc:
        others = tuple(each for each in sheet.categories if each.key != self.category.key)
        return sheet.but(categories=(*others, self.category) if step > 0 else others)


class AddSlot(_Purchase, frozen=True, tag="AddSlot"):
    skill: Skill

    def __str__(self) -> str:
        return f"A new {slots.noun(self.skill)} slot"

    def why_not(self, sheet: Pc, options: Options = UNSET) -> str:
        most = MAX_SLOTS.get(self.skill, 0)
        full = len(sheet.slots.get(self.skill, ())) >= most
        return f"There can be only {most} {slots.noun(self.skill)} slots" if full else ""

    def on(self, sheet: Pc, step: int) -> Pc:
        return _with_slot(sheet, self.skill, step)


class EmptySlot(_Purchase, frozen=True, tag="EmptySlot"):
    """Empty a slot or, with `new`, replace what is in it. To empty a Hate slot is to forgive."""

    skill: Skill
    old: Slot
    new: Slot = Slot()

    def __str__(self) -> str:
        if self.new.text:
            how = "replaced"
        elif self.skill is Skill.HATE:
            how = "forgiven"
        else:
            how = "emptied"
        return f"A {slots.noun(self.skill)} slot {how}"

    def why_not(self, sheet: Pc, options: Options = UNSET) -> str:
        if self.skill is Skill.HATE and not self.new.text and sheet.mood not in FORGIVING:
            moods = listed((mood.label for mood in FORGIVING), "or")
            return f"Forgiving takes a mood of {moods}"
        return ""

    def on(self, sheet: Pc, step: int) -> Pc:
        if step > 0:
            if self.new.text:
                slots.check_entry(self.new, [self.old])
            sheet = slots.swap(sheet, self.skill, self.old, Slot())
            return slots.fill(sheet, self.skill, self.new) if self.new.text else sheet
        now = next((slot for slot in sheet.slots[self.skill] if slot.text == self.new.text), None)
        if now is None:
            raise RuleError("That slot has changed again since. Take the later change back first.")
        slots.check_entry(self.old, (slot for slot in sheet.slots[self.skill] if slot is not now))
        if self.skill is Skill.LOVE and self.new.text and sheet.next_mood is Mood.RHAPSODIC:
            sheet = sheet.but(next_mood=None)
        return slots.swap(sheet, self.skill, now, self.old)


Purchase = RaiseStat | RaiseSkill | RaiseThreshold | AddCategory | AddSlot | EmptySlot


def why_not_buy(sheet: Pc, purchase: Purchase, options: Options = UNSET) -> str:
    if reason := purchase.why_not(sheet, options):
        return reason
    if sheet.xp < purchase.cost:
        return f"It costs {purchase.cost} XP, and you have {sheet.xp}"
    return ""


def buy(sheet: Pc, purchase: Purchase, options: Options = UNSET) -> Pc:
    """The ledger must keep `purchase.under(sheet, options)`, which is what is bought."""
    if reason := why_not_buy(sheet, purchase, options):
        raise RuleError(f"{reason}.", "text")
    return purchase.under(sheet, options).on(sheet, 1).but(xp=sheet.xp - purchase.cost)


def take_back(sheet: Pc, xp: int, purchase: Purchase | None) -> Pc:
    """Reverse a line of the ledger that changed the PC's XP by `xp`."""
    if sheet.xp < xp:
        raise RuleError("That XP has been spent. Take a purchase back first.")
    if purchase:
        sheet = purchase.on(sheet, -1)
    return sheet.but(xp=sheet.xp - xp)
