"""What a fighter's player, or the GM, does in a combat."""

from collections.abc import Callable, Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from encounters.actions import open_encounter
from encounters.models import Encounter
from encounters.step import events
from encounters.step.combat_store import CombatChange, changing_combat, write_combat
from encounters.step.events import CombatStartedOrEnded
from encounters.step.models import StepCombat
from rules.step import dice
from rules.step.combat import blows, flow, order, rounds, turns
from rules.step.combat.events import ActionDeclaration, Defence
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import Combat, CombatSnapshot, Settings
from rules.step.tables import StepModifier
from scenes.models import Appearance, Scene

MOVED_ON = "The combat has moved on."


def start(seat: Seat, scene: Scene, settings: Settings, ambush: Ambush | None = None) -> StepCombat:
    with write(seat) as transaction:
        clash = transaction.create(
            StepCombat(encounter=open_encounter(transaction, scene), combat=Combat(settings))
        )
        transaction.log(events.CombatStartedOrEnded(scene.pk, started=True))
        with changing_combat(transaction, clash) as move:
            move.fight = rounds.begin(move.fight, ambush)
        return clash


def moment(fight: CombatSnapshot, who: int) -> str:
    """Names her next action, so that a double tap takes only one."""
    return f"{fight.combat.round}-{fight.turn(who).actions}"


def _check(move: CombatChange, who: int, coming: Sequence[object], seen: str) -> None:
    fight = move.fight
    if fight.combat.pending or list(coming[:1]) != [fight.get(who)] or seen != moment(fight, who):
        raise Stale(MOVED_ON)


def declare(
    seat: Seat, clash: StepCombat, character: Character, seen: str, said: ActionDeclaration
) -> None:
    with write_combat(seat, clash) as move:
        _check(move, character.pk, order.to_declare(move.fight), seen)
        move.fight = rounds.declare(move.fight, character.pk, said)


def act(
    seat: Seat,
    clash: StepCombat,
    character: Character,
    seen: str,
    deed: Callable[[CombatSnapshot], CombatSnapshot],
    last: bool,
) -> None:
    """With `last`, her turn ends there."""
    with write_combat(seat, clash) as move:
        _check(move, character.pk, order.to_act(move.fight), seen)
        fight = deed(move.fight)
        if any(each.weapon for each in fight.combat.pending):
            fight = fight.with_stance(character.pk, stops=last)
        move.fight = turns.finish(fight, character.pk) if last else fight
        if fight.turn(character.pk).actions == move.before.turn(character.pk).actions:
            move.note(character.pk, "ends their turn")


def defend(
    seat: Seat, clash: StepCombat, character: Character, seen: str, defence: Defence
) -> None:
    with write_combat(seat, clash) as move:
        blow = flow.choice(move.fight)
        if not blow or (blow.target, str(blow.serial)) != (character.pk, seen):
            raise Stale(MOVED_ON)
        move.fight = blows.defend(move.fight, defence)
        if defence is Defence.NONE:
            move.note(character.pk, "does not defend")


def roll(seat: Seat, clash: StepCombat, character: Character, seen: str, faces: str | None) -> None:
    """Her real dice or, with no `faces`, Countup's for this once."""
    with write_combat(seat, clash) as move:
        due = (
            each
            for each in flow.needs(move.fight)
            if (each.character, each.key) == (character.pk, seen)
        )
        if (need := next(due, None)) is None:
            raise Stale(MOVED_ON)
        sides = need.step.dice
        throw = (
            dice.roll(sides, move.dice_of(character.pk))
            if faces is None
            else dice.read(faces, sides)
        )
        move.fight = flow.supply(move.fight, need, throw)
        if not move.fight.events:
            move.note(character.pk, f"rolls {need.purpose.label}")


def state_of(fight: CombatSnapshot) -> str:
    """Names where the whole combat stands, for the GM's buttons that move it on."""
    turns_ = [each.turn for each in fight.combat.stances.values()]
    counts = (
        sum(bool(getattr(t, name)) for t in turns_)
        for name in ("declaration", "done", "due", "surprise")
    )
    return "-".join(
        map(str, (fight.combat.round, fight.combat.serial, int(fight.combat.declared), *counts))
    )


def push(seat: Seat, clash: StepCombat, seen: str, how: str) -> None:
    """The GM hurries it on."""
    with write_combat(seat, clash) as move:
        fight = move.fight
        if seen != state_of(fight):
            raise Stale(MOVED_ON)
        if how == "gmcs":
            fight = rounds.declare_for_gmcs(fight)
        elif how == "attack":
            fight = flow.attack_for_gmcs(fight, move.dice_of)
        elif how == "skip":
            fight = fight.with_combat(declared=True)
            move.note(None, "Declaring is skipped for this round")
        elif how == "round":
            fight = rounds.next_round(fight)
        elif how == "join":
            fight = rounds.join(fight, rounds.latecomers(fight))
        else:
            for key in [each.key for each in flow.needs(fight)]:
                for need in (each for each in flow.needs(fight) if each.key == key):
                    fight = flow.supply(
                        fight, need, dice.roll(need.step.dice, move.dice_of(need.character))
                    )
        move.fight = fight


def configure(seat: Seat, clash: StepCombat, settings: Settings) -> None:
    with write_combat(seat, clash) as move:
        if settings != move.fight.combat.settings:
            move.fight = move.fight.with_combat(settings=settings)
            move.note(None, "The way of running this combat is changed", secret=True)


def expose(
    seat: Seat,
    clash: StepCombat,
    character: Character,
    unaware: bool,
    cover: tuple[StepModifier, ...],
) -> None:
    with write_combat(seat, clash) as move:
        who = move.fight[character.pk].id
        move.fight = move.fight.with_stance(who, unaware=unaware, cover=cover)
        names = [each.name.lower() for each in cover]
        move.note(
            who,
            f"is attacked as {'unaware' if unaware else 'aware'}"
            + "".join(f"; {n}" for n in names),
            secret=True,
        )


def break_aim(transaction: CampaignTransaction, character: Character) -> None:
    """In whichever combat she is."""
    for clash in StepCombat.around(character):
        with changing_combat(transaction, clash) as move:
            move.fight = turns.break_aim(move.fight, character.pk)


def combat_ended(transaction: CampaignTransaction, encounter: Encounter) -> None:
    """There is no next round for anyone to be Stunned through."""
    for each in Appearance.of(transaction.campaign).filter(scene=encounter.scene_id, present=True):
        transaction.update(each.character, sheet=each.character.step.but(reeling=0))
    transaction.log(CombatStartedOrEnded(encounter.scene_id, started=False))
