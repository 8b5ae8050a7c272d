"""Whom a fighter can aim at, as a menu offers them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order, public_id
from characters.summary import CharacterSummary
from encounters.moments import Face
from encounters.sixten.round_store import RoundStore
from rules.sixten.fight import movement, planning, targeting, weapons
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Act, Intent, Use
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import TargetKind
from rules.sixten.thresholds import Health, Threshold
from rules.wording import yards

Aimed = TypeVar("Aimed", bound=Intent)


@dataclass(frozen=True)
class Target:
    id: int  # as the reader knows it
    name: str
    note: str
    likely: bool  # a foe who stands or, for help, a friend
    why_not: str = ""
    face: Face | None = None

    @property
    def label(self) -> str:
        if self.why_not:
            return f"{self.name} ({self.why_not})"
        return f"{self.name} · {self.note}" if self.note else self.name


def targets(
    fight: Fight, fighter: Fighter, use: Use, reader: Viewpoint, task: str = ""
) -> list[Target]:
    """The likely ones first."""
    helps = planning.aim_of(fighter, use, task) is TargetKind.HELP
    if use is Use.PICK_UP:
        return _weapon_owners(fight, fighter, reader)
    threshold = use.threshold or Threshold.HP
    foes = {foe.id for foe in fight.foes(fighter)}
    found = []
    for other in in_public_order(reader, fight.cast):
        if fighter.sees(other) and (helps or other.id != fighter.id):
            is_foe = other.id in foes
            likely = not is_foe if helps else is_foe and other.stands
            if use is Use.HOLD and (other.id == fighter.id or not other.stance.travel.swimming):
                continue
            found.append(
                Target(
                    id=public_id(reader, other.id),
                    name=reader.character(other.id),
                    note=", ".join(_notes(fight, fighter, other, threshold)),
                    likely=likely,
                    why_not=targeting.why_not_target(fight, fighter, use, other),
                )
            )
    return sorted(found, key=lambda target: not target.likely)


def with_faces(store: RoundStore, targets: Sequence[Target], reader: Viewpoint) -> list[Target]:
    cast = {public_id(reader, each.id): each for each in store.fight.cast if reader.sees(each.id)}
    found = []
    for target in targets:
        face = None
        if fighter := cast.get(target.id):
            character = store.appearances[fighter.id].character
            emblem = CharacterSummary.emblem_seen(character, reader)
            card = CharacterSummary(*CharacterSummary.seen(character, reader), emblem=emblem)
            face = Face.of(card, fighter.side.value)
        found.append(replace(target, face=face))
    return found


def _weapon_owners(fight: Fight, fighter: Fighter, reader: Viewpoint) -> list[Target]:
    found = []
    for other in in_public_order(reader, targeting.weapon_owners(fight, fighter)):
        is_loose = weapons.unattended(other) is not None
        note = "on the ground" if is_loose else "if it is dropped by then"
        found.append(
            Target(public_id(reader, other.id), reader.character(other.id), note, is_loose)
        )
    return sorted(found, key=lambda target: not target.likely)


def with_public_ids(intent: Aimed, reader: Viewpoint) -> Aimed:
    """The set with its target as the menu has it."""
    if isinstance(intent, Act) and intent.turned_from:
        intent = intent.but(turned_from=public_id(reader, intent.turned_from))
    return intent.but(target=public_id(reader, intent.target)) if intent.target else intent


def _notes(fight: Fight, fighter: Fighter, other: Fighter, threshold: Threshold) -> Iterator[str]:
    if fighter.feels(Skill.HATE, other):
        yield "hated"
    if fighter.feels(Skill.LOVE, other):
        yield "loved"
    health = other.sheet.thresholds[threshold].health
    if health is not Health.UNHURT:
        yield other.sheet.fate or health.word(threshold).lower()
    if other.stance.exit:
        yield "yielded"
    if distance := movement.distance(fight, fighter, other):
        yield f"{yards(distance)} off"
