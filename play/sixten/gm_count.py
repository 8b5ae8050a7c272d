"""The middle of the GM's page in an encounter: what has happened, and what is to come."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from campaigns.history.viewpoint import Viewpoint
from encounters.moments import Face, Moment
from encounters.sixten import narration
from encounters.sixten.board import NAME_ON_BOARD, Board
from encounters.sixten.narration import Narrator
from encounters.sixten.phrases import USES
from encounters.sixten.round_store import RoundStore
from play.keep_in_mind import as_one
from play.sixten.gm_rows import plan_summary
from rules.sixten.dice import Set
from rules.sixten.fight import foresight, sharing
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.foresight import ForeseenSet, Prospect
from rules.sixten.fight.outcomes import ActOutcome, ActResult
from rules.sixten.fight.state import Fight
from rules.sixten.fight.uses import CLOSE, Act, Use
from rules.sixten.thresholds import Threshold

MOST_COMING = 40  # rows; the rest come into view as the count goes on
MOST_EARLIER = 60
ALSO_NOW = 2  # lines under the headline

ASSUMED = "What follows assumes the default for each decision."
UNSETTLED = "An ability or a ruling of yours may change what follows."
FATES = {
    Threshold.HP: "would fall",
    Threshold.SKEP: "would be won over",
    Threshold.EQ: "would be overwhelmed",
}
ASKS = {
    QuestionKind.COLLISION: "you decide",
    QuestionKind.TARGET: "new target",
    QuestionKind.MEMORY: "memories?",
    QuestionKind.GROUND: "may resist",
}
# Where the words before a plan's target do not stand alone.
DEEDS = {
    Use.THROW: "throws",
    Use.HURL: "throws",
    Use.ARGUE: "argues",
    Use.PERSUADE: "persuades",
    Use.HISTRIONICS: "persuades",
    Use.PICK_UP: "gets a weapon",
    Use.HOLD: "holds on",
    Use.TASK: "acts",
    Use.OTHER: "acts",
}


class Heard(NamedTuple):
    """A beat so far, for a screen reader."""

    number: int
    at: int
    says: str


@dataclass(frozen=True)
class Now:
    """The last beat, by the moment that leads it."""

    moment: Moment
    headline: str
    set: Set | None
    also: list[str]
    more: int
    number: int
    at: int
    heard: list[Heard]


@dataclass(frozen=True)
class ComingSet:
    id: int
    set: Set | None  # None for the movement that ends the round
    owner: Face
    deed: str
    target: str
    rest: str  # of the plan, after its target
    turns_to: str  # whom it would go for, since its target would be out by then
    effect: str
    why: str
    fates: list[str]
    asks: str
    is_next: bool
    is_lost: bool
    can_change: bool
    caveat: str  # on the rows after it


@dataclass(frozen=True)
class Plan:
    """What a fighter means to do, before the count."""

    owner: Face
    plan: str
    sets: tuple[Set | None, ...]
    player: str
    progress: str


@dataclass(frozen=True)
class Happened:
    set: Set | None
    words: str
    why: str
    fall: str


def narrator_of(fight: Fight, reader: Viewpoint) -> Narrator:
    return Narrator(reader, {each.id for each in fight.cast if not each.is_gmc}, NAME_ON_BOARD)


def faces_of(board: Board) -> dict[int, Face]:
    return {each.card.id: Face.of(each.card, each.side.value) for each in board.members}


def now(board: Board) -> Now | None:
    if not board.banners:
        return None
    banner = board.banners[-1]
    [beat] = board.moments_of([banner])
    # A chase's gap is a moment of nobody's, and comes after those that are told.
    lines = [f"{each.who} {each.what}" for each in banner.told]
    lines += [each.headline for each in beat.moments[len(lines) :]]
    headline = lines.pop(beat.moments.index(beat.lead))
    return Now(
        moment=beat.lead,
        headline=headline,
        set=None if banner.closes else banner.set,
        also=lines[:ALSO_NOW],
        more=len(lines[ALSO_NOW:]),
        number=beat.start,
        at=beat.at,
        heard=[Heard(each.start, each.at, each.says) for each in board.banners],
    )


def next_deed(fight: Fight, narrator: Narrator) -> str:
    """For the main button: “Isolt attacks”."""
    acts = fight.next_beat
    if not acts:
        return ""
    owners = list(dict.fromkeys(act.owner for act in acts))
    if len(owners) > 1:
        return "they move" if acts[0].set == CLOSE else as_one(list(map(narrator.name, owners)))
    phrase, _ = USES[acts[0].use]
    return f"{narrator.name(owners[0])} {DEEDS.get(acts[0].use) or phrase.partition(' {')[0]}"


def coming_sets(fight: Fight, narrator: Narrator, faces: Mapping[int, Face]) -> list[ComingSet]:
    foreseen = foresight.foresee(fight)[:MOST_COMING]
    caveats = dict(_caveats(foreseen))
    return [
        _coming(fight, each, narrator, faces[each.act.owner], caveats.get(each.act.id, ""))
        for each in foreseen
    ]


def _caveats(foreseen: Sequence[ForeseenSet]) -> Iterator[tuple[int, str]]:
    """Each is said once, after the first beat that it is true of, if anything is claimed later."""
    known = [each for each in foreseen if each.prospect is not Prospect.UNKNOWN]
    unsettled = next((each.act.set for each in known if each.unsettles), None)
    asked = next((each.act.set for each in known if each.asks), None)
    for each, following in pairwise(known):
        dice = each.act.set
        said = [words for at, words in ((asked, ASSUMED), (unsettled, UNSETTLED)) if at == dice]
        if said and following.act.set != dice:
            yield each.act.id, " ".join(said)


def _coming(
    fight: Fight, foreseen: ForeseenSet, narrator: Narrator, owner: Face, caveat: str
) -> ComingSet:
    act = foreseen.act
    outcome = foreseen.outcomes[-1] if foreseen.outcomes else None
    victim = outcome.act.target if outcome else act.target
    plan = _plan(fight, act, narrator)
    deed, target, rest = plan.rpartition(narrator.name(act.target)) if act.target else ("", "", "")
    return ComingSet(
        id=act.id,
        set=None if act.set == CLOSE else act.set,
        owner=owner,
        deed=deed if target else plan,
        target=target,
        rest=rest if target else "",
        turns_to=narrator.name(victim) if victim and victim != act.target else "",
        effect=_effect(outcome, narrator) if outcome else _no_effect(foreseen),
        why=narrator.tell(outcome).why if outcome else "",
        fates=[
            FATES[each.threshold]
            if each.fighter == (victim or act.owner)
            else f"{narrator.name(each.fighter)} {FATES[each.threshold]}"
            for each in foreseen.falls
        ],
        asks=ASKS[foreseen.asks] if foreseen.asks else "",
        is_next=act.set == fight.next_beat[0].set,
        is_lost=foreseen.prospect is Prospect.LOST,
        can_change=act.is_success,
        caveat=caveat,
    )


def _plan(fight: Fight, act: Act, narrator: Narrator) -> str:
    if act.use is Use.TASK:
        return f"uses {sharing.approach_of(fight[act.owner], act).name}"
    return narration.plan(act, narrator.name)


def _no_effect(foreseen: ForeseenSet) -> str:
    return "out by then" if foreseen.prospect is Prospect.LOST else "depends on the collision"


def _effect(outcome: ActOutcome, narrator: Narrator) -> str:
    if blow := outcome.blow:
        threshold = outcome.act.use.threshold
        if threshold and threshold is not Threshold.HP:
            return f"{blow.damage} {threshold.short}"
        if blow.damage:
            return f"{blow.damage} damage"
        return "dodged" if blow.warded else "stopped by armor"
    if outcome.mishap:
        return f"usually {outcome.mishap.amount} {outcome.mishap.threshold.short}"
    if outcome.result is ActResult.HIT_HELPLESS:
        return "earns a consequence"
    told = narrator.tell(outcome)
    is_as_planned = outcome.result is ActResult.DONE and not outcome.leg
    return told.why if is_as_planned and told.why else told.what


def plans(store: RoundStore, board: Board, reader: Viewpoint) -> Iterator[Plan]:
    faces = faces_of(board)
    for member in sorted(board.members, key=lambda each: each.card.is_gmc):
        pk = member.card.id
        if summary := plan_summary(store, store.fight[pk], reader):
            player = store.appearances[pk].character.player
            yield Plan(
                owner=faces[pk],
                plan=summary.plan,
                sets=summary.sets,
                player="" if member.card.is_gmc else str(player or "no player"),
                progress=member.progress,
            )


def earlier(store: RoundStore, board: Board, narrator: Narrator) -> list[Happened]:
    """The newest first, without what “Now” tells in full. Before the count, the last round."""
    if store.counting:
        beats = [(banner.set, banner.told) for banner in board.banners]
        if beats and len(beats[-1][1]) == 1:
            beats.pop()
    else:
        last = store.last_beats if store.round.number > 1 else ()
        beats = [(beat.set, [narrator.tell(each) for each in beat.outcomes]) for beat in last]
    return [
        Happened(None if dice == CLOSE else dice, f"{each.who} {each.what}", each.why, each.fall)
        for dice, told in reversed(beats)
        for each in told
    ][:MOST_EARLIER]
