"""One fighter's choices before her sets are on the count: declare, roll, assemble, lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.dice import dice_for
from characters.sixten.events import EffectsApplied
from encounters.sixten import events
from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus, SubmittedRoll
from rules.errors import RuleError
from rules.sixten import assembly, gift_use
from rules.sixten.dice import Roll, Set
from rules.sixten.effects import EffectTarget
from rules.sixten.fight import declaring, planning, rounds, targeting
from rules.sixten.fight.state import Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import TargetKind

STATES = {
    SubmissionStatus.DECLARING: "has not rolled yet",
    SubmissionStatus.ASSEMBLING: "has rolled already",
    SubmissionStatus.READY: "is ready already",
    SubmissionStatus.SHOWN: "is on the count already",
}


@contextmanager
def _turn(
    seat: Seat, named: Round, character: int, stage: SubmissionStatus, gmc_too: bool = False
) -> Iterator[tuple[CampaignTransaction, RoundStore, Fighter]]:
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        fighter = battle.fight[character]
        if fighter.stance.counted or battle.fight.over:
            raise Stale("The count has started.")
        if not fighter.stands:
            why = "helpless" if fighter.helpless else "out of the fight"
            raise RuleError(f"{fighter.name} is {why}, and cannot act.")
        if fighter.is_gmc and not gmc_too:
            raise RuleError(f"{fighter.name} is a GMC, and pulls from a profile.")
        now = SubmissionStatus(battle.hand(character).stage)
        if not fighter.is_gmc and now is not stage:
            raise Stale(f"{fighter.name} {STATES[now]}.")
        yield transaction, battle, fighter


def approach(seat: Seat, named: Round, character: int, approach: str) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING, gmc_too=True) as (
        transaction,
        battle,
        fighter,
    ):
        now = declaring.declare_approach(battle.fight, fighter, approach).approach
        turns_about = (now.aim is TargetKind.HELP) != (fighter.approach.aim is TargetKind.HELP)
        target = None if turns_about else battle.hand(character).draft.target
        battle.save_draft(
            transaction, character, approach=approach, target=target, intents=(), roll=None
        )


def aim(seat: Seat, named: Round, character: int, target: int) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING, gmc_too=True) as (
        transaction,
        battle,
        fighter,
    ):
        targeting.declare_target(battle.fight, fighter, target)
        planned = battle.hand(character).draft.intents
        intents = tuple(
            Intent(each.set, each.use, target) if each.target else each for each in planned
        )
        battle.save_draft(transaction, character, target=target, intents=intents)


def stand_in(seat: Seat, named: Round, character: int, skill: Skill | None) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as (
        transaction,
        battle,
        fighter,
    ):
        if skill and skill not in declaring.stand_ins(battle.fight, fighter):
            raise RuleError(f"{skill.label} cannot stand in against that target.")
        battle.save_draft(transaction, character, stand_in=skill)


def draw_on(seat: Seat, named: Round, character: int, skill: Skill | None) -> None:
    """Love or Hate for its bonus, which it does not give while it stands in."""
    with _turn(seat, named, character, SubmissionStatus.DECLARING, gmc_too=True) as (
        transaction,
        battle,
        fighter,
    ):
        if skill and skill not in declaring.bonuses(battle.fight, fighter):
            raise RuleError(f"{skill.label} has no part in that roll.")
        battle.save_draft(transaction, character, feeling=skill)


def ready_gift(
    seat: Seat, named: Round, character: int, gift: Gift | None, hated: int | None = None
) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as (
        transaction,
        battle,
        fighter,
    ):
        gift_use.check(declaring.gifts(battle.fight, fighter), gift)
        battle.save_draft(transaction, character, gift=gift, hated=hated)


def roll(seat: Seat, named: Round, character: int, faces: str | None = None) -> None:
    """Roll the pool, or take the `faces` of real dice."""
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as (
        transaction,
        battle,
        fighter,
    ):
        if _roll(transaction, battle, fighter, faces):
            transaction.remember_dice(real=faces is not None)
        else:
            _ready(transaction, battle, fighter)


def _roll(
    transaction: CampaignTransaction, battle: RoundStore, fighter: Fighter, faces: str | None
) -> bool:
    """Says whether there were any dice to roll."""
    character, stance = battle.appearances[fighter.id].character, fighter.stance
    pool = declaring.pool(battle.fight, fighter)
    rolled = SubmittedRoll(
        stance.target,
        pool,
        Roll(),
        stand_in=stance.stand_in,
        approach=stance.approach,
        feeling=stance.feeling,
    )
    if pool.total.rollable:
        if faces is None:
            with dice_for(transaction, character) as dice:
                shown = Roll().extended(pool.total, dice).first(pool.total)
        else:
            shown = Roll.parse(faces, pool.total)
        rolled = rolled.but(roll=shown, real=faces is not None, gift=stance.gift)
        hated = battle.hand(fighter.id).draft.hated
        transaction.rely_on(character, "sheet", "mood")
        battle.save_sheets(transaction, [declaring.after_roll(battle.fight, fighter, hated)])
    stage = SubmissionStatus.ASSEMBLING if pool.total.rollable else SubmissionStatus.READY
    battle.save_hand(transaction, fighter.id, rolled=rolled, stage=stage)
    transaction.log(events.BattleRolled(fighter.id, rolled))
    return pool.total.rollable


def correct_faces(seat: Seat, named: Round, character: int, faces: str) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as (transaction, battle, _):
        rolled = battle.hand(character).rolled
        if not (rolled and rolled.real):
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = rolled.but(roll=Roll.parse(faces, rolled.pool.total))
        if corrected != rolled:
            battle.save_hand(transaction, character, rolled=corrected)
            transaction.log(events.FacesCorrected(character, corrected.roll))


def take_sets(seat: Seat, named: Round, character: int, sets: Sequence[Set]) -> None:
    """Replace all her sets, as taking a suggestion or breaking one up does."""
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as (
        transaction,
        battle,
        fighter,
    ):
        _draft_sets(
            transaction, battle, fighter, assembly.assemble(battle.dice(fighter), sets).sets
        )


def pair(seat: Seat, named: Round, character: int, new: Set) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as (
        transaction,
        battle,
        fighter,
    ):
        built = assembly.add_set(battle.dice(fighter), battle.assembled(fighter).sets, new)
        _draft_sets(transaction, battle, fighter, built.sets)


def plan_use(
    seat: Seat,
    named: Round,
    character: int,
    place: int,
    dice: Set,
    use: Use,
    target: int | None,
    text: str,
) -> None:
    """`place` tells apart two sets with the same dice."""
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING, gmc_too=True) as (
        transaction,
        battle,
        fighter,
    ):
        intents = battle.intents(fighter)
        if place >= len(intents) or intents[place].set != dice:
            raise Stale(f"{fighter.name} no longer has that {dice}.")
        intent = planning.intend(battle.fight, fighter, dice, use, target, text)
        _draft(transaction, battle, fighter, planning.replan(fighter, intents, place, intent))


def retract(seat: Seat, named: Round, character: int, on: bool) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as (
        transaction,
        battle,
        fighter,
    ):
        if on and Gift.BACK_TO_INITIAL_PREMISES not in battle.gifts_earned(fighter):
            raise RuleError(f"{Gift.BACK_TO_INITIAL_PREMISES.label} does not apply to these sets.")
        battle.save_draft(transaction, character, retracts=on)


def _draft_sets(
    transaction: CampaignTransaction, battle: RoundStore, fighter: Fighter, sets: Sequence[Set]
) -> None:
    wishes = [each for each in battle.intents(fighter) if each.use is not Use.PASS]
    _draft(transaction, battle, fighter, planning.intents(battle.fight, fighter, sets, wishes))


def _draft(
    transaction: CampaignTransaction,
    battle: RoundStore,
    fighter: Fighter,
    intents: tuple[Intent, ...],
) -> None:
    battle.save_draft(transaction, fighter.id, roll=battle.dice(fighter), intents=intents)


def lock(seat: Seat, named: Round, character: int) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as (
        transaction,
        battle,
        fighter,
    ):
        battle.save_hand(transaction, character, stage=SubmissionStatus.READY)
        transaction.log(events.Readied(character, ready=True))
        _ready(transaction, battle, fighter)


def unlock(seat: Seat, named: Round, character: int) -> None:
    with _turn(seat, named, character, SubmissionStatus.READY) as (transaction, battle, fighter):
        if battle.dice(fighter).d6s:
            battle.save_hand(transaction, character, stage=SubmissionStatus.ASSEMBLING)
        else:
            battle.save_hand(transaction, character, stage=SubmissionStatus.DECLARING, rolled=None)
        transaction.log(events.Readied(character, ready=False))


def play_defaults(seat: Seat, named: Round) -> None:
    """Roll for whoever has not, and put everyone on the count who is not on it yet."""
    with write(seat) as transaction:
        battle = RoundStore.open(transaction, named)
        if battle.counting and not battle.uncounted:
            raise Stale("The count has started.")
        waited_for = battle.outstanding
        if waited_for:
            transaction.log(events.DefaultsPlayed(tuple(fighter.id for fighter in waited_for)))
        for fighter in waited_for:
            if battle.hand(fighter.id).stage == SubmissionStatus.DECLARING:
                _roll(transaction, battle, fighter, None)
            battle.save_hand(transaction, fighter.id, stage=SubmissionStatus.READY)
        _show(transaction, battle, [fighter.id for fighter in battle.uncounted])


def _ready(transaction: CampaignTransaction, battle: RoundStore, fighter: Fighter) -> None:
    if battle.counting:
        _show(transaction, battle, [fighter.id])
    else:
        count_if_all_ready(transaction, battle)


def count_if_all_ready(transaction: CampaignTransaction, battle: RoundStore) -> None:
    if not battle.outstanding:
        _show(transaction, battle, [fighter.id for fighter in battle.uncounted])


def _show(transaction: CampaignTransaction, battle: RoundStore, coming: Sequence[int]) -> None:
    """Start the count with these fighters' sets, or add them to it."""
    fight, late = battle.fight, battle.counting
    fighters = [fight[pk] for pk in coming]
    intents = {fighter.id: battle.final_intents(fighter) for fighter in fighters}
    pulled = tuple(
        (each.id, declaring.pulls(fight, each), declaring.coming_entries(fight, each))
        for each in fighters
        if each.is_gmc
    )
    gifts = {each.id: gift for each in fighters if (gift := battle.earned_gift(each))}
    for pk, gift in gifts.items():
        fight = fight.with_fighter(_with_gift(transaction, battle, fight[pk], gift))
    battle.save(transaction, (rounds.join if late else rounds.show_sets)(fight, intents))
    for pk in [pk for pk in battle.hands if pk in coming or not late]:
        battle.save_hand(transaction, pk, stage=SubmissionStatus.SHOWN)
    if late:
        transaction.log(events.Joined(tuple(coming)), secret=all(each.hidden for each in fighters))
    else:
        transaction.log(events.CountStarted(battle.round.number))
    if pulled:
        transaction.log(events.Pulled(pulled), secret=True)


def _with_gift(
    transaction: CampaignTransaction, battle: RoundStore, fighter: Fighter, gift: Gift
) -> Fighter:
    assert fighter.trial
    effects = gift_use.effects_of(gift, fighter.trial)
    gifted = fighter.but(sheet=EffectTarget(fighter.sheet).after(*effects).sheet).with_stance(
        gift=gift
    )
    battle.save_sheets(transaction, [gifted])
    character = battle.appearances[fighter.id].character
    transaction.log(EffectsApplied.of(character, gift.label, effects, fighter.sheet))
    return gifted
