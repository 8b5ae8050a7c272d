"""What a filled Love or Hate slot is worth, for showing beside it."""

from typing import NamedTuple

from rules.sixten.dice import Pool
from rules.sixten.house.options import Options
from rules.sixten.pools import TIER_DICE
from rules.sixten.sheet import Sheet, Slot
from rules.sixten.skills import Skill
from rules.wording import signed


class Worth(NamedTuple):
    figure: str
    when: str
    dice: Pool | None = None


def worth(sheet: Sheet, skill: Skill, slot: Slot, options: Options) -> list[Worth]:
    """The most telling comes first. Whoever is both loved and hated is attacked with no loss."""
    dice = TIER_DICE[sheet.tier(skill)]
    is_hated = sheet.feels(Skill.HATE, slot.character, slot.text)
    if skill is Skill.HATE:
        return _of_a_gmcs_hate(sheet) if sheet.is_gmc else _of_a_pcs_hate(dice, slot)
    uses = [(dice, "to help or protect them")]
    if not is_hated:
        uses.append((-dice, "to attack them"))
    if not sheet.is_gmc:
        return [_in_dice(*use) for use in uses]
    if options.strict_pulls:
        return []
    return [Worth(f"{signed(each.d10)} pull", when) for each, when in uses if each.d10]


def _of_a_gmcs_hate(sheet: Sheet) -> list[Worth]:
    return [Worth(f"{signed(sheet.tier(Skill.HATE))} damage", "with each hit on them")]


def _of_a_pcs_hate(dice: Pool, slot: Slot) -> list[Worth]:
    if slot.known:
        in_talk = _in_dice(-dice, "to persuade them: they know")
    else:
        in_talk = _in_dice(dice, "to resist their Persuasion")
    return [_in_dice(dice, "to harm or humiliate them"), in_talk]


def _in_dice(dice: Pool, when: str) -> Worth:
    return Worth(dice.as_modifier, when, dice)
