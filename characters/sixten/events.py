"""What the log says about System 6-10 sheets."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from characters.sixten.sheets import slot_names
from rules.sixten import slots
from rules.sixten.advancement import EmptySlot, Purchase
from rules.sixten.consequences import FEELINGS
from rules.sixten.effects import Effect, in_words
from rules.sixten.sheet import Sheet, Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import CharacterId
from rules.wording import counted, listed, signed


class ThresholdSet(LogEvent, frozen=True):
    kind = "ThresholdSet"
    topic = Topic.SHEETS

    character: CharacterId
    threshold: Threshold
    before: int
    after: int
    why: str = ""

    def words(self, reader: Viewpoint) -> str:
        name = reader.character(self.character)
        change = f"from {self.before} to {self.after} {self.threshold.short}"
        return f"{name} goes {change} {self.why}".rstrip()


def _new_feeling(character: int, skill: Skill, new: Slot | None, reader: Viewpoint) -> list[str]:
    """It names the loved or the hated only if the table knows of that by now."""
    if skill not in FEELINGS:
        return []
    who = reader.character(character)
    sheet = Character.everything.get(pk=character).sixten
    slot = new and sheet.slot_of(skill, new.character, new.text)
    if not (slot and slot.known):
        return [f"{who} found someone new to {skill.label.lower()}"]
    [name] = slot_names(sheet.with_slots(skill, (slot,)), skill, reader)
    return [f"{who} came to {skill.label.lower()} {name}"]


class SlotFilled(LogEvent, frozen=True):
    kind = "SlotFilled"
    topic = Topic.SHEETS

    character: CharacterId
    skill: Skill
    use: str = ""
    slot: Slot | None = None  # of a love or a hate. The log itself never says who

    def highlights(self, reader: Viewpoint) -> list[str]:
        return _new_feeling(self.character, self.skill, self.slot, reader)

    def words(self, reader: Viewpoint) -> Words:
        use = {"clues": " for every clue here", "hint": " for a hint"}.get(self.use, "")
        slot = f"{slots.noun(self.skill)} slot{use}"
        details = ("Their next scene starts Rhapsodic",) if self.skill is Skill.LOVE else ()
        return Words(f"{reader.character(self.character)} fills a {slot}", details)


ThresholdChanges = tuple[tuple[Threshold, int, int], ...]


def threshold_changes(before: Sheet, after: Sheet) -> ThresholdChanges:
    """Each threshold that differs, with its points before and after."""
    points = ((each, before.thresholds[each].now, after.thresholds[each].now) for each in Threshold)
    return tuple((threshold, old, new) for threshold, old, new in points if old != new)


def in_figures(moves: ThresholdChanges) -> tuple[str, ...]:
    return tuple(f"{before} → {after} {threshold.short}" for threshold, before, after in moves)


class EffectsApplied(LogEvent, frozen=True):
    kind = "Affected"
    topic = Topic.SHEETS

    character: CharacterId
    is_gmc: bool
    cause: str  # the name of a task, a herb or a condition's stage
    effects: tuple[Effect, ...]
    tracks: ThresholdChanges

    @classmethod
    def of(
        cls, character: Character, cause: str, effects: tuple[Effect, ...], before: Sheet
    ) -> "EffectsApplied":
        return cls(
            character=character.pk,
            is_gmc=character.is_gmc,
            cause=cause,
            effects=effects,
            tracks=threshold_changes(before, character.sixten),
        )

    def words(self, reader: Viewpoint) -> Words:
        name = reader.character(self.character)
        text = f"{self.cause}, for {name}" if self.cause else name
        if self.is_gmc and not reader.is_gm:
            return Words(text)
        details = in_figures(self.tracks)
        return Words(f"{text}: {in_words(self.effects) or 'no more than that'}", details)


class TimePassed(LogEvent, frozen=True):
    kind = "TimePassed"
    topic = Topic.SHEETS

    days: int
    ended: tuple[tuple[CharacterId, str], ...]
    ended_in_secret: tuple[tuple[CharacterId, str], ...] = ()

    def words(self, reader: Viewpoint) -> Words:
        text = {0: "The party sleeps", 1: "A day passes"}.get(self.days, f"{self.days} days pass")
        ended = self.ended + self.ended_in_secret if reader.is_gm else self.ended
        details = tuple(f"{reader.character(pk)}: “{name}” ends" for pk, name in ended)
        return Words(text, details)


class XpSpent(LogEvent, frozen=True):
    kind = "XpSpent"
    topic = Topic.SHEETS

    character: CharacterId
    purchase: Purchase

    def highlights(self, reader: Viewpoint) -> list[str]:
        bought = self.purchase
        if not (isinstance(bought, EmptySlot) and bought.new.text):
            return []
        return _new_feeling(self.character, bought.skill, bought.new, reader)

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} spends {self.purchase.cost} XP: {self.purchase}"


class XpTakenBack(LogEvent, frozen=True):
    kind = "XpTakenBack"
    topic = Topic.SHEETS

    character: CharacterId
    xp: int
    purchase: Purchase | None

    def words(self, reader: Viewpoint) -> str:
        what = self.purchase or f"{signed(self.xp)} XP"
        return f"Taken back from {reader.character(self.character)}: {what}"


class SheetToppedUp(LogEvent, frozen=True):
    kind = "SheetToppedUp"
    topic = Topic.SHEETS

    character: CharacterId
    slots: tuple[tuple[Skill, int], ...]
    points: tuple[tuple[Threshold, int], ...]

    def words(self, reader: Viewpoint) -> str:
        gains = [counted(number, f"{skill.label} slot") for skill, number in self.slots]
        gains += [f"{number} maximum {threshold.short}" for threshold, number in self.points]
        return f"By the house rules, {reader.character(self.character)} gains {listed(gains)}"
