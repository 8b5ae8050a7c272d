"""Hiding a GMC, or showing one under an alias.

Hiding is for one scene. An alias belongs to the GMC until the GM drops it, in whatever order the
scenes are played. Only a scene for which the GM has typed another alias, or none, differs.
"""

import re
from itertools import takewhile

from accounts.models import NAME_LENGTH
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.game import sheets_of
from characters.models import Character
from rules.errors import RuleError
from scenes import events, mask_periods
from scenes.models import Appearance


def _all_appearances(appearance: Appearance) -> list[Appearance]:
    """All of this character's, in the order of play, with this very object among them.

    Those that were taken out, skipped or deleted are here too, since they can come back.
    """
    rows = Appearance.everything.filter(character=appearance.character_id)
    in_order = rows.order_by(*Appearance.ORDER_OF_PLAY)
    return [appearance if each == appearance else each for each in in_order]


def standing_alias(appearance: Appearance) -> str:
    """The alias that the GMC would enter this scene under."""
    if appearance.alias_is_own:
        return appearance.alias
    character = appearance.character
    return appearance.alias or character.alias or mask_periods.last_seen_alias(character)


def before_entering(transaction: CampaignTransaction, appearance: Appearance) -> None:
    """The GMC enters in the standing disguise, or in this scene's own, which then stands."""
    if appearance.character.is_gmc:
        transaction.update(appearance, alias=standing_alias(appearance))
        standing = appearance.alias or _coming_alias(appearance.character)
        transaction.update(appearance.character, alias=standing)
        mask_periods.record(transaction, [appearance])
        # Undoing the preparation of a mask must not take it off someone who is in view.
        if appearance.alias:
            transaction.rely_on(appearance, "alias")
        if appearance.hidden:
            transaction.rely_on(appearance, "hidden")


def _coming_alias(character: Character) -> str:
    coming = Appearance.counting().filter(character=character, entered=None, alias__gt="")
    return coming.values_list("alias", flat=True).first() or ""


def put_on(
    transaction: CampaignTransaction, appearance: Appearance, hidden: bool, alias: str
) -> None:
    character = appearance.character
    if not character.is_gmc:
        raise RuleError("Only a GMC can be hidden, or go under an alias.")
    if alias.casefold() == character.name.casefold():
        raise RuleError("That is their own name.", "alias")
    is_in_view = appearance.present and not appearance.is_masked
    transaction.update(appearance, hidden=hidden)
    if alias != appearance.alias:
        _change_alias(transaction, appearance, alias)
    _update_met(transaction, character, may_forget=is_in_view)
    if appearance.present:
        mask_periods.record(transaction, [appearance])


def _change_alias(transaction: CampaignTransaction, appearance: Appearance, alias: str) -> None:
    old = appearance.alias
    transaction.update(appearance, alias=alias, alias_is_own=True)
    appearances = _all_appearances(appearance)
    later = (each for each in appearances[appearances.index(appearance) + 1 :] if not each.entered)
    for each in takewhile(lambda each: not each.alias_is_own, later):
        if each.alias == old:
            transaction.update(each, alias=alias)
    is_left_over = not any(
        each.alias == old and (each.entered or each.alias_is_own) for each in appearances
    )
    if alias or appearance.present:
        transaction.update(appearance.character, alias=alias)
    if alias:
        for each in appearances:
            follows = not each.alias or (each.alias == old and is_left_over)
            if follows and not (each.entered or each.alias_is_own):
                transaction.update(each, alias=alias)
        _disguise_namesakes(transaction, appearance.character)
    elif is_left_over:  # it was typed here alone, and is wanted no longer
        _drop(transaction, appearance, old)
        if not appearance.present:
            mask_periods.end_alias(transaction, appearance.character, old)


def _disguise_namesakes(transaction: CampaignTransaction, character: Character) -> None:
    """Extras who were made like the GMC carry the true name, with a number."""
    numbered = re.compile(rf"{re.escape(character.name)}( [0-9]+)")
    waiting = Appearance.everything.filter(
        scene__campaign=transaction.campaign, character__is_extra=True, entered=None, alias=""
    )
    for each in waiting.select_related("character"):
        if match := numbered.fullmatch(each.character.name):
            number = match[1]
            transaction.update(each, alias=character.alias[: NAME_LENGTH - len(number)] + number)


def _drop(transaction: CampaignTransaction, appearance: Appearance, alias: str) -> None:
    for each in _all_appearances(appearance):
        if each.alias in (alias, ""):
            transaction.update(each, alias="", alias_is_own=False)
    if appearance.character.alias == alias:
        transaction.update(appearance.character, alias="")


def _update_met(
    transaction: CampaignTransaction, character: Character, may_forget: bool = False
) -> None:
    """The table has met a GMC who has appeared openly, but an extra only while present.

    Only masking someone in plain view takes that back, as a correction. If the face of someone who
    has left vanished as a stranger came in, it would tell who that is.
    """
    if character.met and not (may_forget or character.is_extra):
        return
    shown = Appearance.counting().filter(character=character, entered__isnull=False)
    if character.is_extra:
        shown = shown.filter(present=True)
    transaction.update(character, met=shown.filter(hidden=False, alias="").exists())


def mask(seat: Seat, appearance: Appearance, hidden: bool, alias: str) -> None:
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        put_on(transaction, appearance, hidden, alias)
        if transaction.changes:
            transaction.log(events.Masked(appearance.character_id, hidden, alias), secret=True)


def reveal(seat: Seat, appearance: Appearance, name: bool) -> None:
    """Bring the GMC out of hiding or, with `name`, drop the alias wherever it was used."""
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        character = appearance.character
        alias = appearance.alias
        is_concealed = bool(alias) if name else appearance.hidden
        if not (appearance.entered and is_concealed):
            raise Stale("There is nothing to reveal.")
        transaction.update(appearance, hidden=False)
        mask_periods.lift_hiding(transaction, appearance)
        if name:
            _drop(transaction, appearance, alias)
            mask_periods.lift_alias(transaction, character, alias)
            sheets = sheets_of(transaction.campaign)
            for pc in Character.objects.filter(campaign=transaction.campaign, is_gmc=False):
                transaction.update(
                    pc, sheet=sheets.with_alias_revealed(pc.sheet, alias, character.pk)
                )
        _update_met(transaction, character)
        mask_periods.record_all(transaction)
        transaction.log(events.Revealed(character.pk, alias if name else ""))


def other_scenes_under(appearance: Appearance, alias: str) -> list[str]:
    """The titles of the GMC's other coming scenes that have this alias."""
    coming = Appearance.counting().filter(character=appearance.character_id, entered=None)
    others = coming.filter(alias=alias).exclude(pk=appearance.pk)
    return list(others.order_by(*Appearance.ORDER_OF_PLAY).values_list("scene__title", flat=True))
