"""House rules for a test's campaign, changed as its GM would change them."""

from characters.sixten.rulebook import stored_rulebook
from reference.sixten import actions
from rules.sixten.house.kinds import EntryKind


def rulebook(table):
    return stored_rulebook(table.campaign.pk)


def add(table, entry):
    """Adds it, or changes the one with its id."""
    actions.save_entry(table.gm.seat, entry)
    return entry


def remove(table, entry):
    actions.remove_entry(table.gm.seat, EntryKind.of(entry), entry.id)


def set_options(table, **changes):
    actions.set_options(table.gm.seat, rulebook(table).options.but(**changes))
