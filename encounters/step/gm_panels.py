"""What only the GM rules on in a combat: an attack's Attribute and Skill, and where a miss goes."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from rules.step.combat import blows, situation
from rules.step.combat.state import CombatSnapshot, Pairing
from rules.step.tables import Attribute, StepSkill


@dataclass(frozen=True)
class PairingPanel:
    id: int  # of the fighter
    chosen: Pairing
    attributes: list[Attribute]
    skills: list[StepSkill]


@dataclass(frozen=True)
class MissPanel:
    seen: int
    attacker: str
    bystanders: list[tuple[int, str]]  # each one's id and name


def pairing_panel(fight: CombatSnapshot, who: int) -> PairingPanel:
    return PairingPanel(
        id=who,
        chosen=situation.paired(fight, fight[who]),
        attributes=list(Attribute),
        skills=fight[who].sheet.every_skill(fight.tables),
    )


def miss_panel(fight: CombatSnapshot, viewpoint: Viewpoint) -> MissPanel | None:
    miss = fight.combat.missed
    bystanders = blows.bystanders(fight)
    if not (miss and bystanders):
        return None
    return MissPanel(
        seen=miss.serial,
        attacker=viewpoint.character(miss.attacker),
        bystanders=[(each.id, viewpoint.character(each.id)) for each in bystanders],
    )
