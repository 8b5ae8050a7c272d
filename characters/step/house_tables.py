"""A Step campaign's tables."""

from hashlib import sha256

import msgspec

from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign
from characters.models import Character
from characters.step.models import HouseTables
from rules.step import house_tables, succession
from rules.step.tables import DEFAULTS, Tables


def stored_tables(campaign: Campaign) -> Tables:
    row = HouseTables.objects.filter(campaign=campaign).first()
    return row.tables if row else DEFAULTS


def tables_of(campaign: Campaign) -> Tables:
    return campaign.once("tables", stored_tables, campaign)


def stamp(tables: Tables, key: str) -> str:
    return sha256(msgspec.json.encode(house_tables.rows_of(tables, key))).hexdigest()[:16]


def keep_names_current(transaction: CampaignTransaction) -> None:
    """An undo can give a row back its name, or a sheet a row that has been renamed since."""
    changes = transaction.changes
    characters = Character.everything.filter(campaign=transaction.campaign)
    if not any(changes.ids_with(HouseTables, "tables", key) for key in succession.ON_SHEETS):
        held = ("skills", "weapons", "armor", "shield")
        ids = {pk for name in held for pk in changes.ids_with(Character, "sheet", name)}
        if not ids:
            return
        characters = characters.filter(pk__in=ids)
    tables = stored_tables(transaction.campaign)
    for character in characters:
        transaction.update(character, sheet=succession.with_current_names(character.step, tables))
