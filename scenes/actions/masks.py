"""Hiding a GMC, or showing one under an alias.

Hiding is for one scene. An alias holds in the GMC's coming scenes too, until it is dropped.
"""

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.game import sheets_of
from characters.models import Character
from rules.errors import RuleError
from scenes import events
from scenes.models import Appearance


def _all_appearances(appearance: Appearance) -> list[Appearance]:
    """All of this character's, in the order of play, with this very object among them."""
    rows = Appearance.in_order(appearance.scene.campaign, [appearance.character_id])
    return [appearance if each == appearance else each for each in rows]


def standing_alias(appearance: Appearance) -> str:
    """The alias that the GMC brings from the previous appearance."""
    appearances = _all_appearances(appearance)
    earlier = appearances[: appearances.index(appearance)]
    if appearance.scene.is_open:
        played = [each for each in appearances if each.entered]
        earlier = played or [each for each in appearances if each.alias]
    return earlier[-1].alias if earlier else ""


def put_on(
    transaction: CampaignTransaction, appearance: Appearance, hidden: bool, alias: str
) -> None:
    character = appearance.character
    old = appearance.alias
    if not character.is_gmc:
        raise RuleError("Only a GMC can be hidden, or go under an alias.")
    if alias.casefold() == character.name.casefold():
        raise RuleError("That is their own name.", "alias")
    appearances = _all_appearances(appearance)
    for later in appearances[appearances.index(appearance) + 1 :]:
        if not later.entered and later.alias == old:
            transaction.update(later, alias=alias)
    transaction.update(appearance, hidden=hidden, alias=alias)
    _update_met(transaction, character, appearances)


def _update_met(
    transaction: CampaignTransaction, character: Character, appearances: list[Appearance]
) -> None:
    """The table has met a GMC who has appeared openly, but an extra only while present."""
    if character.is_extra:
        shown = [each for each in appearances if each.present]
    else:
        shown = [each for each in appearances if each.entered]
    transaction.update(character, met=any(not each.is_masked for each in shown))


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
        appearances = _all_appearances(appearance)
        is_concealed = bool(alias) if name else appearance.hidden
        if not (appearance.entered and is_concealed):
            raise Stale("There is nothing to reveal.")
        transaction.update(appearance, hidden=False)
        if name:
            for each in appearances:
                if each.alias == alias:
                    transaction.update(each, alias="")
            sheets = sheets_of(transaction.campaign)
            for pc in Character.objects.filter(campaign=transaction.campaign, is_gmc=False):
                transaction.update(
                    pc, sheet=sheets.with_alias_revealed(pc.sheet, alias, character.pk)
                )
        _update_met(transaction, character, appearances)
        transaction.log(events.Revealed(character.pk, alias if name else ""))
