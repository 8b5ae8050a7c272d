"""The doses that help a Medicine roll: from the healer's pouch, or readied on the patient."""

from dataclasses import dataclass

from rules.sixten import pouch
from rules.sixten.condition_stages import READIED
from rules.sixten.conditions import TERMS, Condition
from rules.sixten.dice import MAX_D10, Pool
from rules.sixten.effects import Doses, LoseConditions
from rules.sixten.herbs import Herb
from rules.sixten.sheet import Modifier
from rules.sixten.tasks.base import (
    Circumstances,
    OfferedEffects,
    Participant,
    Preparation,
    TaskChoice,
    TaskOption,
)
from rules.wording import counted

HELPFUL_HERBS = {"first_aid": Herb.BLOOD_CLEANSER, "treat_illness": Herb.FEVER_REDUCER}
DOSES = TaskChoice("doses", "From your pouch", (TaskOption("", "None"),))


@dataclass(frozen=True)
class Remedy:
    herb: Herb
    most: int  # doses to one roll

    @property
    def _dice(self) -> Pool:
        own, _ = READIED[self.herb]
        return TERMS[own].dice

    def _room(self, healer: Participant) -> int:
        """The healer's own readied doses are in the pool already."""
        own, _ = READIED[self.herb]
        return self.most - sum(each.kind is own for each in healer.sheet.conditions)

    def _readied(self, healer: Participant, patient: Participant) -> list[Condition]:
        own, anothers = READIED[self.herb]
        kinds = (anothers,) if patient.id == healer.id else (own, anothers)
        readied = [each for each in patient.sheet.conditions if each.kind in kinds]
        return readied[: max(0, self._room(healer))]

    def on_patient(self, healer: Participant, patient: Participant) -> Preparation:
        readied = self._readied(healer, patient)
        if not readied:
            return Preparation()
        source = f"The patient’s {self.herb.label}"
        kinds = tuple(dict.fromkeys(each.kind for each in readied))
        used = LoseConditions(kinds, f"the {self.herb.label} is used up")
        return Preparation(
            modifiers=tuple(Modifier(source, self._dice, each.secret) for each in readied),
            costs=(OfferedEffects(patient.id, (used,)),),
        )

    def choices_for(self, now: Circumstances) -> tuple[TaskChoice, ...]:
        room = self._room(now.me) - len(self._readied(now.me, now.helped))
        options = tuple(
            TaskOption(
                str(doses),
                f"{counted(doses, 'dose')} of {self.herb.label}",
                Pool(doses * self._dice.d6, doses * self._dice.d10),
            )
            for doses in range(1, min(room, pouch.doses_of(now.sheet, self.herb)) + 1)
        )
        return (TaskChoice(DOSES.name, DOSES.label, DOSES.options + options),) if options else ()

    def prepare(self, now: Circumstances) -> Preparation:
        readied = self.on_patient(now.me, now.helped)
        if doses := now.choices.get(DOSES.name):
            spent = OfferedEffects(now.me.id, (Doses(self.herb, -int(doses)),))
            return readied.but(costs=(*readied.costs, spent))
        return readied


FOR_WOUNDS = Remedy(HELPFUL_HERBS["first_aid"], most=1)
FOR_FEVERS = Remedy(HELPFUL_HERBS["treat_illness"], most=MAX_D10)
