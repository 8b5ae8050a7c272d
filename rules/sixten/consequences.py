"""What can be done to someone whose threshold is empty."""

from collections.abc import Iterator
from typing import assert_never

from rules.errors import RuleError
from rules.sixten import slots
from rules.sixten.conditions import FATES, Condition, ConditionKind
from rules.sixten.effects import EffectTarget, GainCondition, SetMood, SetNextMood
from rules.sixten.moods import Mood
from rules.sixten.sheet import Flaw, Gmc, Pc, Sheet, Slot
from rules.sixten.skills import MAX_SLOTS, Skill
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum, State

FEELINGS = (Skill.LOVE, Skill.HATE)


class ConsequenceKind(LabelledEnum):
    DEATH = "death"
    LOSE_POINT = "lose_point"
    CAPTURE = "capture"
    EMPTY_SLOT = "empty_slot"
    ENTER_SLOT = "enter_slot"
    MOOD_NOW = "mood_now"
    MOOD_NEXT = "mood_next"
    DISGRACE = "disgrace"
    OTHER = "other"


MARKS = {ConsequenceKind.CAPTURE: "Captive", ConsequenceKind.DISGRACE: "Disgraced"}


class ConsequenceChoice(State, frozen=True, omit_defaults=True):
    toll: ConsequenceKind
    skill: Skill | None = None
    mood: Mood | None = None
    slot: str = ""  # who or what is in it, which only the GM is shown

    @property
    def key(self) -> str:
        return ":".join(filter(None, (self.toll, self.skill, self.mood, self.slot)))

    @property
    def vague(self) -> "ConsequenceChoice":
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
            ConsequenceKind.DEATH: "Death",
            ConsequenceKind.LOSE_POINT: f"A point off {skill}",
            ConsequenceKind.CAPTURE: "Taken captive",
            ConsequenceKind.EMPTY_SLOT: f"A {noun} slot is emptied{contents}",
            ConsequenceKind.ENTER_SLOT: f"Comes to {noun.lower()} {winner}",
            ConsequenceKind.MOOD_NOW: f"{mood} at once",
            ConsequenceKind.MOOD_NEXT: f"{mood} next scene",
            ConsequenceKind.DISGRACE: "A ruined reputation",
            ConsequenceKind.OTHER: "Something else",
        }[self.toll]


MENUS = {
    Threshold.HP: (
        ConsequenceChoice(ConsequenceKind.CAPTURE),
        ConsequenceChoice(ConsequenceKind.DEATH),
        *(ConsequenceChoice(ConsequenceKind.LOSE_POINT, skill) for skill in Skill),
        ConsequenceChoice(ConsequenceKind.OTHER),
    ),
    Threshold.SKEP: (
        *(ConsequenceChoice(ConsequenceKind.MOOD_NEXT, mood=mood) for mood in Mood),
        *(
            ConsequenceChoice(ConsequenceKind.EMPTY_SLOT, skill)
            for skill in (Skill.OBSERVATION, *FEELINGS)
        ),
        ConsequenceChoice(ConsequenceKind.LOSE_POINT, Skill.EDUCATION),
        ConsequenceChoice(ConsequenceKind.OTHER),
    ),
    Threshold.EQ: (
        *(
            ConsequenceChoice(ConsequenceKind.MOOD_NOW, mood=mood)
            for mood in (Mood.ENRAGED, Mood.RHAPSODIC)
        ),
        *(ConsequenceChoice(ConsequenceKind.ENTER_SLOT, skill) for skill in FEELINGS),
        *(ConsequenceChoice(ConsequenceKind.EMPTY_SLOT, skill) for skill in FEELINGS),
        ConsequenceChoice(ConsequenceKind.DISGRACE),
        ConsequenceChoice(ConsequenceKind.OTHER),
    ),
}


def options(
    threshold: Threshold, victim: Sheet, winner: Slot
) -> Iterator[tuple[ConsequenceChoice, str]]:
    """The menu as it fits this victim, slot by slot, each with why not, or ""."""
    for sentence in MENUS[threshold]:
        if sentence.toll is ConsequenceKind.EMPTY_SLOT and sentence.skill:
            filled = slots.filled(victim, sentence.skill)
            if not filled:
                yield sentence, "none is filled"
            for slot in filled:
                yield sentence.but(slot=slot.text), ""
        else:
            yield sentence, _why_not(sentence, victim, winner)


def _why_not(sentence: ConsequenceChoice, victim: Sheet, winner: Slot) -> str:
    match sentence.toll:
        case ConsequenceKind.DEATH:
            return "dead already" if victim.has(ConditionKind.DEAD) else ""
        case ConsequenceKind.LOSE_POINT:
            assert sentence.skill
            return _why_not_lose_point(victim, sentence.skill)
        case ConsequenceKind.ENTER_SLOT:
            assert sentence.skill
            if victim.slot_of(sentence.skill, winner.character, winner.text):
                return "they do already"
            return "" if Slot() in _with_room(victim, sentence.skill) else "no slot is open"
        case (
            ConsequenceKind.CAPTURE
            | ConsequenceKind.EMPTY_SLOT
            | ConsequenceKind.MOOD_NOW
            | ConsequenceKind.MOOD_NEXT
            | ConsequenceKind.DISGRACE
            | ConsequenceKind.OTHER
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
    threshold: Threshold,
    victim: EffectTarget,
    winner: Slot,
    sentence: ConsequenceChoice,
    story: str = "",
) -> EffectTarget:
    reason = dict(options(threshold, victim.sheet, winner)).get(sentence, "it is not on offer")
    if reason:
        raise RuleError(f"“{sentence}” cannot be: {reason}.")
    match sentence.toll:
        case ConsequenceKind.MOOD_NOW:
            assert sentence.mood
            return victim.after(SetMood(sentence.mood))
        case ConsequenceKind.MOOD_NEXT:
            assert sentence.mood
            return victim.after(SetNextMood(sentence.mood))
        case ConsequenceKind.LOSE_POINT:
            assert sentence.skill
            return victim.but(sheet=_lose_point(victim.sheet, sentence.skill))
        case ConsequenceKind.EMPTY_SLOT:
            assert sentence.skill
            return victim.but(sheet=_empty_slot(victim.sheet, sentence.skill, sentence.slot))
        case ConsequenceKind.ENTER_SLOT:
            assert sentence.skill
            return victim.but(sheet=_enter_slot(victim.sheet, sentence.skill, winner))
        case ConsequenceKind.DEATH:
            return victim.but(sheet=with_fate(victim.sheet, ConditionKind.DEAD))
        case ConsequenceKind.CAPTURE | ConsequenceKind.DISGRACE | ConsequenceKind.OTHER:
            name = story or MARKS.get(sentence.toll)
            if not name:
                raise RuleError("Say what happens, and it goes on the sheet.", "story")
            return victim.after(GainCondition(Condition(ConditionKind.CUSTOM, name=name)))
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


def with_fate(sheet: Sheet, fate: ConditionKind | None) -> Sheet:
    """Dead, retired, or with none back in the story."""
    sheet = sheet.without(lambda each: each.kind in FATES)
    if fate is ConditionKind.DEAD:
        sheet = sheet.plus(Threshold.HP, -sheet.hp.now)
    return sheet.but(conditions=(*sheet.conditions, Condition(fate))) if fate else sheet


def earned(threshold: Threshold, before: Sheet, after: Sheet) -> bool:
    """Each set against someone already at 0 earns one, and so does the set that empties Eq."""
    if before.fate:
        return False
    was_empty = before.thresholds[threshold].now == 0
    match threshold:
        case Threshold.EQ:
            return was_empty or after.thresholds[threshold].now == 0
        case Threshold.HP | Threshold.SKEP:
            return was_empty
        case _:
            assert_never(threshold)


def earned_by(aimed_at: Threshold, before: Sheet, after: Sheet) -> Threshold | None:
    """Whose menu a set earns a pick from. A loved one's blow can empty Eq as it wounds."""
    if earned(aimed_at, before, after):
        return aimed_at
    had_eq = before.thresholds[Threshold.EQ].now > 0
    return Threshold.EQ if had_eq and earned(Threshold.EQ, before, after) else None
