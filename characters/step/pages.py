"""What the pages of a Step character show."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context
from characters.models import Character, LedgerLine, SheetNote
from characters.pages import AroundSheet, around_sheet
from characters.step import sheets
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from characters.step.sheets import SheetLayout
from rules.step import advancement, creation
from rules.step.advancement import Advance
from rules.step.sheet import StepSheet
from rules.step.tables import Attribute, Tables


@dataclass(frozen=True)
class SheetPage(Context):
    card: Card
    layout: SheetLayout
    around: AroundSheet


@dataclass(frozen=True)
class PrintedSheet(Context):
    card: Card | None  # None on a blank sheet
    blank: bool
    layout: SheetLayout
    notes: str
    ladder: list[str]  # the dice of each Step
    back: str  # the address to return to


@dataclass(frozen=True)
class ExperiencePage(Context):
    id: int
    name: str
    xp: int
    # A heading, the XP for each point of the new rating, and what is on offer.
    offer_groups: list[tuple[str, int, list[Advance]]]
    ledger: Iterable[LedgerLine]


@dataclass(frozen=True)
class BuilderTotals(Context):
    """How a PC that is being built stands."""

    left: list[tuple[str, int]]  # each kind of point that is unspent, or overspent
    figures: list[tuple[str, str]]  # of the first weapon


def sheet_page(seat: Seat, character: Character) -> SheetPage:
    return SheetPage(
        card=Card.of(character, Viewpoint(seat.campaign, seat.is_gm)),
        layout=sheets.layout(character.step, tables_of(seat.campaign)),
        around=around_sheet(seat, character),
    )


def printed_sheet(seat: Seat, character: Character) -> PrintedSheet:
    tables = tables_of(seat.campaign)
    return PrintedSheet(
        card=Card.of(character, Viewpoint(seat.campaign, seat.is_gm)),
        blank=False,
        layout=sheets.layout(character.step, tables),
        notes=SheetNote.text_of(character, seat),
        ladder=sheets.ladder(tables),
        back=character.get_absolute_url(),
    )


def blank_sheet(tables: Tables, back: str) -> PrintedSheet:
    return PrintedSheet(
        card=None,
        blank=True,
        layout=sheets.layout(creation.BLANK.sheet(tables), tables),
        notes="",
        ladder=sheets.ladder(tables),
        back=back,
    )


def experience_page(pc: Character, tables: Tables) -> ExperiencePage:
    offers = advancement.offers(pc.step, tables)
    return ExperiencePage(
        id=pc.pk,
        name=pc.name,
        xp=pc.step.xp,
        offer_groups=[
            ("Attributes", tables.options.attribute_cost, offers[: len(Attribute)]),
            ("Skills", tables.options.skill_cost, offers[len(Attribute) :]),
        ],
        ledger=LedgerLine.objects.filter(character=pc),
    )


def builder_totals(sheet: StepSheet, tables: Tables) -> BuilderTotals:
    for_attributes, for_skills = creation.points_left(sheet, tables)
    left = [("Attribute", for_attributes), ("Skill", for_skills)]
    return BuilderTotals(
        left=[(kind, points) for kind, points in left if points],
        figures=sheets.weapon_figures(sheet, tables)[:1],
    )
