"""Taking goods from a sheet or the stash, and putting them on another, inside a `write`.

Wherever a PC may be None, that is the stash.
"""

from dataclasses import dataclass

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction
from characters.models import Character
from encounters.models import Encounter
from loot import events, lots
from loot.events import Portion
from loot.game import Description, loot_of
from loot.lots import Lot
from loot.models import Arrival, Holding, Loot
from rules.errors import RuleError
from rules.loot import Goods, Stack
from scenes.models import Appearance

MAX_LOTS = 200  # in the stash


@dataclass(frozen=True)
class Parcel:
    """Goods on their way. Its stacks differ only in what the table does not know."""

    stacks: list[Stack[Goods]]
    description: Description
    loot: Loot | None = None

    @property
    def goods(self) -> Goods:
        return self.stacks[0].goods

    @property
    def portion(self) -> Portion:
        return lots.portion(self.goods, self.description, sum(each.number for each in self.stacks))


def scene_of(pc: Character) -> int | None:
    present = Appearance.objects.filter(character=pc, present=True)
    return present.values_list("scene", flat=True).first()


def is_fighting(pc: Character) -> bool:
    """A paused encounter still counts on each fighter's weapons."""
    scene = scene_of(pc)
    return bool(scene) and Encounter.running(pc.campaign_id).filter(scene=scene).exists()


def living(transaction: CampaignTransaction, pc: Character) -> Character:
    pc = transaction.fresh(pc)
    if pc.sheet.fate:
        raise RuleError(f"{pc} is {pc.sheet.fate}, and can be given nothing.")
    return pc


def find(transaction: CampaignTransaction, pc: Character | None, token: str) -> Lot:
    for lot in lots.held_by(transaction.campaign, pc):
        if lot.token == token:
            return lot
    where = f"{pc}’s sheet" if pc else events.STASH
    raise Stale(f"Nothing was moved: that has just changed in {where}. Look again.")


def take(
    transaction: CampaignTransaction, pc: Character | None, lot: Lot, number: int | None
) -> Parcel:
    """With no number, all of the lot."""
    campaign = transaction.campaign
    game = loot_of(campaign)
    number = number or lot.number
    if number > lot.number:
        there = lots.portion(lot.goods, lot.description, lot.number).words(campaign)
        raise RuleError(f"{pc or events.STASH.capitalize()} has only {there}.", "number")
    if pc is None:
        return Parcel(_draw(transaction, lot, number), lot.description, lot.loot)
    if game.is_arms(lot.goods) and is_fighting(pc):
        raise RuleError(f"{pc} cannot part with weapons or armor until the encounter has ended.")
    sheet, stacks = game.part_with(campaign, pc.sheet, Stack(lot.goods, number))
    transaction.update(pc, sheet=sheet)
    for label in lot.rows:
        _set_number(transaction, label, lot.number - number)
    return Parcel(stacks, lot.description, lot.loot)


def _draw(transaction: CampaignTransaction, lot: Lot, number: int) -> list[Stack[Goods]]:
    stacks = []
    for row in lot.rows:
        if some := min(number, row.number):
            stacks.append(Stack(row.goods, some))
            _set_number(transaction, row, row.number - some)
            number -= some
    return stacks


def _set_number(transaction: CampaignTransaction, row: Holding, number: int) -> None:
    transaction.rely_on(row, "deleted_at")  # or a redo could fill a row that an undo has removed
    transaction.update(row, number=number)


def put(transaction: CampaignTransaction, pc: Character | None, parcel: Parcel) -> Holding | None:
    """Gives the row by which its text and picture are opened, if there is one."""
    if pc is None:
        return _stow(transaction, parcel)
    campaign = transaction.campaign
    _drop_lapsed_labels(transaction, pc, parcel.description.key)
    sheet = pc.sheet
    fighting = is_fighting(pc)
    try:
        for stack in parcel.stacks:
            sheet = loot_of(campaign).gain(campaign, sheet, stack, fighting)
    except RuleError as error:
        what = parcel.portion.words(campaign)
        raise RuleError(f"{pc} cannot take {what}: {error}. Nothing was moved.") from None
    transaction.rely_on(pc, "deleted_at")
    transaction.update(pc, sheet=sheet)
    if parcel.loot is None:
        return None
    return _add(transaction, pc, parcel.loot, Stack(parcel.goods, parcel.portion.number))


def _stow(transaction: CampaignTransaction, parcel: Parcel) -> Holding:
    before = len(lots.in_stash(transaction.campaign))
    rows = [_add(transaction, None, parcel.loot, stack) for stack in parcel.stacks]
    if before >= MAX_LOTS and len(lots.in_stash(transaction.campaign)) > before:
        raise RuleError(f"The stash holds at most {MAX_LOTS} different things. Nothing was moved.")
    return rows[0]


def _add(
    transaction: CampaignTransaction, pc: Character | None, loot: Loot | None, stack: Stack[Goods]
) -> Holding:
    campaign = transaction.campaign
    describe = loot_of(campaign).describe
    for row in lots.holdings(campaign, pc).filter(loot=loot):
        looks_alike = describe(campaign, row.goods).key == describe(campaign, stack.goods).key
        if row.goods == stack.goods or (pc and looks_alike):
            _set_number(transaction, row, row.number + stack.number)
            return row
    return transaction.create(
        Holding(campaign=campaign, character=pc, loot=loot, goods=stack.goods, number=stack.number)
    )


def _drop_lapsed_labels(transaction: CampaignTransaction, pc: Character, key: str) -> None:
    """Or the label of something that was dropped would settle on the next thing like it."""
    campaign = transaction.campaign
    standing = {lot.holding_id: lot.number for lot in lots.on_sheet(campaign, pc)}
    for label in lots.holdings(campaign, pc).filter(number__gt=0):
        if loot_of(campaign).describe(campaign, label.goods).key == key:
            transaction.update(label, number=standing.get(label.pk, 0))


def make_room(
    transaction: CampaignTransaction, pc: Character | None, parcel: Parcel
) -> list[events.ThingPassed]:
    """What the PC wears in its place goes to the stash. In an encounter nothing is taken off."""
    campaign = transaction.campaign
    worn = pc and loot_of(campaign).in_the_way(campaign, pc.sheet, parcel.goods)
    if not (pc and worn) or is_fighting(pc):
        return []
    lot = next(each for each in lots.on_sheet(campaign, pc) if each.goods == worn)
    taken_off = take(transaction, pc, lot, 1)
    announce(transaction, pc, taken_off, put(transaction, None, taken_off), giver=pc)
    return [events.ThingPassed(taken_off.portion, pc.pk, None)]


def announce(
    transaction: CampaignTransaction,
    pc: Character | None,
    parcel: Parcel,
    holding: Holding | None = None,
    giver: Character | None = None,
) -> None:
    """To the PC's player, unless it is the player's own doing. For the stash, to every player."""
    seat = transaction.seat
    pcs = [pc] if pc else Character.party(transaction.campaign)
    told = {each.player: each for each in pcs if not (seat and each.is_held_by(seat))}
    told.pop(None, None)
    what = parcel.portion.words(transaction.campaign)
    if parcel.description.figures:
        what += f" ({parcel.description.figures})"
    for each in told.values():
        transaction.create(Arrival(character=each, giver=giver, holding=holding, what=what))
