"""What kind of conflict an encounter is, and the GM's corrections to it."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from encounters import records
from encounters.models import Round
from encounters.sixten.battle import Battle
from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.fight import moving, overrides, rounds
from rules.sixten.fight.overrides import Figure, Footing
from rules.sixten.fight.state import Chase, Conflict, Fight, Fighter


@dataclass(frozen=True)
class Setting:
    conflict: Conflict = Conflict.BATTLE
    chase: Chase | None = None
    quarry_on: Footing | None = None
    pursuers_on: Footing | None = None

    def of(self, fight: Fight) -> Fight:
        fight = rounds.recast(fight, self.conflict, self.chase)
        for fighter in fight.cast:
            if footing := self.quarry_on if moving.is_quarry(fight, fighter) else self.pursuers_on:
                fight = fight.with_fighter(overrides.with_footing(fighter, footing))
        return fight


def open_with(door: Door, first: Round, setting: Setting) -> None:
    battle = Battle(first)
    battle.save(door, setting.of(rounds.begin(battle.stored)))


def recast(seat: Seat, named: Round, setting: Setting) -> None:
    with write(seat) as door:
        battle = Battle.open(door, named)
        if battle.round.count.conflict is setting.conflict and not setting.chase:
            raise Stale("It is that already.")
        battle.save(door, setting.of(battle.stored))
        door.log(records.Recast(setting.conflict))


def set_gap(seat: Seat, named: Round, feet: int) -> None:
    with write(seat) as door:
        battle = Battle.open(door, named)
        if moving.gap(battle.stored) != feet:
            battle.save(door, moving.with_gap(battle.stored, feet))
            door.log(records.GapSet(feet))


def _override(
    seat: Seat, named: Round, character: int, change: Callable[[Fighter], Fighter], what: str
) -> None:
    with write(seat) as door:
        battle = Battle.open(door, named)
        fight = battle.stored
        fighter = change(fight[character])
        if fighter != fight[character]:
            battle.save(door, fight.with_fighter(fighter))
            door.log(records.Overridden(character, what), secret=fighter.is_gmc)


def set_footing(seat: Seat, named: Round, character: int, footing: Footing) -> None:
    _override(seat, named, character, lambda f: overrides.with_footing(f, footing), footing.label)


def correct_stance(seat: Seat, named: Round, character: int, figure: Figure, value: int) -> None:
    what = f"{figure.label}: {value}"
    _override(seat, named, character, lambda f: overrides.with_figure(f, figure, value), what)


def correct_set(seat: Seat, named: Round, character: int, act_id: int, dice: Set) -> None:
    with write(seat) as door:
        battle = Battle.open(door, named)
        act = battle.act(act_id)
        if act.owner != character:
            raise RuleError("That set is someone else’s.")
        if dice != act.set:
            battle.save(door, rounds.correct_set(battle.fight, act, dice))
            record = records.Overridden(character, f"{act.set} is {dice}")
            door.log(record, secret=battle.fight[character].hidden)
