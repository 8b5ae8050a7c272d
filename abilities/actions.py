"""Editing an ability, using one, and answering reminders."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

from abilities import events
from abilities.game import abilities_in
from abilities.models import Reminder
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from rules import abilities
from rules.abilities import BaseAbility, abilities_of, named
from rules.errors import RuleError
from scenes.models import Appearance

ANSWERED = "That reminder has been answered already."
# In place of the other party's id.
NOBODY = 0  # only what is for the GMC applies
EVERY_PC = -1  # in the GMC's scene


class ChangedMeanwhile(Stale):
    def __init__(self, now: BaseAbility | None) -> None:
        super().__init__(
            "Not saved yet: someone has changed this ability meanwhile. Save again to replace it."
            if now
            else "Not saved yet: this ability has been renamed or removed. Save again to add it."
        )
        self.now = now


def stamp(ability: BaseAbility | None) -> str:
    """By which an editor notices that the ability is no longer the one that it opened."""
    return sha256(msgspec.json.encode(ability)).hexdigest()[:16] if ability else ""


def save(seat: Seat, gmc: Character, ability: BaseAbility, was: str, seen: str, key: str) -> None:
    """`was` is the name that the ability had, and `seen` its `stamp`. A new one has neither."""
    abilities_in(seat.campaign).check_one(ability)
    with write(seat, key) as transaction:
        gmc = transaction.fresh(gmc)
        old = named(abilities_of(gmc.sheet), was)
        if old == ability:
            return
        if stamp(old) != seen:
            raise ChangedMeanwhile(old)
        _replace(transaction, gmc, old, ability)
        if old:
            for reminder in _unanswered_of(gmc, old):
                transaction.update(reminder, ability=ability.name)


def remove(seat: Seat, gmc: Character, name: str) -> None:
    with write(seat) as transaction:
        gmc = transaction.fresh(gmc)
        old = _ability(gmc, name)
        _replace(transaction, gmc, old, None)
        for reminder in _unanswered_of(gmc, old):
            transaction.update(reminder, answered=True)


def _replace(
    transaction: CampaignTransaction,
    gmc: Character,
    old: BaseAbility | None,
    new: BaseAbility | None,
) -> None:
    changed = abilities.replaced(abilities_of(gmc.sheet), old, new)
    transaction.update(gmc, sheet=gmc.sheet.but(abilities=changed))
    event = events.AbilityChanged(gmc.pk, old.name if old else "", new.name if new else "")
    transaction.log(event, secret=True)


def _ability(gmc: Character, name: str) -> BaseAbility:
    if ability := named(abilities_of(gmc.sheet), name):
        return ability
    raise Stale(f"{gmc} no longer has that ability.")


def _unanswered_of(gmc: Character, ability: BaseAbility) -> list[Reminder]:
    rows = Reminder.objects.filter(appearance__character=gmc, appearance__present=True)
    return [row for row in rows.filter(answered=False) if named([ability], row.ability)]


def use(seat: Seat, gmc: Character, name: str, other: int | None, key: str) -> str | None:
    """From the GMC's panel, at any moment. It answers a reminder of the same, if one waits."""
    with write(seat, key) as transaction:
        gmc = transaction.fresh(gmc)
        ability = _ability(gmc, name)
        for reminder in _unanswered_of(gmc, ability):
            if other in (None, NOBODY, EVERY_PC) or reminder.other_id in (None, other):
                transaction.update(reminder, answered=True)
                break
        return _use(transaction, gmc, ability, other)


def apply(seat: Seat, ids: Sequence[int], other: int | None) -> str | None:
    """With no `other`, each reminder has its own."""
    with write(seat) as transaction:
        remarks = []
        for reminder in _still_waiting(transaction, ids):
            transaction.update(reminder, answered=True)
            gmc = transaction.fresh(reminder.appearance.character)
            whom = reminder.other_id if other is None else other
            remarks.append(_use(transaction, gmc, _ability(gmc, reminder.ability), whom))
        return " ".join(dict.fromkeys(filter(None, remarks))) or None


def skip(seat: Seat, ids: Sequence[int]) -> None:
    with write(seat) as transaction:
        skipped = _still_waiting(transaction, ids)
        for reminder in skipped:
            transaction.update(reminder, answered=True)
        names = dict.fromkeys(reminder.ability for reminder in skipped)
        transaction.log(events.RemindersSkipped(tuple(names)), secret=True)


def _still_waiting(transaction: CampaignTransaction, ids: Sequence[int]) -> list[Reminder]:
    rows = Reminder.objects.filter(
        pk__in=ids,
        answered=False,
        appearance__present=True,
        appearance__scene__campaign=transaction.campaign,
    )
    if found := list(rows.select_related("appearance__character")):
        return found
    raise Stale(ANSWERED)


def _use(
    transaction: CampaignTransaction, gmc: Character, ability: BaseAbility, other: int | None
) -> str | None:
    """Says whom it should have changed, and did not."""
    others = _others(gmc, other) if ability.effects_on_other and other != NOBODY else []
    whom = others[0].pk if len(others) == 1 else None
    transaction.log(events.AbilityUsed(gmc.pk, ability.name, whom, len(others) > 1), secret=True)
    parties = [(gmc, ability.own_effects), *((each, ability.effects_on_other) for each in others)]
    game = abilities_in(transaction.campaign)
    untouched = [
        character
        for character, effects in parties
        if effects and not game.apply(transaction, character, effects)
    ]
    return " ".join(f"“{ability.name}” changes nothing for {each}." for each in untouched) or None


def _others(gmc: Character, other: int | None) -> list[Character]:
    if other is None:
        raise RuleError("Choose whom it affects.", "other")
    scenes = Appearance.objects.filter(character=gmc, present=True).values("scene")
    present = Appearance.counting().filter(scene__in=scenes, present=True)
    if other == EVERY_PC:
        pcs = present.filter(character__is_gmc=False).select_related("character")
        if party := [each.character for each in pcs if not each.character.sheet.fate]:
            return party
        raise RuleError(f"No PC is with {gmc} now. Choose someone else.", "other")
    found = present.filter(character=other).first()
    if found is None or found.character == gmc:
        raise RuleError(f"They are not with {gmc} now. Choose someone else.", "other")
    if fate := found.character.sheet.fate:
        raise RuleError(f"{found.character} is {fate}. Choose someone else.", "other")
    return [found.character]
