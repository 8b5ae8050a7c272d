"""Whom a roll that draws on Love is for, and what its sets then owe them."""

from collections.abc import Iterable

from rules.errors import RuleError
from rules.sixten import slots
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import GET_WEAPON, Intent, Use
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill

FOR_ONESELF = (Use.DODGE, Use.DEFEND, Use.CATCH, Use.STEP, *GET_WEAPON)
FOR_NOBODY = (Use.PASS, Use.COLLIDE, Use.PACE)


def are_taken(fighter: Fighter) -> bool:
    return Skill.LOVE in (fighter.stance.feeling, fighter.stance.stand_in)


def _loved_here(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [
        each
        for each in fight.cast
        if fighter.feels(Skill.LOVE, each) and fighter.sees(each) and not each.sheet.fate
    ]


def loved_besides(fighter: Fighter, other: Fighter | None) -> list[Slot]:
    theirs = fighter.slot_for(Skill.LOVE, other) if other else None
    return [slot for slot in slots.filled(fighter.sheet, Skill.LOVE) if slot != theirs]


def protected(
    fight: Fight, fighter: Fighter, foe: Fighter | None, stands_in: bool = False
) -> list[Slot]:
    """The loved ones whom a roll could be for: those in this fight, and against any `foe`.

    Love also stands in to save someone who is no fighter. Anything more takes the GM's word.
    """
    loved = loved_besides(fighter, foe)
    if not loved or fighter.is_gmc or fighter.stance.loved_at_stake:
        return loved
    at_risk = {
        fighter.slot_for(Skill.LOVE, each): foe is None or fight.team(each) != fight.team(foe)
        for each in _loved_here(fight, fighter)
    }
    return [slot for slot in loved if at_risk.get(slot, stands_in)]


def why_not_against(fight: Fight, fighter: Fighter, foe: Fighter) -> str:
    """A roll is still good if the one that it was for has left since."""
    if not are_taken(fighter):
        return ""
    if not loved_besides(fighter, foe):
        return "Love dice never go against the one they are for"
    stands_in = fighter.stance.stand_in is Skill.LOVE
    if _loved_here(fight, fighter) and not protected(fight, fighter, foe, stands_in):
        return "Love dice go only against a loved one’s foes"
    return ""


def are_misspent(fight: Fight, fighter: Fighter, intents: Iterable[Intent]) -> bool:
    """Whether all of a PC's sets would go to the PC's own good. They may once the foe is out."""
    if not are_taken(fighter) or fighter.is_gmc:
        return False
    target = fight.get(fighter.stance.target)
    if fighter.approach.use.hostile and not (target and target.stands):
        return False
    spent = [each.use for each in intents if each.use not in FOR_NOBODY]
    return bool(spent) and all(use in FOR_ONESELF for use in spent)


def check(fight: Fight, fighter: Fighter, intents: Iterable[Intent]) -> None:
    if are_misspent(fight, fighter, intents):
        raise RuleError("This roll draws on Love, so at least one set must serve the loved one.")
