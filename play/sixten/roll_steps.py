"""The page of one roll at each step: declaring it, pairing its dice, and what it came to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.http import QueryDict

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from characters.access import within_reach
from characters.models import Character
from characters.public_ids import public_id, with_true_ids
from characters.sixten import dice_display
from characters.sixten.cards import Card
from characters.sixten.dice_display import Chances, Suggestion, Throw, Tray
from play.sixten import roll_suggestions, set_lines, skill_rolls
from play.sixten.forms import DeclarationForm
from play.sixten.models import PendingEffect, SkillRoll
from play.sixten.set_lines import SetLine
from rules.sixten import slots
from rules.sixten.effects import DealDamage, in_words
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.pools import ItemisedPool
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog, opposed, untrained
from rules.sixten.tasks.base import OfferedEffects, TargetKind, Task, TaskChoice
from rules.sixten.tasks.declaring import RollAdvantage, RollDeclaration
from rules.sixten.tasks.house import category_of
from rules.sixten.tasks.results import MadeRoll, RollOutcome
from rules.sixten.tasks.untrained import Footing
from rules.sixten.thresholds import Threshold
from rules.wording import counted, listed

TARGET_LABELS = {TargetKind.HELP: "For", TargetKind.HURT: "At", TargetKind.SWAY: "With"}


@dataclass(frozen=True)
class Heading(Context):
    card: Card
    task: Task
    real_dice: bool
    house_text: str = ""  # only this says what the result of a house category means


@dataclass(frozen=True)
class SavedRoll(Context):
    check_id: int
    secret: bool
    called: bool
    opposed: bool
    rival: str
    repeats: int = 0
    reason: str = ""  # the GM's, for calling it


@dataclass(frozen=True)
class Outcome(Context):
    reading: RollOutcome
    offers: list[tuple[str, str]]  # who is affected, and how
    losses: Sequence[str] = ()  # the offers that are only blows, as sentences
    changes_sheets: bool = False


@dataclass(frozen=True)
class RollPage(Region):
    heading: Heading


@dataclass(frozen=True)
class UndonePage(RollPage):
    template = "play/sixten/rolls/undone.html"


@dataclass(frozen=True)
class DeclarePage(RollPage):
    template = "play/sixten/rolls/declare.html"

    saved: SavedRoll | None  # if the GM called for it
    declared: RollDeclaration
    skill: Skill
    siblings: list[Task]  # the other uses of that Skill
    targets: list[Card]
    target_label: str
    choices: list[tuple[TaskChoice, str]]
    angles: list[tuple[RollAdvantage, str, bool]]  # what must be true, and whether it is ticked
    sources: str  # of those advantages
    gifts: list[tuple[AnyGift, str]]  # each with why it cannot be used now, or ""
    pool: ItemisedPool | None
    chances: Chances
    why_not: str
    untrained: bool
    unfinished: SkillRoll | None  # an earlier roll that has to be used first
    wants_secret: bool
    key: str  # so that a second tap does not roll again
    tie_goes_to: str = ""  # which d10, if the roll is held against another
    footings: tuple[Footing, ...] = ()  # on which it can be tried untrained
    hates_target: bool = False


@dataclass(frozen=True)
class PairingPage(RollPage):
    template = "play/sixten/rolls/shape.html"

    saved: SavedRoll
    outcome: Outcome
    tray: Tray
    cast: MadeRoll
    suggestions: list[Suggestion]
    lines: list[SetLine]
    one_set: bool
    uses: list[Task]
    gifts: list[tuple[AnyGift, str]]
    gift: AnyGift | None
    throw: Throw
    asks_of_sets: bool  # a set has a choice or a Gift to take, or could count in another's place


@dataclass(frozen=True)
class UsedPage(RollPage):
    template = "play/sixten/rolls/used.html"

    saved: SavedRoll
    outcome: Outcome
    contests: list[str]
    awaits_disaster: bool
    disaster: str
    waiting: list[str]  # those who have yet to accept its effects
    declined: Sequence[str] = ()
    awaits_hunt: bool = False
    following: SkillRoll | None = None  # the next of a run of rolls
    size: str = "1"  # of its dice


def _reader(seat: Seat) -> Viewpoint:
    return Viewpoint(seat.campaign, seat.is_gm)


def _public(target: int | None, reader: Viewpoint) -> int | None:
    return public_id(reader, target) if target else None


def _heading(seat: Seat, character: Character, task: Task) -> Heading:
    house = category_of(task)
    card = Card.of(character, _reader(seat))
    return Heading(card, task, seat.real_dice, house.text if house else "")


def _saved(roll: SkillRoll, reader: Viewpoint) -> SavedRoll:
    return SavedRoll(
        check_id=roll.pk,
        secret=roll.secret,
        called=roll.called,
        opposed=roll.opposed,
        rival=reader.character(roll.rival.character_id) if roll.rival else "",
        repeats=roll.repeats,
        reason=roll.reason,
    )


def _outcome(outcome: RollOutcome, reader: Viewpoint) -> Outcome:
    offers = []
    losses = []
    for offer in outcome.offers:
        who = reader.character(offer.who)
        if loss := _loss(offer):
            losses.append(f"{who} loses {loss}")
        elif what := in_words(offer.effects):
            offers.append((who, what))
    return Outcome(outcome, offers, losses, changes_sheets=bool(offers or losses))


def _loss(offer: OfferedEffects) -> str:
    """What plain blows to one threshold add up to."""
    blows = [each for each in offer.effects if isinstance(each, DealDamage)]
    if len(blows) != len(offer.effects) or any(each.memories or each.histrionics for each in blows):
        return ""
    thresholds = {each.threshold for each in blows}
    if len(thresholds) != 1:
        return ""
    threshold = thresholds.pop()
    ward = "armor" if threshold is Threshold.HP else "any resistance"
    points = sum(each.amount for each in blows)
    lost = (
        counted(points, "Hit Point") if threshold is Threshold.HP else f"{points} {threshold.label}"
    )
    return f"{lost}, before {ward}."


def undone_page(seat: Seat, roll: SkillRoll) -> UndonePage:
    return UndonePage(_heading(seat, roll.character, roll.as_task))


def declare_page(
    seat: Seat, character: Character, task: Task, query: QueryDict, called: SkillRoll | None = None
) -> DeclarePage:
    reader = _reader(seat)
    reach = within_reach(character)
    form = DeclarationForm(task, with_true_ids(seat, query), character.sixten)
    asked = form.declaration()
    if "target" not in query and task.key == "first_aid":
        asked = asked.but(target=(_worst_hurt_pc(reach.values()) or character).pk)
    setup = skill_rolls.attempt(character, asked, called)
    skill = setup.trial.skill if setup.trial else skill_rolls.usual_skill(task)
    sources = dict.fromkeys(slots.noun(angle.skill) for angle in setup.angles_on_offer)
    latest = SkillRoll.everything.filter(character=character).order_by("pk").last()
    has_target = setup.takes_target and not setup.opposed
    cards = set_lines.cards_of(reach, reader) if has_target else []
    is_contest = setup.opposed or task.key in opposed.CONTESTED
    return DeclarePage(
        heading=_heading(seat, character, task),
        saved=_saved(called, reader) if called else None,
        declared=setup.tidy.but(target=_public(setup.tidy.target, reader)),
        skill=skill,
        siblings=[] if called else catalog.by_skill(setup.sheet)[skill],
        targets=set_lines.targets(character.pk, task.aim, cards),
        target_label=TARGET_LABELS.get(task.aim, "Your Gift’s target"),
        choices=[(choice, setup.choices[choice.name]) for choice in setup.choices_on_offer],
        angles=[
            (angle, text, angle in setup.angles)
            for angle, text in setup.angles_on_offer.items()
            if angle.stands_in or setup.pool
        ],
        sources=listed(sources, "or"),
        gifts=list(setup.gifts_on_offer.items()),
        pool=setup.pool,
        chances=dice_display.chances(setup.pool.total) if setup.pool else Chances(),
        why_not=setup.why_not,
        untrained=setup.pool is None,
        unfinished=skill_rolls.unfinished(character),
        wants_secret=form.cleaned_data.get("secret", False) or setup.resists_a_secret,
        key=f"r{character.pk}-{latest.pk if latest else 0}",
        tie_goes_to=("higher" if setup.options.higher_d10_wins else "lower") if is_contest else "",
        footings=untrained.FOOTINGS.get(task.key, ()) if setup.pool is None else (),
        hates_target=bool(setup.target and setup.me.feels(Skill.HATE, setup.target)),
    )


def _worst_hurt_pc(characters: Iterable[Character]) -> Character | None:
    party = [each for each in characters if not (each.is_gmc or each.sheet.fate)]
    return max(party, key=lambda pc: pc.sixten.hp.most - pc.sixten.hp.now, default=None)


def pairing_page(seat: Seat, roll: SkillRoll) -> PairingPage:
    reader = _reader(seat)
    reach = within_reach(roll.character)
    resolver = skill_rolls.result(roll, reach)
    lines = set_lines.of(resolver, reach, reader)
    offers_gift = any(use.key == Gift.HISTRIONICS for use in resolver.uses)
    return PairingPage(
        heading=_heading(seat, roll.character, roll.as_task),
        saved=_saved(roll, reader),
        outcome=_outcome(resolver.read(), reader),
        tray=dice_display.tray(resolver.cast.roll, resolver.built),
        cast=resolver.cast,
        suggestions=roll_suggestions.suggestions(resolver),
        lines=lines,
        one_set=resolver.one_set,
        uses=resolver.uses if len(resolver.uses) > 1 else [],
        gifts=list(resolver.gifts_on_offer.items()),
        gift=resolver.gift,
        throw=roll_suggestions.throw(roll.pk, resolver, lines),
        asks_of_sets=offers_gift or any(line.choices or line.may_count for line in lines),
    )


def used_page(seat: Seat, roll: SkillRoll) -> UsedPage:
    assert roll.reading
    # As of the roll, or its page would follow the target into a later disguise.
    reader = Viewpoint(seat.campaign, seat.is_gm, at=roll.rolled or None)
    sent = list(PendingEffect.objects.filter(roll=roll))
    declined = {each.target_id for each in sent if each.declined}
    landed = tuple(offer for offer in roll.reading.offers if offer.who not in declined)
    return UsedPage(
        heading=_heading(seat, roll.character, roll.as_task),
        saved=_saved(roll, reader),
        outcome=_outcome(roll.reading.but(offers=landed), reader),
        contests=[contest.words(reader) for contest in skill_rolls.contests(roll)],
        awaits_disaster=roll.awaits_disaster,
        disaster=roll.disaster,
        waiting=sorted({reader.character(each.target_id) for each in sent if not each.answered}),
        declined=sorted(map(reader.character, declined)),
        awaits_hunt=roll.awaits_hunt,
        following=skill_rolls.following(roll),
        size=dice_display.size(len(roll.reading.sets + roll.reading.collisions)),
    )
