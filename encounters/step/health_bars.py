"""The wound track as a bar, with what a blow has taken from it."""

from campaigns.history.viewpoint import Viewpoint
from characters.step.cards import ROUGHLY, roughly
from characters.step.house_tables import tables_of
from encounters.moments import HealthBar
from rules.step import wounds
from rules.step.sheet import DEAD, INCAPACITATED


def health_bar(now: int, before: int, is_gmc: bool, viewpoint: Viewpoint) -> HealthBar:
    """`now` and `before` are Wounds. The table has a GMC's level only if it may see numbers."""
    if viewpoint.sees_numbers or not is_gmc:
        tables = tables_of(viewpoint.campaign)
        most, lost, had_lost = INCAPACITATED, now, before
        word, word_before = (wounds.level_name(each, tables) for each in (now, before))
    else:
        most, lost, had_lost = len(ROUGHLY) - 1, roughly(now), roughly(before)
        word, word_before = ("Dead" if n == DEAD else ROUGHLY[roughly(n)] for n in (now, before))
    return HealthBar(
        kind="hp",
        label="Wounds",
        unit="",
        now=max(0, most - lost),
        before=max(0, most - had_lost),
        most=most,
        exact=False,
        word=word,
        word_before=word_before,
        stepped=True,
    )
