"""What one viewer may know of a Step character at a glance."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import FoeHealth
from characters.models import Character
from characters.step.house_tables import tables_of
from characters.summary import CharacterSummary
from rules.step import wounds
from rules.step.sheet import INCAPACITATED

ROUGHLY = ("Unhurt", "Hurt", "Badly hurt", "Down")


def roughly(wounds: int) -> int:
    """A place in ROUGHLY."""
    return min(len(ROUGHLY) - 1, (wounds + 1) // 2)


@dataclass(frozen=True)
class Card(CharacterSummary):
    state: str  # the Wound level, or a rougher word
    bar: tuple[int, int] | None  # what is left, and of how much
    hurt: bool
    down: bool
    conditions: tuple[str, ...]  # a GMC's, and any secret one, are for the GM alone

    @classmethod
    def of(cls, character: Character, reader: Viewpoint) -> "Card":
        sheet = character.step
        rough = roughly(sheet.wounds)
        bar: tuple[int, int] | None
        if reader.sees_numbers or not character.is_gmc:
            state = wounds.level_name(sheet.wounds, tables_of(reader.campaign))
            bar = max(0, INCAPACITATED - sheet.wounds), INCAPACITATED
        else:
            state = ROUGHLY[rough]
            most = len(ROUGHLY) - 1
            bar = (most - rough, most) if reader.campaign.foe_health == FoeHealth.BAR else None
        shows_conditions = reader.is_gm or not character.is_gmc
        known = (each for each in sheet.conditions if reader.is_gm or not each.secret)
        return cls(
            *cls.seen(character, reader),
            emblem=cls.emblem_seen(character, reader),
            state=state,
            bar=bar,
            hurt=bool(rough),
            down=sheet.helpless,
            conditions=tuple(each.name for each in known) if shows_conditions else (),
        )
