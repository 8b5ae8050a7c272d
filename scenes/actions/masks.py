"""Hiding a GMC, or showing her under an alias.

Hiding is for one scene. An alias holds in her coming scenes too, until it is dropped.
"""

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.game import sheets_of
from characters.models import Character
from rules.errors import RuleError
from scenes import events
from scenes.models import Appearance


def _career(appearance: Appearance) -> list[Appearance]:
    """All of hers in the order of play, with this very row among them."""
    rows = Appearance.in_order(appearance.scene.campaign, [appearance.character_id])
    return [appearance if each == appearance else each for each in rows]


def standing_alias(appearance: Appearance) -> str:
    """The one that she brings from her appearance before this."""
    career = _career(appearance)
    earlier = career[: career.index(appearance)]
    if appearance.scene.is_open:
        earlier = [each for each in career if each.entered] or [e for e in career if e.alias]
    return earlier[-1].alias if earlier else ""


def put_on(
    transaction: CampaignTransaction, appearance: Appearance, hidden: bool, alias: str
) -> None:
    character, old = appearance.character, appearance.alias
    if not character.is_gmc:
        raise RuleError("Only a GMC can be hidden, or go under an alias.")
    if alias.casefold() == character.name.casefold():
        raise RuleError("That is their own name.", "alias")
    career = _career(appearance)
    for later in career[career.index(appearance) + 1 :]:
        if not later.entered and later.alias == old:
            transaction.update(later, alias=alias)
    transaction.update(appearance, hidden=hidden, alias=alias)
    _remember(transaction, character, career)


def _remember(
    transaction: CampaignTransaction, character: Character, career: list[Appearance]
) -> None:
    """The table knows of her once she has appeared as herself, and of an extra while she does."""
    shown = (each for each in career if (each.present if character.is_extra else each.entered))
    transaction.update(character, met=any(not each.is_masked for each in shown))


def mask(seat: Seat, appearance: Appearance, hidden: bool, alias: str) -> None:
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        put_on(transaction, appearance, hidden, alias)
        if transaction.changes:
            transaction.log(events.Masked(appearance.character_id, hidden, alias), secret=True)


def reveal(seat: Seat, appearance: Appearance, name: bool) -> None:
    """Bring her out of hiding or, with `name`, drop her alias wherever she has used it."""
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        character, alias, career = appearance.character, appearance.alias, _career(appearance)
        if not (appearance.entered and (alias if name else appearance.hidden)):
            raise Stale("There is nothing to reveal.")
        transaction.update(appearance, hidden=False)
        if name:
            for each in career:
                if each.alias == alias:
                    transaction.update(each, alias="")
            sheets = sheets_of(transaction.campaign)
            for pc in Character.objects.filter(campaign=transaction.campaign, is_gmc=False):
                transaction.update(
                    pc, sheet=sheets.with_alias_revealed(pc.sheet, alias, character.pk)
                )
        _remember(transaction, character, career)
        transaction.log(events.Revealed(character.pk, alias if name else ""))
