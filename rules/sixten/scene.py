"""A character's way through a scene: entering it, moods during it, and its end."""

from collections.abc import Iterable, Iterator
from random import Random

from rules.clock import HOUR
from rules.errors import RuleError
from rules.sides import Side
from rules.sixten.conditions import Condition, ConditionDuration
from rules.sixten.dealing import NoRepeatRule
from rules.sixten.growth import learned
from rules.sixten.house.options import UNSET, Options
from rules.sixten.moods import RECOVERY, Mood, reachable, why_no_step
from rules.sixten.profiles import LENGTH, AnyProfile
from rules.sixten.sheet import Gmc, Pc, Sheet
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import State


class Plan(State, frozen=True):
    """What the GM has prepared for one character in one scene."""

    mood: Mood | None = None
    forced: bool = False
    profile: AnyProfile | None = None
    pinned: bool = False
    bystander: bool = False
    waived: tuple[NoRepeatRule, ...] = ()
    side: Side | None = None  # if not the character's usual one


class Visit(State, frozen=True):
    """What lapses when the scene ends."""

    came_as: Mood = Mood.BOLD
    picked: bool = False
    forced: bool = False
    rolled: bool = False
    steady: bool = True
    asks_rhapsody: bool = False
    denied_rhapsody: bool = False
    left_as: Mood | None = None
    place: int = 0  # how far along the profile a GMC is
    in_situation: bool = False  # the switch of a situational Flaw
    gets_up: bool = False  # the GM lets a GMC at 0 HP have the point that a steady mood earns
    gained: tuple[Skill, ...] = ()  # the Skills that rose as it started

    @property
    def may_pick(self) -> bool:
        return not (self.forced or self.rolled)


def _forced_mood(sheet: Sheet, plan: Plan) -> Mood | None:
    """The GM's word comes first, then a mood left by the last scene, then the newest condition."""
    if plan.forced:
        return plan.mood
    if sheet.next_mood:
        return sheet.next_mood
    for condition in reversed(sheet.conditions):
        if condition.terms.holds:
            return condition.terms.holds
    return None


def afresh(sheet: Sheet) -> Sheet:
    """With whatever works once a scene ready again, and no bonus carried over."""
    if isinstance(sheet, Pc):
        sheet = sheet.but(carried=())
    return sheet.but(used=())


def is_for_the_scene(condition: Condition) -> bool:
    return condition.terms.lasts is ConditionDuration.SCENE and condition.overdue is None


def ends_with_the_scene(condition: Condition) -> bool:
    """A term in minutes does too, but not a longer one that has only minutes left."""
    is_brief = 0 < condition.minutes + condition.passed < HOUR
    return is_for_the_scene(condition) or (is_brief and condition.overdue is None)


def enter(
    sheet: Sheet, plan: Plan, options: Options = UNSET, dice: Random | None = None
) -> tuple[Sheet, Visit, tuple[Skill, ...]]:
    """Apply any forced mood, and raise the Skills that collided. Returns those too.

    Without `dice` it is a preview, in which a GMC starts at the top of the profile.
    """
    forced = _forced_mood(sheet, plan)
    conditions = tuple(each.entering(sheet.mood) for each in sheet.conditions)
    sheet = afresh(sheet).but(conditions=conditions)
    if isinstance(sheet, Gmc):
        mood = plan.mood or forced or Mood.BOLD
        place = dice.randint(1, LENGTH) - 1 if dice and options.random_place else 0
        return sheet.but(mood=mood, next_mood=None), Visit(mood, place=place), ()
    entered, gained = learned(sheet, options)
    entered = entered.but(mood=forced or sheet.mood, next_mood=None)
    return entered, Visit(sheet.mood, forced=forced is not None), gained


def leave(sheet: Sheet, visit: Visit) -> tuple[Sheet, Visit]:
    sheet = afresh(sheet).without(ends_with_the_scene)
    return sheet, visit.but(left_as=sheet.mood, asks_rhapsody=False)


def is_down(sheet: Sheet) -> bool:
    return sheet.is_gmc and sheet.hp.now == 0


def recover(sheet: Sheet, visit: Visit) -> tuple[Sheet, Threshold | None]:
    """The point that a mood kept for the whole scene restores, if one is missing."""
    threshold = RECOVERY.get(sheet.mood)
    if threshold is None or not visit.steady or sheet.fate:
        return sheet, None
    if is_down(sheet) and not visit.gets_up:
        return sheet, None
    recovered = sheet.plus(threshold, 1)
    if recovered == sheet:
        return sheet, None
    return recovered, threshold


def why_not(sheet: Sheet, visit: Visit, mood: Mood) -> str:
    """Why a PC cannot choose this mood now; empty if it is allowed."""
    if mood is sheet.mood or (mood is Mood.RHAPSODIC and sheet.mood is Mood.BOLD):
        return ""
    if visit.forced:
        return "This scene’s mood was forced"
    if visit.rolled:
        return "A mood is settled by the scene’s first roll"
    return why_no_step([visit.came_as], mood)


def needs_consent(sheet: Sheet, visit: Visit, mood: Mood) -> bool:
    """Turning Rhapsodic takes something good, which the GM confirms."""
    stays = sheet.mood is mood or (visit.came_as is mood and visit.may_pick)
    return mood is Mood.RHAPSODIC and not stays


def choose(sheet: Sheet, visit: Visit, mood: Mood, consent: bool) -> tuple[Sheet, Visit]:
    if reason := why_not(sheet, visit, mood):
        raise RuleError(f"{reason}.")
    if needs_consent(sheet, visit, mood) and not consent:
        return sheet, visit.but(asks_rhapsody=True, denied_rhapsody=False)
    steady = visit.steady and (visit.may_pick or mood is sheet.mood)
    return sheet.but(mood=mood), visit.but(picked=True, asks_rhapsody=False, steady=steady)


def force(sheet: Sheet, visit: Visit, mood: Mood) -> tuple[Sheet, Visit]:
    """Set a mood at once. Until a GMC first pulls, that only changes the opening mood."""
    opening = isinstance(sheet, Gmc) and not visit.rolled
    steady = visit.steady and (opening or mood is sheet.mood)
    return sheet.but(mood=mood), visit.but(forced=True, asks_rhapsody=False, steady=steady)


class MoodOptions(State, frozen=True):
    """The moods that a PC may bring to a coming scene, and any that is forced there."""

    origins: tuple[Mood, ...]
    bound: Mood | None = None

    @property
    def options(self) -> tuple[Mood, ...]:
        return (self.bound,) if self.bound else reachable(self.origins)

    def why_not(self, mood: Mood) -> str:
        if self.bound and mood is not self.bound:
            return f"{self.bound.label} is already forced for this scene"
        return "" if self.bound else why_no_step(self.origins, mood)


def prospects(sheet: Sheet, plans: Iterable[Plan]) -> Iterator[MoodOptions]:
    """What is open to a PC in each coming scene, if the plans before it hold."""
    prospect = MoodOptions((sheet.mood,), sheet.next_mood)
    for plan in plans:
        yield prospect
        if plan.mood and (plan.forced or plan.mood in prospect.options):
            prospect = MoodOptions((plan.mood,))
        else:
            prospect = MoodOptions(prospect.options)
