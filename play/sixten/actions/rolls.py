"""Making a roll, choosing its sets and using it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.access import within_reach
from characters.dice import dice_for
from characters.models import Character
from characters.sixten.events import EffectsApplied
from play.sixten import events, skill_rolls
from play.sixten.actions import gifts, lessons, results
from play.sixten.actions.effects import affect
from play.sixten.models import SkillRoll
from play.sixten.stored import EffectBundle, RollDraft
from rules.errors import RuleError
from rules.sixten import gift_use
from rules.sixten.dice import Roll
from rules.sixten.effects import ChangePoints, in_words
from rules.sixten.gifts import HouseGift
from rules.sixten.skills import CategoryKind
from rules.sixten.tasks import catalog, untrained
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.declaring import RollDeclaration, RollSetup
from rules.sixten.tasks.house import category_of
from rules.sixten.tasks.results import MadeRoll, RollChoices, RollResolver
from rules.sixten.thresholds import Threshold
from scenes.sixten.presence import Presence


def roll(
    seat: Seat,
    character: Character,
    asked: RollDeclaration,
    faces: str | None,
    secret: bool,
    key: str,
) -> SkillRoll:
    with write(seat, key) as transaction:
        task = catalog.find(asked.task, catalog.house_of(transaction.fresh(character).sixten))
        skill_roll = SkillRoll(
            character=character,
            task=task.key,
            house=category_of(task),
            secret=secret,
            draft=RollDraft(),
        )
        _roll_dice(transaction, seat, transaction.create(skill_roll), asked, faces)
        transaction.remember_dice(real=faces is not None)
        return skill_roll


def roll_called(seat: Seat, check: SkillRoll, asked: RollDeclaration, faces: str | None) -> None:
    with write(seat) as transaction:
        _roll_dice(transaction, seat, _still_unrolled(transaction, check), asked, faces)
        transaction.remember_dice(real=faces is not None)


def roll_for_all(seat: Seat, called: Sequence[SkillRoll]) -> str | None:
    """Roll whatever is still to be rolled, and use each result as it stands.

    Says who was left out or had no roll, and why.
    """
    with write(seat) as transaction:
        played = []
        remarks = []
        # Results go first, as one that is unused would hold up its PC's next roll.
        in_order = sorted(called, key=lambda skill_roll: skill_roll.cast is None)
        for skill_roll in map(transaction.fresh, in_order):
            if skill_roll.reading:
                continue
            pc = skill_roll.character
            if not skill_roll.cast and (earlier := skill_rolls.unfinished(pc)):
                task = earlier.as_task.name
                remarks.append(f"Left out: {pc}, who has a result to use first ({task}).")
                continue
            played.append(pc.pk)
            if why_not := _play_default(transaction, seat, skill_roll):
                remarks.append(f"No roll for {pc}: {why_not}.")
        message = " ".join(dict.fromkeys(remarks))
        if not played:
            raise RuleError(message) if message else Stale("Those have been rolled already.")
        event = events.RolledForThoseWaiting(tuple(dict.fromkeys(played)))
        transaction.log(event, secret=True, headline=True)
        return message or None


def _play_default(transaction: CampaignTransaction, seat: Seat, skill_roll: SkillRoll) -> str:
    """Gives the reason, if the PC cannot roll and so passes. It plays out a run of rolls."""
    if not skill_roll.cast:
        asked = RollDeclaration(skill_roll.task)
        setup = skill_rolls.attempt(skill_roll.character, asked, skill_roll)
        if setup.why_not:
            _go_without(transaction, skill_roll, setup)
            return setup.why_not
        _roll_dice(transaction, seat, skill_roll, asked, faces=None)
    results.use(transaction, seat, transaction.fresh(skill_roll))
    following = skill_rolls.following(skill_roll) if skill_roll.repeats else None
    return _play_default(transaction, seat, following) if following else ""


def _go_without(transaction: CampaignTransaction, skill_roll: SkillRoll, setup: RollSetup) -> None:
    """The untrained climb slowly, and have to stop when Stamina is due."""
    task = setup.task
    _, category = task.ways[0]
    is_untrained = setup.trial is None and not setup.sheet.helpless
    if is_untrained and task.key in untrained.FOOTINGS:
        results.without_dice(transaction, skill_roll, untrained.attempt(setup.sheet, task))
    elif is_untrained and task.otherwise and category is CategoryKind.STAMINA:
        results.for_lack_of_category(transaction, skill_roll)
    else:
        results.without_dice(transaction, skill_roll)


def _still_unrolled(transaction: CampaignTransaction, skill_roll: SkillRoll) -> SkillRoll:
    skill_roll = transaction.fresh(skill_roll)
    if skill_roll.cast or skill_roll.reading:
        raise Stale("That has been rolled already.")
    return skill_roll


def _roll_dice(
    transaction: CampaignTransaction,
    seat: Seat,
    skill_roll: SkillRoll,
    asked: RollDeclaration,
    faces: str | None,
) -> None:
    for earlier in skill_rolls.unused(skill_roll.character):
        if skill_rolls.matters(earlier):
            raise RuleError("Use the result of your last roll first.")
        results.use(transaction, seat, earlier)
    here = Presence(transaction, skill_roll.character)
    character = here.character
    setup = skill_rolls.attempt(character, asked, skill_roll)
    setup.check()
    if setup.resists_a_secret:
        transaction.update(skill_roll, secret=True)
    assert setup.trial
    assert setup.pool
    pool = setup.pool.total
    with dice_for(transaction, character) as dice:
        if faces is None:
            rolled = Roll().extended(pool, dice).first(pool)
        else:
            rolled = Roll.parse(faces, pool)
        gifted = gift_use.effects_of(setup.gift, setup.trial, dice)
    transaction.rely_on(character, "sheet", "mood")
    gifts.note_xp(transaction, character, setup.gift)
    here.save(setup.begin(here.subject.visit, gifted))
    made = MadeRoll(
        declared=setup.tidy,
        trial=setup.trial,
        pool=setup.pool,
        roll=rolled,
        real=faces is not None,
        opposed=skill_roll.opposed,
    )
    scene = here.appearance.scene_id if here.appearance else None
    transaction.update(skill_roll, cast=made, scene_id=scene, rolled=transaction.campaign.revision)
    transaction.log(events.TaskRolled(character.pk, made), skill_roll.is_hidden)
    if isinstance(setup.gift, HouseGift) and in_words(gifted):
        applied = EffectsApplied.of(character, setup.gift.label, gifted, setup.sheet)
        transaction.log(applied, skill_roll.secret)
    for cost in setup.preparation.costs:
        if cost.who != character.pk:
            secret = skill_roll.secret or any(each.secret for each in setup.preparation.modifiers)
            bundle = EffectBundle(setup.task.name, cost.effects, secret=secret)
            affect(transaction, Character.objects.get(pk=cost.who), bundle)


@contextmanager
def _unused(
    seat: Seat, skill_roll: SkillRoll
) -> Iterator[tuple[CampaignTransaction, SkillRoll, MadeRoll]]:
    with write(seat) as transaction:
        skill_roll = transaction.fresh(skill_roll)
        if skill_roll.reading:
            raise Stale("That result has been used.")
        if skill_roll.cast is None:
            raise Stale("That is not rolled yet.")
        yield transaction, skill_roll, skill_roll.cast


def correct_faces(seat: Seat, check: SkillRoll, faces: str) -> None:
    with _unused(seat, check) as (transaction, check, made):
        if not made.real:
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = Roll.parse(faces, made.pool.total)
        if corrected != made.roll:
            transaction.update(check, cast=made.but(roll=corrected))
            transaction.log(events.RollCorrected(check.character_id, corrected), check.is_hidden)


def reshape(seat: Seat, check: SkillRoll, change: Callable[[RollResolver], RollChoices]) -> None:
    with _unused(seat, check) as (transaction, check, made):
        reach = within_reach(check.character)
        choices = change(skill_rolls.result(check, reach))
        if any(pick.target not in (None, *reach) for pick in choices.picks or ()):
            raise RuleError("That character is not here.")
        transaction.update(check, draft=RollDraft(made.roll, choices))


def use(seat: Seat, check: SkillRoll) -> None:
    with _unused(seat, check) as (transaction, check, _):
        results.use(transaction, seat, check)


def pass_up(seat: Seat, check: SkillRoll, otherwise: bool = False) -> None:
    """The PC cannot make a roll that was called for, or the GM lets them off.

    With `otherwise`, the PC takes what comes of lacking its category.
    """
    with write(seat) as transaction:
        check = _still_unrolled(transaction, check)
        if otherwise:
            results.for_lack_of_category(transaction, check)
        else:
            results.without_dice(transaction, check)


def go_untrained(
    seat: Seat, character: Character, task: Task, footing: str, distance: int, key: str
) -> SkillRoll:
    """It answers any call for that roll."""
    with write(seat, key) as transaction:
        here = Presence(transaction, character)
        line = untrained.attempt(here.subject.pc, task, footing, distance)
        calls = SkillRoll.objects.filter(character=character, task=task.key, reading__isnull=True)
        skill_roll = calls.filter(cast__isnull=True).order_by("pk").first() or transaction.create(
            SkillRoll(character=character, task=task.key, draft=RollDraft())
        )
        results.without_dice(transaction, skill_roll, line)
        return skill_roll


def name_disaster(seat: Seat, check: SkillRoll, story: str, hp: int) -> None:
    """Only now does the collision teach. With no story it does not, so idle rolls earn nothing."""
    with write(seat) as transaction:
        check = transaction.fresh(check)
        if not (check.awaits_disaster and check.cast):
            raise Stale("That collision has been settled already.")
        here = Presence(transaction, check.character)
        skill = check.cast.trial.rolled
        due_at = lessons.next_appearance(check.character, check.rolled)
        if not story or check.as_task.d6s:
            learns = False
        elif due_at:
            learns = lessons.learn_now(transaction, here.character, skill, due_at)
        else:
            learns = lessons.learn_next_scene(transaction, here.character, skill)
        transaction.update(check, awaits_disaster=False, disaster=story)
        event = events.DisasterNamed(
            check.character_id, story, skill if learns else None, late=bool(due_at)
        )
        transaction.log(event, check.secret)
        if story and hp:
            bundle = EffectBundle(
                "The disaster", (ChangePoints(Threshold.HP, -hp),), secret=check.secret
            )
            affect(transaction, check.character, bundle)
