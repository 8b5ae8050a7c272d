"""System 6-10's part of the clock."""

from django.db.models import Q
from django.db.models.lookups import GreaterThan, LessThan

from characters.models import Character
from play.clock.game import HAS_CONDITIONS, GameClock, Lived, number_in_sheet
from play.sixten.actions import repairables
from rules.clock import Span
from rules.sixten import passing_time, terms
from rules.sixten.thresholds import Threshold


def _concerns(span: Span) -> Q:
    concerned = HAS_CONDITIONS | Q(sheet__state__used__0__isnull=False)
    concerned |= Q(GreaterThan(number_in_sheet("rest"), 0))
    if span.nights:
        for threshold in Threshold:
            now = number_in_sheet("thresholds", threshold, "now")
            concerned |= Q(LessThan(now, number_in_sheet("thresholds", threshold, "most")))
    return concerned


def _live_through(character: Character, span: Span, in_scene: bool, rules: None) -> Lived:
    return passing_time.live_through(character.pk, character.sixten, span, in_scene)


CLOCK = GameClock(
    concerns=_concerns,
    live_through=_live_through,
    has_due=lambda sheet: bool(terms.due(sheet)),
    lapses=[repairables.pass_time],
    hint="Conditions wear off for PCs and GMCs. If one has a next stage, Play asks you about it. "
    "Each night’s sleep gives back one point.",
)
