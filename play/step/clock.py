"""The Step rules' part of the clock."""

from django.db.models import Q
from django.db.models.lookups import GreaterThan

from characters.models import Character
from characters.step.house_tables import tables_of
from play.clock.game import HAS_CONDITIONS, GameClock, Lived, number_in_sheet
from rules.clock import Span
from rules.step import passing_time
from rules.step.tables import Tables

IS_WOUNDED = Q(GreaterThan(number_in_sheet("wounds"), 0))


def _live_through(character: Character, span: Span, in_scene: bool, tables: Tables) -> Lived:
    return passing_time.live_through(character.pk, character.step, span, in_scene, tables)


CLOCK = GameClock(
    concerns=lambda span: HAS_CONDITIONS | IS_WOUNDED,
    rules_of=tables_of,
    live_through=_live_through,
    hint="Hours and nights add up to the days of rest that heal Wounds, for GMCs too. "
    "Sleep ends pain and whatever lasts for a scene.",
)
