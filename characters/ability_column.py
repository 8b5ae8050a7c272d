"""The Abilities column of a spreadsheet of GMCs."""

from collections.abc import Sequence

from campaigns import games
from campaigns.models import Campaign
from campaigns.search_text import fold
from characters.models import CharacterSheet
from characters.spreadsheets import Columns
from rules.abilities import BaseAbility, abilities_of, named
from rules.errors import RuleError

NONE = "none"
BLANKS = ("", "n a", "na")  # as folded, which makes a lone dash empty too


class AbilityColumn:
    """In a game without abilities there is no such column."""

    def __init__(self, campaign: Campaign) -> None:
        part = games.of(campaign).abilities
        self.game = part(campaign) if part else None
        self.columns: Columns = {"abilities": ("Abilities", "Ability")} if part else {}

    def cell(self, sheet: CharacterSheet) -> str:
        return self.game.cell(abilities_of(sheet)) if self.game else ""

    def read(self, sheet: CharacterSheet, cell: str, old: CharacterSheet | None) -> CharacterSheet:
        """An empty cell leaves a GMC's abilities alone, and only "none" takes them away."""
        had = abilities_of(old)
        if self.game is None or (word := fold(cell[:20])) == NONE:
            return sheet
        if word in BLANKS and len(cell.strip()) <= len("n/a"):
            return sheet.but(abilities=had) if had else sheet
        try:
            return sheet.but(abilities=self.game.read_cell(cell, had))
        except RuleError as error:
            raise RuleError(f"Abilities: {error}") from None


def with_abilities(line: str, sheet: CharacterSheet, old: CharacterSheet | None = None) -> str:
    """A line of figures, with the abilities' names and any that an update would take away."""
    own = abilities_of(sheet)
    lost = [each for each in abilities_of(old) if not named(own, each.name)]
    parts = (line, _names("Abilities", own), _names("An update removes", lost))
    return " · ".join(filter(None, parts))


def _names(label: str, abilities: Sequence[BaseAbility]) -> str:
    return f"{label}: {', '.join(each.name for each in abilities)}" if abilities else ""
