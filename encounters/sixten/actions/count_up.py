"""The count-up, the decisions that it stops for, and on to the next round."""

from collections.abc import Mapping

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from encounters.sixten import events, narration
from encounters.sixten.actions import consequences, submissions
from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore, round_state_of
from rules.errors import RuleError
from rules.sixten.fight import counting, movement, planning, rounds
from rules.sixten.fight.outcomes import CollisionRuling
from rules.sixten.fight.state import Exit, Fight
from rules.sixten.fight.uses import Use


def count_on(
    seat: Seat,
    named: Round,
    beat: str,
    to_the_end: bool,
    defaults: bool,
    mishaps: Mapping[int, CollisionRuling],
    memories: Mapping[int, int],
) -> None:
    """`beat` is the one that the GM saw coming, so that a second tap moves nothing."""
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        fight = battle.fight
        if not fight.next_beat or str(fight.next_beat[0].set) != beat:
            raise Stale("The count has moved on.")
        ruled = counting.accept_memories(fight, memories)
        after = counting.count_on(ruled, mishaps, to_the_end or defaults, asking=not defaults)
        _counted(transaction, battle, fight, after, to_the_end or defaults)


def _counted(
    transaction: CampaignTransaction,
    battle: RoundStore,
    before: Fight,
    after: Fight,
    to_the_end: bool,
) -> None:
    beats = after.beats[len(before.beats) :]
    calm = counting.standoff(after) == counting.standoff(before)
    battle.save(
        transaction, after, running=to_the_end and calm and not counting.needs_a_ruling(after)
    )
    for outcome in (outcome for beat in beats for outcome in beat.outcomes):
        if outcome.earns and outcome.act.target:
            consequences.earn(transaction, outcome.act.owner, outcome.act.target, outcome.earns)
    pcs = tuple(fighter.id for fighter in after.cast if not fighter.is_gmc)
    gap = movement.gap(after) if movement.gap(after) != movement.gap(before) else None
    unseen = not narration.seen(beats, lambda fighter: not after[fighter].hidden)
    transaction.log(events.Counted(battle.round.number, beats, pcs, gap), secret=unseen)


def _answered(transaction: CampaignTransaction, battle: RoundStore, fight: Fight) -> None:
    """The count goes on by itself, if this was all that it had stopped for."""
    waited = battle.round.count.running and counting.questions(battle.fight)
    if waited and fight.next_beat and not counting.questions(fight):
        _counted(transaction, battle, fight, counting.count_on(fight, {}, to_the_end=True), True)
    else:
        battle.save(transaction, fight)


def change_use(
    seat: Seat, named: Round, character: int, act_id: int, use: Use, target: int | None, text: str
) -> None:
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        fight, act = battle.fight, battle.act(act_id)
        if act.owner != character:
            raise Stale("That set is not on the count.")
        changed = planning.change_use(fight, act, use, target, text)
        if changed != fight:
            now = next(each for each in changed.pending if each.id == act_id)
            transaction.log(events.UseChanged(now), secret=fight[character].is_gmc)
            battle.save(transaction, changed)


def turn_to(seat: Seat, named: Round, character: int, target: int | None) -> None:
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        fight = counting.turn_to(battle.fight, character, target)
        transaction.log(events.SetsTurned(character, target), secret=fight[character].is_gmc)
        _answered(transaction, battle, fight)


def hold_ground(seat: Seat, named: Round, character: int, act_id: int, on: bool) -> None:
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        fight = counting.hold_ground(battle.fight, character, battle.act(act_id), on)
        transaction.log(events.GroundChosen(character, on), secret=fight[character].is_gmc)
        _answered(transaction, battle, fight)


def take_exit(seat: Seat, named: Round, character: int, exit: Exit | None) -> None:
    """Yield, flee or, with no exit, come back. Her sets are lost for as long as she is out."""
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        fight = battle.stored
        fighter = fight[character]
        if fighter.stance.exit is exit:
            raise Stale("That is so already.")
        if exit is Exit.FLED and fighter.helpless:
            raise RuleError(f"{fighter.name} is helpless, and cannot flee.")
        was_awaited = not battle.counting and character in (each.id for each in battle.outstanding)
        battle.save(transaction, fight.with_fighter(fighter.with_stance(exit=exit)))
        transaction.log(events.ExitTaken(character, exit), secret=fighter.hidden)
        if was_awaited and not battle.fight.decided:
            submissions.count_if_all_ready(transaction, battle)


def next_round(seat: Seat, named: Round) -> Round:
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        last, fight = battle.round, rounds.next_round(battle.fight)
        transaction.update(last, closed=True)
        transaction.rely_on(last, "count")
        following = Round(
            encounter=last.encounter,
            number=last.number + 1,
            begun=transaction.campaign.revision,
            count=round_state_of(fight),
        )
        transaction.log(events.RoundStarted(following.number))
        return transaction.create(following)
