"""What a PC's rising Stats and Skills bring with them, under a campaign's Options."""

from rules.sixten.house.options import UNSET, Options, SlotGrowth
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import MAX_SLOTS, Skill, Stat
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold

FEELINGS = (Skill.LOVE, Skill.HATE)
FIVE_SLOTS = 5
POINTS_PER_STAT = 5  # of a threshold


def threshold_of(rated: Stat | Skill) -> Threshold | None:
    """The one that is worked out from this Stat or Skill."""
    return next((each for each in Threshold if rated in (each.skill, each.skill.stat)), None)


def starting_size(threshold: Threshold, stats: dict[Stat, int], skills: dict[Skill, int]) -> int:
    return POINTS_PER_STAT * stats[threshold.skill.stat] + skills[threshold.skill]


def starting_slots(skill: Skill, rating: int, options: Options) -> int:
    return FIVE_SLOTS if skill in FEELINGS and options.slots is SlotGrowth.FIVE else rating


def slots_brought(sheet: Pc, skill: Skill, rise: int, options: Options) -> int:
    if skill not in FEELINGS or options.slots is not SlotGrowth.EACH_POINT:
        return 0
    return max(0, min(rise, MAX_SLOTS[skill] - len(sheet.slots.get(skill, ()))))


def points_brought(sheet: Pc, rated: Stat | Skill, rise: int, options: Options) -> int:
    """How much the threshold that follows it gains."""
    threshold = threshold_of(rated)
    if not (threshold and options.thresholds_follow):
        return 0
    points = rise * POINTS_PER_STAT if isinstance(rated, Stat) else rise
    return max(0, min(points, MAX_THRESHOLD - sheet.thresholds[threshold].most))


def with_points(sheet: Pc, rated: Stat | Skill, points: int) -> Pc:
    """Added to both values of the threshold that follows it, or taken from both."""
    threshold = threshold_of(rated)
    if not (threshold and points):
        return sheet
    track = sheet.thresholds[threshold]
    return sheet.with_track(threshold, track.but(most=max(1, track.most + points)).plus(points))


def with_room(sheet: Pc, skill: Skill, size: int) -> Pc:
    """With open slots added, if there are fewer than `size`."""
    held = sheet.slots.get(skill, ())
    if len(held) >= size:
        return sheet
    return sheet.with_slots(skill, (*held, *[Slot()] * (size - len(held))))


def rerated(sheet: Pc, stats: dict[Stat, int], skills: dict[Skill, int], options: Options) -> Pc:
    """With new ratings, and what each rise brings. A fall takes nothing else away."""
    for skill in FEELINGS:
        brought = slots_brought(sheet, skill, skills[skill] - sheet.skills[skill], options)
        sheet = with_room(sheet, skill, len(sheet.slots.get(skill, ())) + brought)
    for threshold in Threshold:
        skill = threshold.skill
        stat_rise = stats[skill.stat] - sheet.stats[skill.stat]
        skill_rise = skills[skill] - sheet.skills[skill]
        for rated, rise in ((skill.stat, stat_rise), (skill, skill_rise)):
            gained = points_brought(sheet, rated, rise, options)
            sheet = _enlarged(sheet, threshold, sheet.thresholds[threshold].most + gained)
    return sheet.but(stats=stats, skills=skills)


def learned(sheet: Pc, options: Options = UNSET) -> tuple[Pc, tuple[Skill, ...]]:
    """Raise the Skills that collided, and say which. Such a point brings nothing else."""
    gained = tuple(skill for skill in sheet.lessons if sheet.skills[skill] < options.skill_cap)
    raised = {skill: sheet.skills[skill] + 1 for skill in gained}
    return sheet.but(skills=sheet.skills | raised, lessons=()), gained


def after_switch(sheet: Pc, before: Options, after: Options) -> Pc:
    """Top a sheet up to what a switched Option gives its ratings. Nothing is taken away."""
    if after.slots is not before.slots and after.slots is not SlotGrowth.XP_ONLY:
        for skill in FEELINGS:
            sheet = with_room(sheet, skill, starting_slots(skill, sheet.skills[skill], after))
    if after.thresholds_follow and not before.thresholds_follow:
        for threshold in Threshold:
            size = min(MAX_THRESHOLD, starting_size(threshold, sheet.stats, sheet.skills))
            sheet = _enlarged(sheet, threshold, size)
    return sheet


def _enlarged(sheet: Pc, threshold: Threshold, size: int) -> Pc:
    """Someone at 0 stays there: bookkeeping must not stand the fallen up."""
    track = sheet.thresholds[threshold]
    if size <= track.most:
        return sheet
    return sheet.with_track(threshold, track.resized(size) if track.now else track.but(most=size))
