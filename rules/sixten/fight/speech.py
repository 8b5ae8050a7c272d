"""An encounter that is held in a foreign tongue."""

from rules.sixten.fight.approaches import Approach
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind
from rules.sixten.tasks import tongues
from rules.sixten.tasks.base import Circumstances
from rules.sixten.tasks.world import World


def languages(fighter: Fighter) -> list[str]:
    categories = fighter.sheet.categories if isinstance(fighter.sheet, Pc) else ()
    return [each.subject for each in categories if each.field is CategoryKind.LANGUAGE]


def learnt_by_anyone(fight: Fight) -> list[str]:
    return sorted({name for each in fight.cast for name in languages(each) if name})


def choices(fight: Fight, fighter: Fighter) -> dict[str, str]:
    """The encounter's tongue as the PC's sheet spells it, if the PC has learnt it."""
    wanted = fight.tongue.casefold()
    spelt = next((each for each in languages(fighter) if each.casefold() == wanted), "")
    return {tongues.TONGUE.name: spelt} if spelt else {}


def why_not(fight: Fight, fighter: Fighter, approach: Approach) -> str:
    """A GMC is taken to speak it."""
    sheet = fighter.sheet
    task = approach.task
    if not (fight.tongue and isinstance(sheet, Pc) and task):
        return ""
    if task.prepare is not tongues.needs_fluency and task is not tongues.LANGUAGE:
        return ""
    learnt = choices(fight, fighter)
    if not learnt:
        return f"no {fight.tongue}"
    if task is tongues.LANGUAGE:
        return ""
    barred = tongues.needs_fluency(Circumstances(fighter, sheet, fighter, learnt, World())).why_not
    return f"it takes a Language set in {fight.tongue} first" if barred else ""
