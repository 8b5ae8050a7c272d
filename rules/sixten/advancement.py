"""The six things that XP buys, and taking one back."""

from rules.errors import RuleError
from rules.sixten import slots
from rules.sixten.moods import Mood
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SKILL,
    MAX_SLOTS,
    MAX_STAT,
    Category,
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


def _why_not_raise(value: int, most: int, name: str) -> str:
    return f"{name} is already at its maximum of {most}" if value >= most else ""


class RaiseStat(_Purchase, frozen=True, tag="RaiseStat"):
    stat: Stat

    def __str__(self) -> str:
        return f"{self.stat.label} +1"

    @property
    def cost(self) -> int:
        return STAT_COST

    def why_not(self, sheet: Pc) -> str:
        return _why_not_raise(sheet.stats[self.stat], MAX_STAT, self.stat.label)

    def on(self, sheet: Pc, step: int) -> Pc:
        return sheet.but(stats={**sheet.stats, self.stat: max(1, sheet.stats[self.stat] + step)})


class RaiseSkill(_Purchase, frozen=True, tag="RaiseSkill"):
    skill: Skill

    def __str__(self) -> str:
        return f"{self.skill.label} +1"

    def why_not(self, sheet: Pc) -> str:
        return _why_not_raise(sheet.skills[self.skill], MAX_SKILL, self.skill.label)

    def on(self, sheet: Pc, step: int) -> Pc:
        rating = max(1, sheet.skills[self.skill] + step)
        return sheet.but(skills={**sheet.skills, self.skill: rating})


class RaiseThreshold(_Purchase, frozen=True, tag="RaiseThreshold"):
    threshold: Threshold

    def __str__(self) -> str:
        return f"{self.threshold.label} +1"

    def why_not(self, sheet: Pc) -> str:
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

    def why_not(self, sheet: Pc) -> str:
        skill = self.category.skill
        field = self.category.field
        owned = [str(each).casefold() for each in sheet.categories if each.skill is skill]
        if field not in FIELDS.get(skill, ()):
            return f"{skill.label} has no category {field.label}"
        if field.takes_subject and not self.category.subject:
            return f"Say which {field.label} it is"
        if str(self.category).casefold() in owned:
            return f"{self.category} is already on the sheet"
        if len(owned) >= MAX_CATEGORIES:
            return f"{skill.label} has its {MAX_CATEGORIES} categories"
        return ""

    def on(self, sheet: Pc, step: int) -> Pc:
        others = tuple(each for each in sheet.categories if each != self.category)
        return sheet.but(categories=(*others, self.category) if step > 0 else others)


class AddSlot(_Purchase, frozen=True, tag="AddSlot"):
    skill: Skill

    def __str__(self) -> str:
        return f"A new {slots.noun(self.skill)} slot"

    def why_not(self, sheet: Pc) -> str:
        most = MAX_SLOTS.get(self.skill, 0)
        full = len(sheet.slots.get(self.skill, ())) >= most
        return f"There can be only {most} {slots.noun(self.skill)} slots" if full else ""

    def on(self, sheet: Pc, step: int) -> Pc:
        now = list(sheet.slots.get(self.skill, ()))
        if step > 0:
            now.append(Slot())
        elif Slot() in now:
            now.remove(Slot())
        else:
            raise RuleError("That slot has been filled since. Edit the sheet to open one first.")
        return sheet.with_slots(self.skill, tuple(now))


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

    def why_not(self, sheet: Pc) -> str:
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


def why_not_buy(sheet: Pc, purchase: Purchase) -> str:
    if reason := purchase.why_not(sheet):
        return reason
    if sheet.xp < purchase.cost:
        return f"It costs {purchase.cost} XP, and you have {sheet.xp}"
    return ""


def buy(sheet: Pc, purchase: Purchase) -> Pc:
    if reason := why_not_buy(sheet, purchase):
        raise RuleError(f"{reason}.", "text")
    return purchase.on(sheet, 1).but(xp=sheet.xp - purchase.cost)


def take_back(sheet: Pc, xp: int, purchase: Purchase | None) -> Pc:
    """Reverse a line of the ledger that changed the PC's XP by `xp`."""
    if sheet.xp < xp:
        raise RuleError("That XP has been spent. Take a purchase back first.")
    if purchase:
        sheet = purchase.on(sheet, -1)
    return sheet.but(xp=sheet.xp - xp)
