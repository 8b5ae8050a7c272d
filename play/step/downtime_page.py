"""The GM's page for rest and XP."""

from dataclasses import dataclass

from campaigns.clock import clock_of
from campaigns.models import Campaign
from campaigns.web.context import Context
from characters.models import Character
from characters.step import sheets
from characters.step.house_tables import tables_of
from play.step.clock import IS_WOUNDED
from rules.step import wounds
from rules.step.tables import Tables


@dataclass(frozen=True)
class Recovery:
    """What the rest would do for someone who is hurt."""

    character: Character
    level_now: str
    level_after: str
    summary: str


@dataclass(frozen=True)
class DowntimePage(Context):
    days: int
    hurt: list[Recovery]
    party: list[tuple[Character, bool]]  # each PC, and whether it starts ticked for an award
    xp: int
    clock_now: int = 0


def downtime_page(campaign: Campaign, days: int) -> DowntimePage:
    tables = tables_of(campaign)
    wounded = Character.objects.filter(IS_WOUNDED, campaign=campaign, is_extra=False)
    hurt = [each for each in wounded if not each.step.fate]
    return DowntimePage(
        days=days,
        hurt=[_recovery(each, tables, days) for each in hurt],
        party=[(pc, True) for pc in Character.party(campaign)],
        xp=tables.options.session_xp,
        clock_now=clock_of(campaign).now,
    )


def _recovery(character: Character, tables: Tables, days: int) -> Recovery:
    sheet = character.step
    rested = wounds.after_rest(sheet, tables, days)
    return Recovery(
        character=character,
        level_now=wounds.level_name(sheet.wounds, tables),
        level_after=wounds.level_name(rested.wounds, tables),
        summary=sheets.wound_summary(sheet, tables),
    )
