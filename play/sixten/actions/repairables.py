"""Changes to the campaign's ships and repaired things: by a roll, by time, or by the GM."""

from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from play.sixten.models import SharedThing
from play.sixten.thing_events import RepairableChanged
from rules.clock import Happening, Span, TimeNote
from rules.errors import RuleError
from rules.sixten.repairables import Damage, Repairable

MAX_THINGS = 50


def _rows(transaction: CampaignTransaction) -> list[SharedThing]:
    return list(SharedThing.objects.filter(campaign=transaction.campaign))


def save(transaction: CampaignTransaction, thing: Repairable) -> None:
    """Anything but a ship leaves the list once it is sound for good."""
    rows = _rows(transaction)
    row = next((each for each in rows if each.state.code == thing.code), None)
    before = row.state if row else None
    if row is None:
        if len(rows) >= MAX_THINGS:
            raise RuleError(
                f"A campaign lists at most {MAX_THINGS} ships and repairs. The GM can remove one."
            )
        thing = thing.but(code=f"{transaction.campaign.revision}-{len(rows)}")
        transaction.create(SharedThing(campaign=transaction.campaign, state=thing))
    elif thing.is_ship or thing.needs_repair:
        transaction.update(row, state=thing)
    else:
        transaction.delete(row)
    if thing != before:
        transaction.log(RepairableChanged(before, thing))


def _check_name(transaction: CampaignTransaction, thing: Repairable) -> None:
    others = (row.state for row in _rows(transaction) if row.state.code != thing.code)
    if any(other.name.casefold() == thing.name.casefold() for other in others):
        raise RuleError(f"{thing.name} is on the list already.", "name")


def add_ship(seat: Seat, name: str) -> None:
    with write(seat) as transaction:
        _check_name(transaction, Repairable(name))
        save(transaction, Repairable(name))


def change(seat: Seat, row: SharedThing, name: str, damage: Damage | None) -> None:
    """What is not given stays as it is."""
    with write(seat) as transaction:
        thing = transaction.fresh(row).state
        if name:
            thing = thing.but(name=name)
            _check_name(transaction, thing)
        if damage:
            if damage not in dict(thing.damages):
                raise RuleError(f"{thing.name} is not a ship.", "damage")
            thing = thing.with_damage(damage)
        save(transaction, thing)


def remove(seat: Seat, row: SharedThing) -> None:
    with write(seat) as transaction:
        row = transaction.fresh(row)
        transaction.delete(row)
        transaction.log(RepairableChanged(row.state, None))


def pass_time(transaction: CampaignTransaction, span: Span) -> list[TimeNote]:
    notes = []
    for row in _rows(transaction):
        if row.state.holds:
            transaction.update(row, state=row.state.after(span.minutes))
            if not row.state.holds:
                notes.append(TimeNote(None, Happening.ENDS, f"The repair of {row.state.name}"))
    return notes
