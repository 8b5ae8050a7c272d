"""One fighter's choices before their sets are on the count: declare, roll, assemble, lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import UNSET

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.dice import dice_for
from characters.sixten.rulebook import rulebook_of
from encounters.sixten import events
from encounters.sixten.actions import gifts
from encounters.sixten.actions.joining import count_if_all_ready, put_on_count
from encounters.sixten.models import Round, RoundSubmission
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus, SubmittedRoll
from rules.errors import RuleError
from rules.sixten import assembly, gift_use
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import declaring, dressing, love_dice, planning, plans, targeting
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Use
from rules.sixten.gifts import Gift, HouseGift
from rules.sixten.sheet import Pc
from rules.sixten.skills import Skill

STATES = {
    SubmissionStatus.DECLARING: "has not rolled yet",
    SubmissionStatus.ASSEMBLING: "has rolled already",
    SubmissionStatus.READY: "is ready already",
    SubmissionStatus.SHOWN: "is on the count already",
}


@dataclass(frozen=True)
class _Turn:
    """A write on behalf of one fighter."""

    transaction: CampaignTransaction
    store: RoundStore
    fighter: Fighter

    @property
    def fight(self) -> Fight:
        return self.store.fight

    @property
    def submission(self) -> RoundSubmission:
        return self.store.hand(self.fighter.id)

    @property
    def dice(self) -> Roll:
        return self.store.dice(self.fighter)

    def save(self, **values: object) -> None:
        self.store.save_hand(self.transaction, self.fighter.id, **values)

    def save_draft(self, **changes: object) -> None:
        self.store.save_draft(self.transaction, self.fighter.id, **changes)


@contextmanager
def _turn(
    seat: Seat, named: Round, character: int, status: SubmissionStatus, gmc_too: bool = False
) -> Iterator[_Turn]:
    """Refuses unless the fighter can act and, if a PC, has got exactly as far as `status`."""
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fighter = store.fight[character]
        if fighter.stance.counted or store.fight.over:
            raise Stale("The count has started.")
        if not fighter.stands:
            why = "helpless" if fighter.helpless else "out of the fight"
            raise RuleError(f"{fighter.name} is {why}, and cannot act.")
        if fighter.is_gmc and not gmc_too:
            raise RuleError(f"{fighter.name} is a GMC, and pulls from a profile.")
        now = SubmissionStatus(store.hand(character).stage)
        if not fighter.is_gmc and now is not status:
            raise Stale(f"{fighter.name} {STATES[now]}.")
        yield _Turn(transaction, store, fighter)


def approach(seat: Seat, named: Round, character: int, approach: str) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING, gmc_too=True) as turn:
        house = rulebook_of(turn.transaction.campaign).house.categories
        declared = declaring.declare_approach(turn.fight, turn.fighter, approach, house)
        keeps_target = declaring.keeps_target(turn.fighter.approach, declared.approach)
        turn.save_draft(
            approach=approach,
            category=declared.stance.category,
            target=turn.submission.draft.target if keeps_target else None,
            intents=(),
            roll=None,
        )


def aim(seat: Seat, named: Round, character: int, target: int) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING, gmc_too=True) as turn:
        insists = targeting.declare_target(turn.fight, turn.fighter, target).stance.insists
        intents = tuple(
            each.but(target=target, insists=insists) if each.target else each
            for each in turn.submission.draft.intents
        )
        turn.save_draft(target=target, intents=intents, insists=insists)


def stand_in(seat: Seat, named: Round, character: int, skill: Skill | None) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as turn:
        if skill and skill not in declaring.stand_ins(turn.fight, turn.fighter):
            raise RuleError(f"{skill.label} cannot stand in against that target.")
        turn.save_draft(stand_in=skill)


def draw_on(seat: Seat, named: Round, character: int, skill: Skill | None) -> None:
    """Love or Hate for its bonus, which it does not give while it stands in."""
    with _turn(seat, named, character, SubmissionStatus.DECLARING, gmc_too=True) as turn:
        if skill and skill not in declaring.bonuses(turn.fight, turn.fighter):
            loved = declaring.loved_if_at_stake(turn.fight, turn.fighter)
            if skill is Skill.LOVE and loved:
                raise RuleError(f"The GM has to say first that {loved} is at stake in this.")
            raise RuleError(f"{skill.label} has no part in that roll.")
        turn.save_draft(feeling=skill)


def decline_hate(seat: Seat, named: Round, character: int, on: bool) -> None:
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as turn:
        if on and not declaring.may_decline_hate(turn.fight, turn.fighter):
            raise RuleError("This roll has no Hate dice to decline.")
        turn.save_draft(declines_hate=on)


def ready_gift(
    seat: Seat, named: Round, character: int, gift: str | None, hated: int | None = None
) -> None:
    """`gift` is the value of one on the sheet."""
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as turn:
        assert isinstance(turn.fighter.sheet, Pc)
        found = gift_use.find(turn.fighter.sheet, gift) if gift else None
        gift_use.check(declaring.gifts(turn.fight, turn.fighter), found)
        hateable = [each.id for each in declaring.hateable(turn.fight, turn.fighter)]
        turn.save_draft(gift=found, hated=hated if hated in hateable else None)


def roll(seat: Seat, named: Round, character: int, faces: str | None = None) -> None:
    """Roll the pool, or take the `faces` of real dice."""
    with _turn(seat, named, character, SubmissionStatus.DECLARING) as turn:
        had_dice = _roll(turn, faces)
        if had_dice:
            turn.transaction.remember_dice(real=faces is not None)
        else:
            _go_on_count(turn)


def _roll(turn: _Turn, faces: str | None) -> bool:
    """Says whether there were any dice to roll."""
    transaction = turn.transaction
    store = turn.store
    fighter = turn.fighter
    character = store.appearances[fighter.id].character
    stance = fighter.stance
    pool = declaring.pool(turn.fight, fighter)
    rolled = SubmittedRoll(
        target=stance.target,
        pool=pool,
        roll=Roll(),
        stand_in=stance.stand_in,
        approach=stance.approach,
        feeling=stance.feeling,
        declines_hate=stance.declines_hate,
        category=stance.category,
        skill=fighter.chosen_skill or UNSET,
    )
    if pool.total.rollable:
        if faces is None:
            with dice_for(transaction, character) as dice:
                shown = Roll().extended(pool.total, dice).first(pool.total)
        else:
            shown = Roll.parse(faces, pool.total)
        rolled = rolled.but(roll=shown, real=faces is not None, gift=stance.gift)
        transaction.rely_on(character, "sheet", "mood")
    status = SubmissionStatus.ASSEMBLING if pool.total.rollable else SubmissionStatus.READY
    before = turn.fight
    turn.save(rolled=rolled, stage=status)
    transaction.log(events.BattleRolled(fighter.id, rolled))
    if pool.total.rollable:
        _pay_for_roll(turn, before)
    return pool.total.rollable


def _pay_for_roll(turn: _Turn, before: Fight) -> None:
    """What rolling uses up, and the Gift that was declared with it."""
    transaction = turn.transaction
    store = turn.store
    fighter = declaring.after_roll(before, turn.fighter, turn.submission.draft.hated)
    store.save_sheets(transaction, dressing.with_patient(before, fighter))
    gift = fighter.stance.gift
    if isinstance(gift, HouseGift):
        gifts.use(transaction, store, store.fight[fighter.id], gift)
    elif gift:
        gifts.charge(transaction, store, fighter, gift)


def correct_faces(seat: Seat, named: Round, character: int, faces: str) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as turn:
        rolled = turn.submission.rolled
        if not (rolled and rolled.real):
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = rolled.but(roll=Roll.parse(faces, rolled.pool.total))
        if corrected != rolled:
            turn.save(rolled=corrected)
            turn.transaction.log(events.FacesCorrected(character, corrected.roll))


def take_sets(
    seat: Seat, named: Round, character: int, sets: Sequence[Set], guard: int | None = None
) -> None:
    """Replace all the fighter's sets. A suggestion gives `guard`, and so their uses too."""
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as turn:
        built = assembly.assemble(turn.dice, sets)
        if guard is None:
            _draft_sets(turn, built.sets)
        else:
            intents = plans.guarding(turn.fight, turn.fighter, built.sets, guard)
            turn.save_draft(roll=turn.dice, intents=intents)


def pair(seat: Seat, named: Round, character: int, new: Set) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as turn:
        sets = turn.store.assembled(turn.fighter).sets
        _draft_sets(turn, assembly.add_set(turn.dice, sets, new).sets)


def _draft_sets(turn: _Turn, sets: Sequence[Set]) -> None:
    """The uses that were chosen are kept where they still fit."""
    wishes = [each for each in turn.store.intents(turn.fighter) if each.use is not Use.PASS]
    intents = planning.intents(turn.fight, turn.fighter, sets, wishes)
    turn.save_draft(roll=turn.dice, intents=intents)


def plan_use(
    seat: Seat,
    named: Round,
    character: int,
    place: int,
    dice: Set,
    use: Use,
    target: int | None,
    text: str,
    purpose: str = "",
) -> None:
    """`place` tells apart two sets with the same dice."""
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING, gmc_too=True) as turn:
        fighter = turn.fighter
        intents = turn.store.intents(fighter)
        if place >= len(intents) or intents[place].set != dice:
            raise Stale(f"{fighter.name} no longer has that {dice}.")
        target = planning.target_after(turn.fight, fighter, intents[place], use, target)
        intent = planning.intend(turn.fight, fighter, dice, use, target, text, purpose)
        intent = planning.insisting_as_before(intents[place], intent)
        planned = planning.replan(fighter, intents, place, intent)
        love_dice.check(turn.fight, fighter, planned)
        turn.save_draft(roll=turn.dice, intents=planned)


def retract(seat: Seat, named: Round, character: int, on: bool) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as turn:
        if on and Gift.BACK_TO_INITIAL_PREMISES not in turn.store.gifts_earned(turn.fighter):
            raise RuleError(f"{Gift.BACK_TO_INITIAL_PREMISES.label} does not apply to these sets.")
        turn.save_draft(retracts=on)


def choose_gift(seat: Seat, named: Round, character: int, gift: str) -> None:
    """One of those that the sets have earned, by its value, or with "" none of them."""
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as turn:
        if gift and gift not in (each.value for each in turn.store.gifts_earned(turn.fighter)):
            raise RuleError("These sets do not earn that Gift, or it cannot be paid for.")
        turn.save_draft(earned=gift, retracts=False)


def lock(seat: Seat, named: Round, character: int) -> None:
    with _turn(seat, named, character, SubmissionStatus.ASSEMBLING) as turn:
        turn.save(stage=SubmissionStatus.READY)
        turn.transaction.log(events.Readied(character, ready=True))
        _go_on_count(turn)


def unlock(seat: Seat, named: Round, character: int) -> None:
    with _turn(seat, named, character, SubmissionStatus.READY) as turn:
        if turn.dice.d6s:
            turn.save(stage=SubmissionStatus.ASSEMBLING)
        else:
            turn.save(stage=SubmissionStatus.DECLARING, rolled=None)
        turn.transaction.log(events.Readied(character, ready=False))


def play_defaults(seat: Seat, named: Round) -> None:
    """Roll for whoever has not, and put everyone on the count who is not on it yet."""
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        if store.counting and not store.uncounted:
            raise Stale("The count has started.")
        waited_for = store.outstanding
        if waited_for:
            transaction.log(events.DefaultsPlayed(tuple(fighter.id for fighter in waited_for)))
        for fighter in waited_for:
            turn = _Turn(transaction, store, store.fight[fighter.id])
            if turn.fighter.stands and turn.submission.stage == SubmissionStatus.DECLARING:
                _roll(turn, faces=None)
            turn.save(stage=SubmissionStatus.READY)
        put_on_count(transaction, store, [fighter.id for fighter in store.uncounted])


def _go_on_count(turn: _Turn) -> None:
    """At once if the count has started; otherwise with everyone, once all are ready."""
    if turn.store.counting:
        put_on_count(turn.transaction, turn.store, [turn.fighter.id])
    else:
        count_if_all_ready(turn.transaction, turn.store)
