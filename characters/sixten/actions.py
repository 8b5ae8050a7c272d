from campaigns.door import Door, write
from campaigns.models import Seat
from characters import records
from characters.models import Character
from rules.errors import RuleError
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold


def adjust(seat: Seat, character: Character, threshold: Threshold, amount: int) -> None:
    with write(seat) as door:
        character = door.fresh(character)
        before = character.sheet.thresholds[threshold].now
        door.update(character, sheet=character.sheet.plus(threshold, amount))
        after = character.sheet.thresholds[threshold].now
        if after != before:
            door.log(records.ThresholdSet(character.pk, threshold, before, after), character.is_gmc)


def fill_slot(seat: Seat, character: Character, skill: Skill, entry: Slot) -> None:
    with write(seat) as door:
        character = door.fresh(character)
        if not isinstance(character.sheet, Pc):
            raise RuleError("A GMC’s loves and hates are set on her form.")
        door.update(character, sheet=character.sheet.fill_slot(skill, entry))
        door.log(records.SlotFilled(character.pk, skill))


def keep_thresholds_in_range(door: Door) -> None:
    """A correction, or an undone maximum, can leave a current value outside it."""
    for ref in door.changes.rows():
        character = ref.load()
        if isinstance(character, Character):
            for threshold in Threshold:
                door.update(character, sheet=character.sheet.plus(threshold, 0))
