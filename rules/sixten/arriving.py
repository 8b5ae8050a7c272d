"""A sheet that comes from another campaign, with that campaign's house entries on it."""

from rules.errors import RuleError
from rules.sixten import growth
from rules.sixten.conditions import HouseCondition
from rules.sixten.house import checking, copies
from rules.sixten.house.entry import HouseEntry
from rules.sixten.house.kinds import EntryKind, by_id
from rules.sixten.house.options import SlotGrowth
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.house.written_effect import is_one_off
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import HouseCategory


def check_entries(state: object) -> None:
    """Of a sheet, or of anything else that is stored: a plan, a roll, a round."""
    for entry in copies.held_in(state):
        with checking.about(checking.title(EntryKind.of(entry), entry.name)):
            checking.check_entry(entry)
    if not isinstance(state, Pc):
        return
    for owned in state.categories:
        if isinstance(owned.field, HouseCategory) and owned.field.skill is not owned.skill:
            raise RuleError(f"{owned.field.label} is no category of {owned.skill.label}.")


def adopted(sheet: Sheet, rulebook: Rulebook) -> Sheet:
    """With this campaign's version of each entry that it has, and the slots that all start with."""
    sheet = copies.up_to_date(sheet, rulebook.house)
    if isinstance(sheet, Pc) and rulebook.options.slots is SlotGrowth.FIVE:
        for skill in growth.FEELINGS:
            sheet = growth.with_room(sheet, skill, growth.FIVE_SLOTS)
    return sheet


def foreign_entries(sheet: Sheet, rulebook: Rulebook) -> list[HouseEntry]:
    """Those on the sheet that the campaign does not have."""
    own = by_id(rulebook.house)
    return [
        entry
        for entry in dict.fromkeys(copies.held_in(sheet))
        if type(own.get(entry.id)) is not type(entry)
        and not (isinstance(entry, HouseCondition) and is_one_off(entry))
    ]
