"""What time does to a sheet: terms, a load, sleep, and the stages that follow one another."""

from rules.clock import Happening, Span, TimeNote
from rules.errors import RuleError
from rules.sixten import overload, scene, terms
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.sheet import Gmc, Pc, Sheet
from rules.sixten.thresholds import Threshold


def missing(sheet: Sheet) -> int:
    return sum(track.most - track.now for track in sheet.thresholds.values())


def live_through(
    who: int, sheet: Sheet, span: Span, in_scene: bool
) -> tuple[Sheet, list[TimeNote]]:
    """`who` is the id that the notes name."""
    if sheet.fate:
        return sheet, []
    under_load = overload.minutes_under_load(sheet, span) if isinstance(sheet, Pc) else 0
    notes: list[TimeNote] = []
    kept = []
    for condition in sheet.conditions:
        later = _later(condition, span, in_scene)
        if later is None:
            notes.append(_note(who, Happening.ENDS, condition))
            continue
        kept.append(later)
        if condition.overdue is None and later.overdue is not None:
            notes.append(_note(who, Happening.FALLS_DUE, condition))
    sheet = sheet.but(conditions=tuple(kept))
    if span.ends_the_scene(in_scene):
        sheet = scene.afresh(sheet)
    sheet, regained = woken(sheet.but(rest=sheet.rest + span.nights))
    if isinstance(sheet, Gmc):
        return sheet, notes + [TimeNote(who, Happening.REGAINS, each) for each in regained]
    if span.nights:
        sheet = overload.refreshed(sheet)
    sheet, burdens = _burdened(who, sheet, under_load)
    return sheet, notes + burdens


def _later(condition: Condition, span: Span, in_scene: bool) -> Condition | None:
    if condition.kind is ConditionKind.OVERLOADED:
        return condition
    if span.ends_the_scene(in_scene) and scene.is_for_the_scene(condition):
        return None
    return terms.run_down(condition, span.minutes)


def _note(who: int, happening: Happening, condition: Condition) -> TimeNote:
    return TimeNote(who, happening, condition.terms.name, condition.secret)


def _burdened(who: int, sheet: Pc, minutes: int) -> tuple[Pc, list[TimeNote]]:
    before = overload.strain(sheet)
    sheet = overload.carried_for(sheet, minutes)
    if overload.must_stop(sheet):
        return overload.stopped(sheet), [TimeNote(who, Happening.MUST_STOP)]
    after = overload.strain(sheet)
    if after and after.overdue is not None and (before is None or before.overdue is None):
        return sheet, [_note(who, Happening.FALLS_DUE, after)]
    return sheet, []


def woken(sheet: Sheet) -> tuple[Sheet, list[str]]:
    """Reckons up the points from sleep, and says what a GMC regains by them.

    That waits for any stage that is due, since a poison does its harm before the morning.
    """
    if terms.due(sheet):
        return sheet, []
    points = 0 if sheet.fate else min(sheet.rest, missing(sheet))
    if isinstance(sheet, Gmc):
        return _placed(sheet.but(rest=0), points)
    return sheet.but(rest=points), []


def _placed(sheet: Gmc, points: int) -> tuple[Gmc, list[str]]:
    """Each goes where the least is left for its size, and on a tie to HP."""
    before = sheet.thresholds
    for _ in range(points):
        shares = {each: sheet.thresholds[each].now / before[each].most for each in Threshold}
        sheet = sheet.plus(min(Threshold, key=shares.__getitem__), 1)
    gains = {each: sheet.thresholds[each].now - before[each].now for each in Threshold}
    return sheet, [f"{gain} {threshold.short}" for threshold, gain in gains.items() if gain]


def carried_on(before: Sheet, after: Sheet) -> Sheet:
    """Once a stage that was due is settled, the time left over runs on whatever follows it."""
    still_due = terms.due(after)
    settled = [each for each in terms.due(before) if not any(map(each.is_like, still_due))]
    if not settled:
        return after
    after = _following(settled[-1], before, after)
    return woken(after)[0] if isinstance(after, Pc) else after


def _following(last: Condition, before: Sheet, after: Sheet) -> Sheet:
    left_over = last.overdue or 0
    if last.kind is ConditionKind.OVERLOADED and isinstance(after, Pc):
        has_collapsed = any(
            each.kind is ConditionKind.SPENT and each not in before.conditions
            for each in after.conditions
        )
        return overload.carried_for(after, 0 if has_collapsed else left_over)
    # A new mood rewrites what a herb's condition remembers, and that does not make it new.
    earlier = [each.but(mood=None, next_mood=None) for each in before.conditions]
    conditions = (
        each
        if each.but(mood=None, next_mood=None) in earlier
        or each.overdue is not None
        or not left_over
        else terms.run_down(each, left_over)
        for each in after.conditions
    )
    return after.but(conditions=tuple(filter(None, conditions)))


def held_out(sheet: Sheet, condition: Condition) -> Sheet:
    """The GM waives every roll that a recurring condition still calls for in the time passed."""
    if condition.kind not in terms.RECURRING:
        raise RuleError(f"“{condition.terms.name}” calls for no more than one roll.")
    left_over = condition.overdue or 0
    others = sheet.without(lambda each: each == condition)
    if condition.kind is ConditionKind.OVERLOADED and isinstance(others, Pc):
        return overload.carried_for(others, left_over % (overload.interval(others) or 1))
    fighting = condition.but(overdue=None, recurs=left_over + terms.TRANCE_ROLLS)
    later = terms.run_down(fighting, left_over)
    return others.but(conditions=(*others.conditions, later)) if later else others
