"""What shared code needs to know of a Step sheet."""

from collections.abc import Iterator, Mapping
from importlib.resources import files

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.game import GameSheets, RangedNumber
from characters.models import Character
from characters.sheet_parts import SheetPart, TrackLine
from characters.step import csv_format, sheet_parts, sheets
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from rules.step import advancement, wounds
from rules.step.creation import STOCK
from rules.step.sheet import DEAD, MAX_MOVE, MAX_RATING, Fate, StepSheet
from rules.step.succession import with_current_names
from rules.step.tables import DEFAULTS, Attribute, Tables

MAX_SILVER_IN_A_FILE = 10**9


class StepSheets(GameSheets[StepSheet]):
    sheet_type = StepSheet
    columns = csv_format.COLUMNS
    required = csv_format.REQUIRED

    def __init__(self, campaign: Campaign, tables: Tables | None = None) -> None:
        super().__init__(campaign)
        self.tables = tables or tables_of(campaign)

    def card(self, character: Character, reader: Viewpoint) -> Card:
        return Card.of(character, reader)

    def summary(self, sheet: StepSheet) -> str:
        return sheets.attribute_line(sheet) if sheet.is_gmc else sheets.skill_line(sheet, most=3)

    def kit(self, sheet: StepSheet) -> str:
        return sheets.kit(sheet)

    def stat_line(self, sheet: StepSheet) -> str:
        parts = sheets.attribute_line(sheet), sheets.skill_line(sheet), sheets.kit(sheet)
        return " · ".join(filter(None, parts))

    def in_full(self, sheet: StepSheet) -> list[str]:
        layout = sheets.layout(sheet, self.tables)
        things = (f"{name}: {effect}" for name, effect in layout.gear + layout.conditions)
        items = [*sheet.items, f"{sheet.silver} silver"] if sheet.silver else sheet.items
        return [self.stat_line(sheet), *things, ", ".join(items), f"{sheet.xp} XP"]

    def read_row(
        self, seat: Seat, row: Mapping[str, str], had: Mapping[str, str]
    ) -> tuple[str, StepSheet]:
        return csv_format.read({**had, **row}, self.tables)

    def tracks(self, card: Card) -> list[TrackLine]:
        return sheet_parts.tracks(card)

    def marks(self, card: Card) -> list[str]:
        return list(card.conditions)

    def parts(self, seat: Seat, sheet: StepSheet) -> list[SheetPart]:
        return [it for it in sheet_parts.parts(sheets.layout(sheet, self.tables)) if it.entries]

    def xp_buys(self, sheet: StepSheet) -> str:
        offers = [each for each in advancement.offers(sheet, self.tables) if not each.too_high]
        affordable = [each.trait for each in offers if each.cost <= sheet.xp]
        if any(isinstance(trait, Attribute) for trait in affordable):
            return "Enough to raise an Attribute"
        return "Enough to raise a Skill" if affordable else "Not yet enough to raise anything"

    def cells(self, sheet: StepSheet) -> dict[str, str]:
        return csv_format.cells(sheet, self.tables)

    def library_csv(self) -> str:
        return files(__package__).joinpath("library.csv").read_text("utf-8")

    def for_library(self) -> "StepSheets":
        return _LibrarySheets(self.campaign, DEFAULTS)

    def portable(self, sheet: StepSheet) -> StepSheet:
        return sheet.fresh().equipped(self.tables)

    def restatted(self, sheet: StepSheet, figures: StepSheet) -> StepSheet:
        return sheet.restatted(figures)

    def with_fate(self, sheet: StepSheet, fate: str) -> StepSheet:
        return wounds.with_fate(sheet, Fate(fate))

    def extra_like(self, sheet: StepSheet) -> StepSheet:
        return sheet.fresh()

    def stock(self) -> dict[str, tuple[str, StepSheet]]:
        found = {}
        for key, preset in STOCK.items():
            sheet = preset.sheet(self.tables).but(is_gmc=True)
            best_skill = sheets.skill_line(sheet, most=1) or "No Skill"
            found[key] = f"{best_skill}, {sheets.gear_line(sheet)}", sheet
        return found

    @property
    def session_xp(self) -> int:
        return self.tables.options.session_xp

    @staticmethod
    def is_tally(path: tuple[str, ...]) -> bool:
        return path == ("wounds",)

    def self_contained(self, sheet: StepSheet) -> StepSheet:
        return sheet.equipped(self.tables)

    def ranged_numbers(self, sheet: StepSheet) -> Iterator[RangedNumber]:
        for attribute, rating in sheet.attributes.items():
            yield RangedNumber(attribute, rating, 1, MAX_RATING)
        for skill in sheet.skills:
            yield RangedNumber(skill.name, skill.rating, 0, MAX_RATING)
        yield RangedNumber("wounds", sheet.wounds, 0, DEAD)
        yield RangedNumber("move", sheet.move, 1, MAX_MOVE)
        yield RangedNumber("size", sheet.size, 0, MAX_RATING)
        yield RangedNumber("silver", sheet.silver or 0, 0, MAX_SILVER_IN_A_FILE)

    def lay_out(self, sheet: StepSheet) -> object:
        return sheets.layout(sheet, self.tables)


class _LibrarySheets(StepSheets):
    """The ready-made GMCs are written with the defaults' names, and take the campaign's."""

    def read_row(
        self, seat: Seat, row: Mapping[str, str], had: Mapping[str, str]
    ) -> tuple[str, StepSheet]:
        name, sheet = super().read_row(seat, row, had)
        return name, with_current_names(sheet, tables_of(self.campaign))
