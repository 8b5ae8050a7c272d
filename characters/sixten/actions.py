"""Changes to a sheet that need no dice and no scene."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import remind
from characters.events import CharacterEdited, Removed
from characters.models import Character
from characters.sixten import events
from rules.errors import RuleError
from rules.sixten import ability_moments, rest, slots
from rules.sixten.conditions import FATES, Condition
from rules.sixten.effects import Effect, EffectTarget
from rules.sixten.sheet import Item, Pc, Sheet, Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold

MAX_THINGS = 50  # items, or conditions, on one sheet


@contextmanager
def on_pc(
    seat: Seat, character: Character, key: str = ""
) -> Iterator[tuple[CampaignTransaction, Character, Pc]]:
    with write(seat, key) as transaction:
        character = transaction.fresh(character)
        yield transaction, character, EffectTarget(character.sixten).pc


def _set_points(
    seat: Seat,
    character: Character,
    threshold: Threshold,
    change: Callable[[Sheet], Sheet],
    why: str = "",
) -> None:
    with write(seat) as transaction:
        character = transaction.fresh(character)
        sheet = character.sixten
        before = sheet.thresholds[threshold].now
        transaction.update(character, sheet=change(sheet))
        cues = ability_moments.of_change(character.pk, sheet, character.sixten)
        remind(transaction, cues, by_hand=True)
        after = character.sixten.thresholds[threshold].now
        if after != before:
            event = events.ThresholdSet(
                character=character.pk, threshold=threshold, before=before, after=after, why=why
            )
            transaction.log(event, secret=character.is_gmc)


def adjust(seat: Seat, character: Character, threshold: Threshold, amount: int) -> None:
    _set_points(seat, character, threshold, lambda sheet: sheet.plus(threshold, amount))


def set_points(seat: Seat, character: Character, threshold: Threshold, points: int) -> None:
    def corrected(sheet: Sheet) -> Sheet:
        track = sheet.thresholds[threshold]
        if points > track.most:
            raise RuleError(f"The most is {track.most}. Edit the sheet to raise that.", "points")
        return sheet.with_track(threshold, track.but(now=points))

    _set_points(seat, character, threshold, corrected)


def place_rest(seat: Seat, character: Character, threshold: Threshold) -> None:
    def rested(sheet: Sheet) -> Sheet:
        return rest.place_point(EffectTarget(sheet).pc, threshold)

    _set_points(seat, character, threshold, rested, why="by sleep")


def fill_slot(seat: Seat, character: Character, skill: Skill, entry: Slot, use: str = "") -> None:
    with on_pc(seat, character) as (transaction, character, sheet):
        slots.check_not_self(entry, character.name)
        transaction.update(character, sheet=slots.fill(sheet, skill, entry))
        felt = None if skill is Skill.OBSERVATION else Slot(entry.text, entry.character)
        transaction.log(events.SlotFilled(character.pk, skill, use, felt))


def reveal_hate(
    seat: Seat, character: Character, text: str, known: bool, skill: Skill = Skill.HATE
) -> None:
    """Say whether a hate, or a love, is known."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        sheet = character.sixten
        slot = slots.find(sheet, skill, text)
        transaction.update(character, sheet=slots.swap(sheet, skill, slot, slot.but(known=known)))
        if transaction.changes:
            event = CharacterEdited(character.pk, (f"who knows of a {skill}",))
            transaction.log(event, secret=character.is_gmc)


def change(seat: Seat, character: Character, *effects: Effect) -> None:
    """Bookkeeping by hand: doses, shells, items and conditions."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        before = character.sixten
        after = EffectTarget(before).after(*effects).sheet
        items = after.items if isinstance(after, Pc) else ()
        if len(items) > MAX_THINGS or len(after.conditions) > MAX_THINGS:
            raise RuleError(f"A sheet holds at most {MAX_THINGS} items, and as many conditions.")
        transaction.update(character, sheet=after)
        event = events.EffectsApplied.of(character, cause="", effects=effects, before=before)
        transaction.log(event, secret=character.is_gmc)


def drop(seat: Seat, character: Character, item: str) -> None:
    with on_pc(seat, character) as (transaction, character, sheet):
        items: list[Item] = list(sheet.items)
        found = next((each for each in items if str(each) == item), None)
        if found is None:
            raise Stale("That is no longer on the sheet.")
        items.remove(found)
        transaction.update(character, sheet=sheet.but(items=tuple(items)))
        transaction.log(Removed(character.pk, found.name))


def clear(seat: Seat, character: Character, condition: Condition) -> None:
    with write(seat) as transaction:
        character = transaction.fresh(character)
        conditions = list(character.sixten.conditions)
        if condition not in conditions:
            raise Stale("That condition has ended or changed already.")
        if condition.kind in FATES and not seat.is_gm:
            raise RuleError(f"Only the GM can bring back the {condition.kind}.")
        if condition.overdue is not None and not seat.is_gm:
            raise RuleError("That is due: play it out, or ask the GM to end it.")
        conditions.remove(condition)
        transaction.update(character, sheet=character.sixten.but(conditions=tuple(conditions)))
        secret = character.is_gmc or condition.secret
        transaction.log(Removed(character.pk, condition.terms.name), secret)
        if condition.kind in FATES:  # the character is back in the cast of coming scenes
            transaction.check()


def keep_thresholds_in_range(transaction: CampaignTransaction) -> None:
    """A correction, or an undone maximum, can leave a threshold above its maximum or below 0."""
    changed = transaction.changes.ids_with(Character, "sheet", "thresholds")
    for pk, sheet in Character.everything.filter(pk__in=changed).values_list("pk", "sheet"):
        assert isinstance(sheet, Sheet)
        if any(not 0 <= track.now <= track.most for track in sheet.thresholds.values()):
            character = Character.everything.get(pk=pk)
            for threshold in Threshold:
                transaction.update(character, sheet=character.sixten.plus(threshold, 0))
