"""What a finished search has to show."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.web.context import Context
from characters.models import Character
from characters.summary import CharacterSummary
from encounters.forecast import tokens
from encounters.forecast.cast import cards_of
from encounters.forecast.results import Chance, chance_in_words
from encounters.sixten.tuning import wording
from encounters.sixten.tuning.actions import Offer
from encounters.sixten.tuning.tuner import Job
from rules.sides import Side
from rules.sixten import narration_cues
from rules.sixten.fight.state import Fighter
from rules.sixten.forecast import Tally
from rules.sixten.profiles import AnyProfile
from rules.sixten.tuning import aims, lineups
from rules.sixten.tuning.aims import Aim, Measure
from rules.sixten.tuning.lineups import Scope
from rules.sixten.tuning.steering import Trial
from rules.wording import listed
from scenes.models import Scene

Cards = dict[int, CharacterSummary]


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    miss: str  # what was asked for, if this falls outside it


@dataclass(frozen=True)
class Chances:
    """From fresh fights only."""

    meets_aim: bool
    is_borne_out: bool
    runs: int
    win: Chance
    win_miss: str
    figures: list[Figure]


@dataclass(frozen=True)
class Part:
    """One GMC's, in an offer."""

    card: CharacterSummary
    side: Side
    profile: AnyProfile
    cue: str
    mark: str


@dataclass(frozen=True)
class OfferCard:
    key: str
    token: str
    chances: Chances
    extras: list[str]
    likeliest_to_fall: tuple[str, str] | None
    parts: list[Part]


@dataclass(frozen=True)
class Idea:
    changes: list[str]
    chances: Chances


@dataclass(frozen=True)
class Findings(Context):
    aim: Aim
    has_reached_the_aim: bool
    offers: list[OfferCard]
    ideas: list[Idea]  # that reach the aim or, if none does, that come nearest
    has_an_answer: bool  # the ideas reach it
    starts_at_random: bool


def offer_key(search: str, place: int) -> str:
    return f"{search}-{place}"


def findings(job: Job, scene: Scene) -> Findings:
    search = job.search
    scope = search.scope
    characters = Character.everything.filter(pk__in=[each.id for each in scope.setup.fight.cast])
    cards = cards_of(scene.campaign, characters)
    offers = sorted(search.offers, key=lambda each: aims.miss(search.aim, each.tally))
    nearest_first = sorted(search.ideas, key=lambda each: aims.miss(search.aim, each.tally))
    ideas: list[Idea] = []
    for each in nearest_first:
        changes = list(wording.changes(scope, each.lineup))
        if changes and changes not in (idea.changes for idea in ideas):
            ideas.append(Idea(changes, _chances(search.aim, each.tally)))
    answers = [each for each in ideas if each.chances.meets_aim]
    return Findings(
        aim=search.aim,
        has_reached_the_aim=search.has_reached_the_aim,
        offers=[_card(job, scene, each, place, cards) for place, each in enumerate(offers)],
        ideas=answers or ideas[:1],
        has_an_answer=bool(answers),
        starts_at_random=any(lineups.setup_of(scope, each.lineup).unplaced for each in offers),
    )


def _card(job: Job, scene: Scene, trial: Trial, place: int, cards: Cards) -> OfferCard:
    search = job.search
    chances = _chances(search.aim, trial.tally)
    offer = Offer(job.wish, job.stamp, search.seed, place, trial.lineup, chances.meets_aim)
    setup = lineups.setup_of(search.scope, trial.lineup)
    cues = narration_cues.cues(setup, rounds=round(trial.tally.mean_rounds()[0]))
    return OfferCard(
        key=offer_key(search.seed, place),
        token=tokens.signed(offer, scene),
        chances=chances,
        extras=list(_extras(search.scope, trial.lineup.numbers)),
        likeliest_to_fall=_likeliest_to_fall(trial.tally, cards),
        parts=[
            Part(
                card=cards.get(each.id) or CharacterSummary(each.id, each.name, True, "", ""),
                side=each.side,
                profile=each.profile,
                cue=cues.get(each.id, "is out of the fight from the start"),
                mark=_mark(search.scope, each),
            )
            for each in setup.fight.cast
            if each.profile
        ],
    )


def _likeliest_to_fall(tally: Tally, cards: Cards) -> tuple[str, str] | None:
    pc, falls = max(tally.falls.items(), key=lambda item: item[1], default=(0, 0))
    return (cards[pc].name, chance_in_words(falls, tally.runs)) if falls and pc in cards else None


def _mark(scope: Scope, fighter: Fighter) -> str:
    if lineups.is_newcomer(fighter.id):
        return "new"
    if fighter.id in scope.settled:
        return "has pulled"
    return "your pin" if fighter.id in scope.pinned else ""


def _extras(scope: Scope, numbers: tuple[int, ...]) -> Iterator[str]:
    for extras, number in zip(scope.extras, numbers, strict=True):
        more = number - len(extras.members)
        if more < 0:
            change = (
                f"without {listed(scope.setup.fight[pk].name for pk in extras.members[number:])}"
            )
        else:
            change = f"{more} more than now" if more else "as now"
        yield f"{extras.name} × {number} ({change})"


def _chances(aim: Aim, tally: Tally) -> Chances:
    checks = {each.measure: each for each in aims.checks(aim, tally)}
    misses = {it: wording.bounds(check) for it, check in checks.items() if not check.is_met}
    values = {
        Measure.ROUNDS: f"{tally.mean_rounds()[0]:.1f}",
        Measure.CASUALTIES: chance_in_words(tally.casualties, tally.runs),
        Measure.FRIGHTS: chance_in_words(tally.frights, tally.runs),
    }
    if tally.stalls:
        values[Measure.STALLS] = chance_in_words(tally.stalls, tally.runs)
    return Chances(
        meets_aim=not misses,
        is_borne_out=aims.is_borne_out(aim, tally),
        runs=tally.runs,
        win=Chance.of("The party wins", tally.wins, tally),
        win_miss=misses.get(Measure.WINS, ""),
        figures=[
            Figure(wording.LABELS[measure], value, misses.get(measure, ""))
            for measure, value in values.items()
        ],
    )
