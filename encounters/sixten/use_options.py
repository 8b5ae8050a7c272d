"""What a set can be spent on, as its menu offers it."""

from collections.abc import Sequence

from rules.sixten.fight import planning, sharing, targeting
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Intent, Use

UseOption = tuple[str, str]  # what is posted, and its label


def posted_as(intent: Intent) -> str:
    return f"{intent.use}:{intent.purpose}" if intent.purpose else intent.use


def use_options(fight: Fight, fighter: Fighter, planned: Sequence[Intent]) -> list[UseOption]:
    """A use that has stopped being possible stays in the menu while a set has it."""
    if not planned:
        return []
    options: dict[str, str] = {}
    for use in planning.uses_for(fighter):
        if use is Use.OTHER:
            options |= _shared(fight, fighter)
        if _has_an_object(fight, fighter, use) and not targeting.hate_forbids(fight, fighter, use):
            options[use] = fighter.approach.name if use is Use.TASK else use.label
    for intent in planned:
        if not intent.set.collides:
            options.setdefault(posted_as(intent), use_label(fighter, intent))
    return list(options.items())


def _shared(fight: Fight, fighter: Fighter) -> dict[str, str]:
    shared = [
        *((Use.TASK, key, each.name) for key, each in sharing.tasks(fighter).items()),
        *((Use.OTHER, key, each.label) for key, each in sharing.categories(fighter).items()),
    ]
    return {
        f"{use}:{key}": label
        for use, key, label in shared
        if not targeting.hate_forbids(fight, fighter, use, key)
    }


def _has_an_object(fight: Fight, fighter: Fighter, use: Use) -> bool:
    if use is Use.PICK_UP:
        return bool(targeting.weapon_owners(fight, fighter))
    return use is not Use.HOLD or bool(targeting.afloat_near(fight, fighter))


def use_label(fighter: Fighter, intent: Intent) -> str:
    if intent.use is Use.TASK:
        return sharing.approach_of(fighter, intent).name
    return (intent.field or intent.use).label
