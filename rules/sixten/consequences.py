"""What can be done to someone whose threshold is empty."""

from collections.abc import Iterator
from typing import assert_never

from rules.errors import RuleError
from rules.sixten import slots
from rules.sixten.conditions import FATES, Condition, Kind
from rules.sixten.effects import BeMood, Gain, NextMood, Subject
from rules.sixten.moods import Mood
from rules.sixten.sheet import Flaw, Gmc, Pc, Sheet, Slot
from rules.sixten.skills import MAX_SLOTS, Skill
from rules.sixten.thresholds import Threshold
from rules.state import Named, State

FEELINGS = (Skill.LOVE, Skill.HATE)


class Toll(Named):
    DEATH = "death"
    LOSE_POINT = "lose_point"
    CAPTURE = "capture"
    EMPTY_SLOT = "empty_slot"
    ENTER_SLOT = "enter_slot"
    MOOD_NOW = "mood_now"
    MOOD_NEXT = "mood_next"
    DISGRACE = "disgrace"
    OTHER = "other"


MARKS = {Toll.CAPTURE: "Captive", Toll.DISGRACE: "Disgraced"}


class Sentence(State, frozen=True, omit_defaults=True):
    toll: Toll
    skill: Skill | None = None
    mood: Mood | None = None
    slot: str = ""  # who or what is in it, which only the GM is shown

    @property
    def key(self) -> str:
        return ":".join(filter(None, (self.toll, self.skill, self.mood, self.slot)))

    @property
    def vague(self) -> "Sentence":
        return self.but(slot="")

    def __str__(self) -> str:
        return self.worded("the winner")

    def worded(self, winner: str) -> str:
        """In words, with this name for whoever imposes it."""
        skill = self.skill.label if self.skill else ""
        mood = self.mood.label if self.mood else ""
        noun = slots.noun(self.skill) if self.skill else ""
        contents = f": {self.slot}" if self.slot else ""
        return {
            Toll.DEATH: "Death",
            Toll.LOSE_POINT: f"A point off {skill}",
            Toll.CAPTURE: "Taken captive",
            Toll.EMPTY_SLOT: f"A {noun} slot is emptied{contents}",
            Toll.ENTER_SLOT: f"Comes to {noun.lower()} {winner}",
            Toll.MOOD_NOW: f"{mood} at once",
            Toll.MOOD_NEXT: f"{mood} next scene",
            Toll.DISGRACE: "A ruined reputation",
            Toll.OTHER: "Something else",
        }[self.toll]


MENUS = {
    Threshold.HP: (
        Sentence(Toll.CAPTURE),
        Sentence(Toll.DEATH),
        *(Sentence(Toll.LOSE_POINT, skill) for skill in Skill),
        Sentence(Toll.OTHER),
    ),
    Threshold.SKEP: (
        *(Sentence(Toll.MOOD_NEXT, mood=mood) for mood in Mood),
        *(Sentence(Toll.EMPTY_SLOT, skill) for skill in (Skill.OBSERVATION, *FEELINGS)),
        Sentence(Toll.LOSE_POINT, Skill.EDUCATION),
        Sentence(Toll.OTHER),
    ),
    Threshold.EQ: (
        *(Sentence(Toll.MOOD_NOW, mood=mood) for mood in (Mood.ENRAGED, Mood.RHAPSODIC)),
        *(Sentence(Toll.ENTER_SLOT, skill) for skill in FEELINGS),
        *(Sentence(Toll.EMPTY_SLOT, skill) for skill in FEELINGS),
        Sentence(Toll.DISGRACE),
        Sentence(Toll.OTHER),
    ),
}


def options(threshold: Threshold, victim: Sheet, winner: Slot) -> Iterator[tuple[Sentence, str]]:
    """The menu as it fits this victim, slot by slot, each with why not, or ""."""
    for sentence in MENUS[threshold]:
        if sentence.toll is Toll.EMPTY_SLOT and sentence.skill:
            filled = slots.filled(victim, sentence.skill)
            if not filled:
                yield sentence, "none is filled"
            for slot in filled:
                yield sentence.but(slot=slot.text), ""
        else:
            yield sentence, _why_not(sentence, victim, winner)


def _why_not(sentence: Sentence, victim: Sheet, winner: Slot) -> str:
    match sentence.toll:
        case Toll.DEATH:
            return "dead already" if victim.has(Kind.DEAD) else ""
        case Toll.LOSE_POINT:
            assert sentence.skill
            return _why_not_lose_point(victim, sentence.skill)
        case Toll.ENTER_SLOT:
            assert sentence.skill
            if victim.slot_of(sentence.skill, winner.character, winner.text):
                return "they do already"
            return "" if Slot() in _with_room(victim, sentence.skill) else "no slot is open"
        case (
            Toll.CAPTURE
            | Toll.EMPTY_SLOT
            | Toll.MOOD_NOW
            | Toll.MOOD_NEXT
            | Toll.DISGRACE
            | Toll.OTHER
        ):
            return ""
        case _:
            assert_never(sentence.toll)


def _why_not_lose_point(victim: Sheet, skill: Skill) -> str:
    if isinstance(victim, Pc) or skill in FEELINGS:
        return "it is only 1" if victim.rating(skill) == 1 else ""
    return "it is a Flaw already" if Flaw(skill) in victim.flaws else ""


def _with_room(sheet: Sheet, skill: Skill) -> tuple[Slot, ...]:
    """A GMC keeps no open slots, and has room up to the limit."""
    held = sheet.slots.get(skill, ())
    return (*held, Slot()) if isinstance(sheet, Gmc) and len(held) < MAX_SLOTS[skill] else held


def impose(
    threshold: Threshold, victim: Subject, winner: Slot, sentence: Sentence, story: str = ""
) -> Subject:
    reason = dict(options(threshold, victim.sheet, winner)).get(sentence, "it is not on offer")
    if reason:
        raise RuleError(f"“{sentence}” cannot be: {reason}.")
    match sentence.toll:
        case Toll.MOOD_NOW:
            assert sentence.mood
            return victim.after(BeMood(sentence.mood))
        case Toll.MOOD_NEXT:
            assert sentence.mood
            return victim.after(NextMood(sentence.mood))
        case Toll.LOSE_POINT:
            assert sentence.skill
            return victim.but(sheet=_lose_point(victim.sheet, sentence.skill))
        case Toll.EMPTY_SLOT:
            assert sentence.skill
            return victim.but(sheet=_empty_slot(victim.sheet, sentence.skill, sentence.slot))
        case Toll.ENTER_SLOT:
            assert sentence.skill
            return victim.but(sheet=_enter_slot(victim.sheet, sentence.skill, winner))
        case Toll.DEATH:
            return victim.but(sheet=with_fate(victim.sheet, Kind.DEAD))
        case Toll.CAPTURE | Toll.DISGRACE | Toll.OTHER:
            name = story or MARKS.get(sentence.toll)
            if not name:
                raise RuleError("Say what happens, and it goes on the sheet.", "story")
            return victim.after(Gain(Condition(Kind.CUSTOM, name=name)))
        case _:
            assert_never(sentence.toll)


def _lose_point(sheet: Sheet, skill: Skill) -> Sheet:
    """A GMC has no Skills to lose but Love and Hate, and gains a Flaw instead."""
    if isinstance(sheet, Pc):
        return sheet.but(skills={**sheet.skills, skill: sheet.skills[skill] - 1})
    if skill in FEELINGS:
        return sheet.but(ratings={**sheet.ratings, skill: sheet.rating(skill) - 1})
    return sheet.but(flaws=(*sheet.flaws, Flaw(skill)))


def _empty_slot(sheet: Sheet, skill: Skill, text: str) -> Sheet:
    """It costs no XP. A GMC keeps no open slots, and so loses the slot itself."""
    held = list(sheet.slots[skill])
    place = [slot.text for slot in held].index(text)
    if isinstance(sheet, Pc):
        held[place] = Slot()
    else:
        del held[place]
    return sheet.with_slots(skill, tuple(held))


def _enter_slot(sheet: Sheet, skill: Skill, winner: Slot) -> Sheet:
    held = list(_with_room(sheet, skill))
    held[held.index(Slot())] = winner.but(known=skill is Skill.HATE)
    sheet = sheet.with_slots(skill, tuple(held))
    return sheet.but(next_mood=Mood.RHAPSODIC) if skill is Skill.LOVE else sheet


def with_fate(sheet: Sheet, fate: Kind | None) -> Sheet:
    """Dead, retired, or with none back in the story."""
    sheet = sheet.without(lambda each: each.kind in FATES)
    if fate is Kind.DEAD:
        sheet = sheet.plus(Threshold.HP, -sheet.hp.now)
    return sheet.but(conditions=(*sheet.conditions, Condition(fate))) if fate else sheet


def earned(threshold: Threshold, before: Sheet, after: Sheet) -> bool:
    """The set that empties Eq earns one. For HP and Skep, each further set does."""
    if before.fate:
        return False
    was_empty = before.thresholds[threshold].now == 0
    match threshold:
        case Threshold.EQ:
            return not was_empty and after.thresholds[threshold].now == 0
        case Threshold.HP | Threshold.SKEP:
            return was_empty
        case _:
            assert_never(threshold)
