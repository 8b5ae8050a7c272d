"""What a fighter's player, or the GM, does in a combat."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import assert_never

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import check_not_stopped
from characters.models import Character
from encounters.actions import Lineup, open_encounter
from encounters.models import Encounter
from encounters.outcomes import Outcome, last_side_standing
from encounters.step import events
from encounters.step.combat_store import CombatChange, CombatStore, changing_combat, write_combat
from encounters.step.models import StepCombat
from rules.step import dice
from rules.step.combat import blows, flow, order, rounds, situation, turns
from rules.step.combat.events import ActionDeclaration, Defence
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import Combat, Combatant, CombatSnapshot, Settings
from rules.step.tables import Attribute, StepModifier
from scenes.models import Appearance, Scene

MOVED_ON = "The combat has moved on."


class Push(StrEnum):
    """The ways in which the GM can hurry a combat on."""

    DECLARE_FOR_GMCS = "gmcs"
    ATTACK_FOR_GMCS = "attack"
    SKIP_DECLARING = "skip"
    NEXT_ROUND = "round"
    JOIN_LATECOMERS = "join"
    ROLL_FOR_ALL = "roll"


def start(
    seat: Seat,
    scene: Scene,
    settings: Settings,
    ambush: Ambush | None = None,
    lineup: Lineup | None = None,
) -> StepCombat:
    with write(seat) as transaction:
        combat = transaction.create(
            StepCombat(
                encounter=open_encounter(transaction, scene, lineup), combat=Combat(settings)
            )
        )
        transaction.log(events.CombatStartedOrEnded(scene.pk, started=True), headline=True)
        with changing_combat(transaction, combat) as change:
            change.fight = rounds.begin(change.fight, ambush)
        return combat


def moment(fight: CombatSnapshot, who: int) -> str:
    """Names the fighter's next action, so that a double tap takes only one."""
    return f"{fight.combat.round}-{fight.turn(who).actions}"


def _require_turn(fight: CombatSnapshot, who: int, queue: Sequence[Combatant], seen: str) -> None:
    is_next = bool(queue) and queue[0].id == who
    if fight.combat.pending or not is_next or seen != moment(fight, who):
        raise Stale(MOVED_ON)


def declare(
    seat: Seat, clash: StepCombat, character: Character, seen: str, said: ActionDeclaration
) -> None:
    with write_combat(seat, clash) as change:
        _require_turn(change.fight, character.pk, order.to_declare(change.fight), seen)
        change.fight = rounds.declare(change.fight, character.pk, said)


def act(
    seat: Seat,
    clash: StepCombat,
    character: Character,
    seen: str,
    deed: Callable[[CombatSnapshot], CombatSnapshot],
    last: bool,
) -> None:
    """With `last`, the fighter's turn ends there."""
    with write_combat(seat, clash) as change:
        _require_turn(change.fight, character.pk, order.to_act(change.fight), seen)
        fight = deed(change.fight)
        if any(each.weapon for each in fight.combat.pending):
            fight = fight.with_stance(character.pk, stops=last)
        change.fight = turns.finish(fight, character.pk) if last else fight
        if fight.turn(character.pk).actions == change.before.turn(character.pk).actions:
            change.note(character.pk, "ends their turn")


def defend(
    seat: Seat, clash: StepCombat, character: Character, seen: str, defence: Defence
) -> None:
    with write_combat(seat, clash) as change:
        blow = flow.choice(change.fight)
        if not blow or blow.target != character.pk or str(blow.serial) != seen:
            raise Stale(MOVED_ON)
        change.fight = blows.defend(change.fight, defence)
        if defence is Defence.NONE:
            change.note(character.pk, "does not defend")


def run_on(seat: Seat, clash: StepCombat, character: Character, seen: str, further: bool) -> None:
    with write_combat(seat, clash) as change:
        offer = flow.further_move(change.fight)
        if not offer or offer.actor != character.pk or str(offer.serial) != seen:
            raise Stale(MOVED_ON)
        change.fight = turns.run_on(change.fight, further)
        if not further:
            change.note(character.pk, "runs no further")


def stray(seat: Seat, clash: StepCombat, victim: Character, seen: str) -> None:
    """The last attack, which missed, hits this one instead."""
    with write_combat(seat, clash) as change:
        miss = change.fight.combat.missed
        if not miss or str(miss.serial) != seen:
            raise Stale(MOVED_ON)
        change.fight = blows.stray(change.fight, victim.pk)


def pair(
    seat: Seat,
    clash: StepCombat,
    character: Character,
    attribute: Attribute | None,
    skill: str,
    lasting: bool,
) -> None:
    """The GM chooses what the fighter rolls to attack."""
    with write_combat(seat, clash) as change:
        fight = situation.pair(change.fight, character.pk, attribute, skill, lasting)
        if fight != change.fight:
            change.fight = fight
            pairing = situation.paired(fight, fight[character.pk])
            change.transaction.log(events.AttackPaired(character.pk, pairing), secret=True)


def roll(seat: Seat, clash: StepCombat, character: Character, seen: str, faces: str | None) -> None:
    """The faces of real dice or, with no `faces`, Countup's dice for this once."""
    with write_combat(seat, clash) as change:
        due = _due_roll(change.fight, character.pk, seen)
        if faces is None:
            throw = dice.roll(due.step.dice, change.dice_of(character.pk))
        else:
            throw = dice.read(faces, due.step.dice)
        change.fight = flow.supply(change.fight, due, throw)
        if not change.fight.events:
            change.note(character.pk, f"rolls {due.purpose.label}")


def _due_roll(fight: CombatSnapshot, who: int, key: str) -> flow.DueRoll:
    for due in flow.needs(fight):
        if due.character == who and due.key == key:
            return due
    raise Stale(MOVED_ON)


def state_of(fight: CombatSnapshot) -> str:
    """Names where the whole combat stands, for the GM's buttons that move it on."""
    combat = fight.combat
    every_turn = [each.turn for each in combat.stances.values()]
    numbers = (
        combat.round,
        combat.serial,
        int(combat.declared),
        sum(1 for turn in every_turn if turn.declaration),
        sum(1 for turn in every_turn if turn.done),
        sum(1 for turn in every_turn if turn.due),
        sum(1 for turn in every_turn if turn.surprise),
    )
    return "-".join(map(str, numbers))


def push(seat: Seat, clash: StepCombat, seen: str, how: str) -> None:
    """The GM hurries the combat on. `how` is the value of a `Push`."""
    chosen = Push(how)
    with write_combat(seat, clash) as change:
        fight = change.fight
        if seen != state_of(fight):
            raise Stale(MOVED_ON)
        match chosen:
            case Push.DECLARE_FOR_GMCS:
                change.fight = rounds.declare_for_gmcs(fight)
            case Push.ATTACK_FOR_GMCS:
                cast = (each.character for each in change.appearances.values())
                check_not_stopped(change.clash.encounter.scene_id, cast)
                change.fight = flow.attack_for_gmcs(fight, change.dice_of)
            case Push.SKIP_DECLARING:
                change.fight = fight.with_combat(declared=True)
                change.note(None, "Declaring is skipped for this round")
            case Push.NEXT_ROUND:
                change.fight = rounds.next_round(fight)
            case Push.JOIN_LATECOMERS:
                change.fight = rounds.join(fight, rounds.latecomers(fight))
            case Push.ROLL_FOR_ALL:
                _roll_for_all(change)
            case _:
                assert_never(chosen)


def _roll_for_all(change: CombatChange) -> None:
    """Only the rolls that are due now: one may settle another, or bring on new ones."""
    for key in [due.key for due in flow.needs(change.fight)]:
        for due in flow.needs(change.fight):
            if due.key == key:
                throw = dice.roll(due.step.dice, change.dice_of(due.character))
                change.fight = flow.supply(change.fight, due, throw)


def configure(seat: Seat, clash: StepCombat, settings: Settings) -> None:
    with write_combat(seat, clash) as change:
        if settings != change.fight.combat.settings:
            fight = change.fight.with_combat(settings=settings)
            change.fight = fight.but(fighters=change.fighters(settings))
            change.note(None, "The way of running this combat is changed", secret=True)


def expose(
    seat: Seat,
    clash: StepCombat,
    character: Character,
    unaware: bool,
    cover: tuple[StepModifier, ...],
) -> None:
    with write_combat(seat, clash) as change:
        who = change.fight[character.pk].id
        change.fight = change.fight.with_stance(who, unaware=unaware, cover=cover)
        parts = ["unaware" if unaware else "aware", *(each.name.lower() for each in cover)]
        change.note(who, f"is attacked as {'; '.join(parts)}", secret=True)


def rule_aim_lost(seat: Seat, character: Character) -> None:
    """The GM rules that something has broken the fighter's aim."""
    with write(seat) as transaction:
        break_aim(transaction, character)


def break_aim(transaction: CampaignTransaction, character: Character) -> None:
    """In whichever combat the character is."""
    for combat in StepCombat.around(character):
        with changing_combat(transaction, combat) as change:
            change.fight = turns.break_aim(change.fight, character.pk)


def go_on_without_defence(transaction: CampaignTransaction, character: Character) -> None:
    """An attack does not wait for the choice, or the roll, of someone left with no defence."""
    for combat in StepCombat.around(character):
        fight = CombatStore(transaction.campaign, combat).fight
        is_attacked = any(each.target == character.pk for each in fight.combat.pending)
        if is_attacked and not flow.is_waiting(fight):
            with changing_combat(transaction, combat) as change:
                change.fight = flow.advance(change.fight, change.dice_of)


def combat_ended(transaction: CampaignTransaction, encounter: Encounter) -> None:
    """There is no next round for anyone to be Stunned through."""
    for each in Appearance.of(transaction.campaign).filter(scene=encounter.scene_id, present=True):
        transaction.update(each.character, sheet=each.character.step.but(reeling=0))
    fight = CombatStore(transaction.campaign, StepCombat.objects.get(encounter=encounter)).fight
    in_view = ((each.side, not each.sheet.helpless) for each in fight.fighters if not each.hidden)
    outcome = Outcome(rounds.fought(fight), last_side_standing(in_view))
    transaction.log(events.CombatStartedOrEnded(encounter.scene_id, False, outcome))
