"""The count-up, the decisions that it stops for, and on to the next round."""

from collections.abc import Mapping, Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import check_not_stopped, remind
from encounters.sixten import events, narration
from encounters.sixten.actions import consequences, joining
from encounters.sixten.models import Round
from encounters.sixten.round_store import NOT_ON_THE_COUNT, RoundStore, round_state_of
from rules.errors import RuleError
from rules.sixten import ability_moments
from rules.sixten.fight import counting, movement, planning, rounds
from rules.sixten.fight.counting import Question, QuestionKind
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
    named_memories: Mapping[int, Sequence[str]] | None = None,
) -> None:
    """`beat` is the one that the GM saw coming, so that a second tap moves nothing."""
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fight = store.fight
        if not fight.next_beat or str(fight.next_beat[0].set) != beat:
            raise Stale("The count has moved on.")
        cast = (each.character for each in store.appearances.values())
        check_not_stopped(store.round.encounter.scene_id, cast)
        by_name = counting.count_memories(fight, named_memories or {})
        ruled = counting.accept_memories(fight, {**memories, **by_name})
        to_the_end = to_the_end or defaults
        after = counting.count_on(ruled, mishaps, to_the_end, asking=not defaults)
        _save_beats(transaction, store, fight, after, to_the_end)


def _save_beats(
    transaction: CampaignTransaction,
    store: RoundStore,
    before: Fight,
    after: Fight,
    to_the_end: bool,
) -> None:
    beats = after.beats[len(before.beats) :]
    calm = counting.standoff(after) == counting.standoff(before)
    running = to_the_end and calm and not counting.needs_a_ruling(after)
    store.save(transaction, after, running and not ability_moments.stop_the_count(after))
    remind(transaction, ability_moments.in_beats(after, beats))
    for beat in beats:
        for outcome in beat.outcomes:
            if outcome.earns and outcome.act.target:
                consequences.earn(transaction, outcome.act.owner, outcome.act.target, outcome.earns)
    pcs = tuple(fighter.id for fighter in after.cast if not fighter.is_gmc)
    gap = movement.gap(after) if movement.gap(after) != movement.gap(before) else None
    unseen = not narration.seen(beats, lambda fighter: not after[fighter].hidden)
    event = events.Counted(store.round.number, beats, pcs, gap, store.round.encounter.scene_id)
    transaction.log(event, secret=unseen)


def _save_answer(transaction: CampaignTransaction, store: RoundStore, fight: Fight) -> None:
    """The count goes on by itself, if this was all that it had stopped for."""
    waited = store.round.count.running and counting.questions(store.fight)
    if waited and fight.next_beat and not counting.questions(fight):
        after = counting.count_on(fight, {}, to_the_end=True)
        _save_beats(transaction, store, fight, after, to_the_end=True)
    else:
        store.save(transaction, fight)


def change_use(
    seat: Seat,
    named: Round,
    character: int,
    act_id: int,
    use: Use,
    target: int | None,
    text: str,
    purpose: str = "",
) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fight = store.fight
        act = store.act(act_id)
        if act.owner != character:
            raise Stale(NOT_ON_THE_COUNT)
        target = planning.target_after(fight, fight[character], act, use, target)
        changed = planning.change_use(fight, act, use, target, text, purpose)
        if changed != fight:
            now = next(each for each in changed.pending if each.id == act_id)
            transaction.log(events.UseChanged(now), secret=fight[character].is_gmc)
            store.save(transaction, changed)


def turn_to(seat: Seat, named: Round, character: int, target: int | None) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fight = counting.turn_to(store.fight, character, target)
        transaction.log(events.SetsTurned(character, target), secret=fight[character].is_gmc)
        _save_answer(transaction, store, fight)


def hold_ground(seat: Seat, named: Round, character: int, act_id: int, on: bool) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        act = store.act(act_id)
        asked = Question(QuestionKind.GROUND, act, character) in counting.questions(store.fight)
        if store.fight[act.owner].hidden and not (asked or seat.is_gm):
            raise Stale(NOT_ON_THE_COUNT)
        fight = counting.hold_ground(store.fight, character, act, on)
        transaction.log(events.GroundChosen(character, on), secret=fight[character].is_gmc)
        _save_answer(transaction, store, fight)


def take_exit(seat: Seat, named: Round, character: int, exit: Exit | None) -> None:
    """Yield, flee or, with no exit, come back. A fighter's sets are lost while they are out."""
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fight = store.stored
        fighter = fight[character]
        if fighter.stance.exit is exit:
            raise Stale("That is so already.")
        if exit is Exit.FLED and fighter.helpless:
            raise RuleError(f"{fighter.name} is helpless, and cannot flee.")
        was_awaited = not store.counting and character in (each.id for each in store.outstanding)
        store.save(transaction, fight.with_fighter(fighter.with_stance(exit=exit)))
        transaction.log(events.ExitTaken(character, exit), secret=fighter.hidden)
        if was_awaited and not store.fight.decided:
            joining.count_if_all_ready(transaction, store)


def next_round(seat: Seat, named: Round) -> Round:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        last = store.round
        fight = rounds.next_round(store.fight)
        transaction.update(last, closed=True)
        transaction.rely_on(last, "count")
        following = Round(
            encounter=last.encounter,
            number=last.number + 1,
            begun=transaction.campaign.revision,
            count=round_state_of(fight),
        )
        transaction.log(events.RoundStarted(following.number, last.encounter.scene_id))
        remind(transaction, ability_moments.at_round_start(fight))
        return transaction.create(following)
