"""A Blood Cleanser that is ready on the patient helps first aid in a round too."""

from rules.sixten.effects import EffectTarget
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.tasks.base import Preparation
from rules.sixten.tasks.remedies import FOR_WOUNDS


def readied(healer: Fighter, patient: Fighter | None) -> Preparation:
    if healer.approach.key != "first_aid" or healer.is_gmc:
        return Preparation()
    return FOR_WOUNDS.on_patient(healer, patient or healer)


def with_patient(fight: Fight, rolled: Fighter) -> list[Fighter]:
    """The fighter who has just rolled, and any patient whose dose that used up."""
    changed = {rolled.id: rolled}
    healer = rolled.but(sheet=fight[rolled.id].sheet)
    for cost in readied(healer, fight.get(rolled.stance.target)).costs:
        patient = changed.get(cost.who, fight[cost.who])
        changed[cost.who] = patient.but(
            sheet=EffectTarget(patient.sheet).after(*cost.effects).sheet
        )
    return list(changed.values())
