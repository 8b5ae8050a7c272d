"""One fighter's choices before the count: declare, roll, assemble, lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from characters.dice import dice_for
from characters.records import Affected
from encounters import records
from encounters.models import Round
from encounters.sixten.battle import Battle
from encounters.sixten.stored import Rolled, Stage
from rules.errors import RuleError
from rules.sixten import assembly, gift_use
from rules.sixten.dice import Roll, Set
from rules.sixten.effects import Subject
from rules.sixten.fight import aiming, declaring
from rules.sixten.fight.state import Fighter, Intent, Use
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill

STATES = {
    Stage.DECLARING: "has not rolled yet",
    Stage.ASSEMBLING: "has rolled already",
    Stage.READY: "is ready already",
}


@contextmanager
def _turn(
    seat: Seat, named: Round, character: int, stage: Stage, gmc_too: bool = False
) -> Iterator[tuple[Door, Battle, Fighter]]:
    with write(seat) as door:
        battle = Battle.open(door, named)
        if battle.counting:
            raise Stale("The count has started.")
        fighter = battle.fight[character]
        if fighter.helpless:
            raise RuleError(f"{fighter.name} is helpless, and cannot act.")
        if fighter.is_gmc and not gmc_too:
            raise RuleError(f"{fighter.name} is a GMC, and pulls from a profile.")
        now = Stage(battle.hand(character).stage)
        if not fighter.is_gmc and now is not stage:
            raise Stale(f"{fighter.name} {STATES[now]}.")
        yield door, battle, fighter


def aim(seat: Seat, named: Round, character: int, target: int) -> None:
    with _turn(seat, named, character, Stage.DECLARING, gmc_too=True) as (door, battle, fighter):
        aiming.declare_target(battle.fight, fighter, target)
        draft = battle.hand(character).draft
        intents = tuple(each.but(target=target) if each.target else each for each in draft.intents)
        battle.save_hand(door, character, draft=draft.but(target=target, intents=intents))


def stand_in(seat: Seat, named: Round, character: int, skill: Skill | None) -> None:
    with _turn(seat, named, character, Stage.DECLARING) as (door, battle, fighter):
        if skill and skill not in declaring.stand_ins(battle.fight, fighter):
            raise RuleError(f"{skill.label} cannot stand in against that target.")
        battle.save_hand(door, character, draft=battle.hand(character).draft.but(stand_in=skill))


def ready_gift(
    seat: Seat, named: Round, character: int, gift: Gift | None, hated: int | None = None
) -> None:
    with _turn(seat, named, character, Stage.DECLARING) as (door, battle, fighter):
        gift_use.check(declaring.battle_gifts(battle.fight, fighter), gift)
        draft = battle.hand(character).draft
        battle.save_hand(door, character, draft=draft.but(gift=gift, hated=hated))


def roll(seat: Seat, named: Round, character: int, faces: str | None = None) -> None:
    """Roll the pool, or take the `faces` of real dice."""
    with _turn(seat, named, character, Stage.DECLARING) as (door, battle, fighter):
        _roll(door, battle, fighter, faces)
        door.remember_dice(real=faces is not None)
        _count_if_all_ready(door, battle)


def _roll(door: Door, battle: Battle, fighter: Fighter, faces: str | None) -> None:
    character, gift = battle.appearances[fighter.id].character, battle.gift(fighter)
    pool = declaring.battle_pool(battle.fight, fighter, gift)
    rolled = Rolled(fighter.stance.target, pool, Roll(), stand_in=fighter.stance.stand_in)
    if pool.total.rollable:
        if faces is None:
            with dice_for(door, character) as dice:
                shown = Roll().extended(pool.total, dice).first(pool.total)
        else:
            shown = Roll.parse(faces, pool.total)
        rolled = rolled.but(roll=shown, real=faces is not None, gift=gift)
        hated = battle.hand(fighter.id).draft.hated
        door.rely_on(character, "sheet", "mood")
        battle.save_fighter(door, declaring.after_roll(battle.fight, fighter, gift, hated))
    stage = Stage.ASSEMBLING if pool.total.rollable else Stage.READY
    battle.save_hand(door, fighter.id, rolled=rolled, stage=stage)
    door.log(records.BattleRolled(fighter.id, rolled))


def correct_faces(seat: Seat, named: Round, character: int, faces: str) -> None:
    with _turn(seat, named, character, Stage.ASSEMBLING) as (door, battle, _):
        rolled = battle.hand(character).rolled
        if not (rolled and rolled.real):
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = rolled.but(roll=Roll.parse(faces, rolled.pool.total))
        if corrected != rolled:
            battle.save_hand(door, character, rolled=corrected)
            door.log(records.FacesCorrected(character, corrected.roll))


def take_sets(seat: Seat, named: Round, character: int, sets: Sequence[Set]) -> None:
    """Replace all her sets, as taking a suggestion or breaking one up does."""
    with _turn(seat, named, character, Stage.ASSEMBLING) as (door, battle, fighter):
        _draft_sets(door, battle, fighter, assembly.assemble(_dice(battle, fighter), sets).sets)


def pair(seat: Seat, named: Round, character: int, new: Set) -> None:
    with _turn(seat, named, character, Stage.ASSEMBLING) as (door, battle, fighter):
        built = assembly.add_set(_dice(battle, fighter), battle.assembled(fighter).sets, new)
        _draft_sets(door, battle, fighter, built.sets)


def plan_use(
    seat: Seat, named: Round, character: int, place: int, dice: Set, use: Use, target: int | None
) -> None:
    """`place` tells apart two sets with the same dice."""
    with _turn(seat, named, character, Stage.ASSEMBLING, gmc_too=True) as (door, battle, fighter):
        intents = list(battle.intents(fighter))
        if place >= len(intents) or intents[place].set != dice:
            raise Stale(f"{fighter.name} no longer has that {dice}.")
        intents[place] = aiming.intend(battle.fight, fighter, dice, use, target)
        _draft(door, battle, fighter, intents)


def _dice(battle: Battle, fighter: Fighter) -> Roll:
    rolled = battle.hand(fighter.id).rolled
    return rolled.roll if rolled else Roll()


def _draft_sets(door: Door, battle: Battle, fighter: Fighter, sets: Sequence[Set]) -> None:
    _draft(
        door, battle, fighter, aiming.intents(battle.fight, fighter, sets, battle.intents(fighter))
    )


def _draft(door: Door, battle: Battle, fighter: Fighter, intents: Sequence[Intent]) -> None:
    draft = battle.hand(fighter.id).draft.but(roll=_dice(battle, fighter), intents=tuple(intents))
    battle.save_hand(door, fighter.id, draft=draft)


def lock(seat: Seat, named: Round, character: int) -> None:
    with _turn(seat, named, character, Stage.ASSEMBLING) as (door, battle, _):
        battle.save_hand(door, character, stage=Stage.READY)
        door.log(records.Readied(character, ready=True))
        _count_if_all_ready(door, battle)


def unlock(seat: Seat, named: Round, character: int) -> None:
    with _turn(seat, named, character, Stage.READY) as (door, battle, fighter):
        if _dice(battle, fighter).d6s:
            battle.save_hand(door, character, stage=Stage.ASSEMBLING)
        else:
            battle.save_hand(door, character, stage=Stage.DECLARING, rolled=None)
        door.log(records.Readied(character, ready=False))


def play_defaults(seat: Seat, named: Round) -> None:
    """Roll for whoever has not, take their sets as they stand, and start the count."""
    with write(seat) as door:
        battle = Battle.open(door, named)
        if battle.counting:
            raise Stale("The count has started.")
        waited_for = battle.outstanding
        if waited_for:
            door.log(records.DefaultsPlayed(tuple(fighter.id for fighter in waited_for)))
        for fighter in waited_for:
            if battle.hand(fighter.id).stage == Stage.DECLARING:
                _roll(door, battle, fighter, None)
            battle.save_hand(door, fighter.id, stage=Stage.READY)
        _count_if_all_ready(door, battle)


def _count_if_all_ready(door: Door, battle: Battle) -> None:
    if battle.outstanding:
        return
    for fighter in battle.fight.standing:
        if gift := battle.earned_gift(fighter):
            effects = gift_use.effects_of(gift, fighter.trial)
            battle.save_fighter(
                door, fighter.but(sheet=Subject(fighter.sheet).after(*effects).sheet)
            )
            character = battle.appearances[fighter.id].character
            door.log(Affected.of(character, gift.label, effects, fighter.sheet))
    fight = battle.fight
    intents, pulled = {}, []
    for fighter in fight.standing:
        intents[fighter.id] = battle.intents(fighter)
        if fighter.is_gmc:
            pulls = declaring.battle_pulls(fight, fighter)
            pulled.append((fighter.id, pulls, declaring.coming_entries(fight, fighter)))
        else:
            leftover = battle.assembled(fighter).leftover
            intents[fighter.id] += tuple(Intent(each, Use.COLLIDE) for each in leftover)
    battle.save(door, declaring.show_sets(fight, intents))
    for appearance in battle.appearances.values():
        door.rely_on(appearance, "present")
    for pk in list(battle.hands):
        battle.save_hand(door, pk, stage=Stage.SHOWN)
    door.log(records.CountStarted(battle.round.number))
    if pulled:
        door.log(records.Pulled(tuple(pulled)), secret=True)
