"""Giving a test's GMCs abilities, and answering the reminders of them."""

from abilities import actions
from abilities.game import abilities_in
from abilities.models import Reminder
from campaigns.models import Campaign


def game_of(table):
    return abilities_in(Campaign.objects.get(pk=table.campaign.pk))


def give(table, gmc, cell):
    """The abilities are written as in a spreadsheet."""
    for ability in game_of(table).read_cell(cell, ()):
        actions.save(table.gm.seat, gmc, ability, was="", seen="", key="")
    return gmc


def cell_of(table, gmc):
    return game_of(table).cell(table.sheet(gmc).abilities)


def waiting():
    return list(Reminder.objects.filter(answered=False))


def due():
    """The ability and the other party of each reminder that waits."""
    return [(each.ability, each.other and each.other.name) for each in waiting()]


def apply(table, **data):
    return table.gm.does("apply_reminders", reminder=waiting()[0], **data)


def undo(table):
    table.gm.does("undo", table.last_entry)
