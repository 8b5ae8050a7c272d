"""The count-up as the table, or the GM, may see it.

Whatever differs between beats is given once for each, with the span of beats in which it holds,
so that a screen can play the beats that it has not shown yet.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from campaigns.database.kept import kept
from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order, public_id
from encounters.moments import BeatMoments
from encounters.sixten import beat_moments, fighter_cards, narration
from encounters.sixten.fighter_cards import Span
from encounters.sixten.narration import NarratedOutcome, Narrator
from encounters.sixten.round_store import RoundStore
from rules.sides import Side
from rules.sixten.dice import Set
from rules.sixten.fight import counting, movement, sharing, speech, targeting
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.outcomes import Beat
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import CLOSE, Act, Use
from rules.wording import listed, yards

NAME_ON_BOARD = 24
CROWD = 12  # with more fighters than this, the table’s screens are terse
STOPS = {
    QuestionKind.COLLISION: "Next, a collision for {}. The GM decides.",
    QuestionKind.TARGET: "A new target is needed for {}.",
    QuestionKind.MEMORY: "The GM weighs the memories of {}.",
    QuestionKind.GROUND: "Will {} give ground?",
}


class TileState(StrEnum):
    PAST = "past"
    NOW = "now"
    NEXT = "next"
    COMING = "coming"


@dataclass(frozen=True)
class Tile:
    """One set on the count."""

    id: int
    set: Set
    owner: int
    who: str
    is_gmc: bool
    side: Side
    plan: str  # a GMC's is secret until it goes off
    result: str
    beat: int | None  # how many beats have gone off once this one has, or has been lost
    state: TileState
    lost: bool


@dataclass(frozen=True)
class Column:
    d10: int
    tiles: list[Tile]


@dataclass(frozen=True)
class Banner(Span):
    set: Set | None  # None for what someone unseen did
    told: list[NarratedOutcome]
    at: int = 0  # the d10 that the count is seen to have reached

    @property
    def closes(self) -> bool:
        return self.set == CLOSE

    @property
    def says(self) -> str:
        """To a screen reader."""
        parts = (part for each in self.told for part in (f"{each.who} {each.what}", each.why))
        words = ". ".join(filter(None, parts))
        return f"On {self.set}: {words}" if self.set and not self.closes else words


@dataclass(frozen=True)
class Gap(Span):
    feet: int
    escape: int
    between: str = ""

    @property
    def words(self) -> str:
        if self.feet >= self.escape:
            return f"Away! {yards(self.feet)} clear"
        return f"{yards(self.feet)} apart" if self.feet else "Caught!"

    @property
    def shown(self) -> int:
        return min(self.feet, self.escape)

    @property
    def goal(self) -> str:
        return f"Away at {yards(self.escape)}"


@dataclass(frozen=True)
class Headline:
    """How far the round has got, as plain data."""

    round: int
    shown: int
    counting: bool
    over: bool
    waiting_for: str
    banners: list[Banner]
    stops: list[str]


class Board:
    faces = tuple(range(1, 11))

    def __init__(self, battle: RoundStore, reader: Viewpoint) -> None:
        fight = _as_seen(battle.fight, reader)
        self.round = battle.round.pk
        self.number = battle.round.number
        self.conflict = fight.conflict
        self.noun = fight.conflict.noun
        self.obscured = bool(fight.chase and fight.chase.obscured)
        self.tongue = fight.tongue
        self.languages = speech.learnt_by_anyone(fight) if reader.is_gm else []
        self.counting = battle.counting
        self.over = fight.over
        self.shown = len(fight.beats)  # how many beats have gone off
        narrator = _narrator(fight, reader)
        self._battle = battle
        self._fight = fight
        self._narrator = narrator
        awaited = () if self.counting else battle.outstanding
        self.waiting_for = listed(narrator.name(fighter.id) for fighter in awaited)
        self.stops = list(_stops(battle.fight, fight, narrator))
        self.gaps = list(_gaps(fight, narrator))
        self._count = _NarratedCount(fight, narrator)
        self.banners = list(self._count.banners())
        cast = in_public_order(reader, fight.cast)
        shown = [each for each in cast if each.present and reader.sees(each.id)]
        shown.sort(key=lambda fighter: list(Side).index(fighter.side))
        self.members = [
            fighter_cards.fighter_card(battle, fight, fighter, reader) for fighter in shown
        ]
        self.crowded = not reader.is_gm and len(shown) > CROWD

    @cached_property
    def tiles(self) -> list[Tile]:
        return [self._count.tile(act) for act in self._fight.acts or ()]

    @cached_property
    def columns(self) -> list[Column]:
        tiles = defaultdict(list)
        for tile in self.tiles:
            tiles[tile.set.d10].append(tile)
        return [
            Column(d10, _pooled(tiles[d10]) if self.crowded else tiles[d10]) for d10 in self.faces
        ]

    @cached_property
    def beats(self) -> list[BeatMoments]:
        """One for each of `banners`."""
        return self.moments_of(self.banners)

    def moments_of(self, banners: list[Banner]) -> list[BeatMoments]:
        return list(
            beat_moments.of_round(self._battle, self._fight, self._narrator, banners, self.gaps)
        )

    @property
    def headline(self) -> Headline:
        return Headline(
            round=self.round,
            shown=self.shown,
            counting=self.counting,
            over=self.over,
            waiting_for=self.waiting_for,
            banners=self.banners,
            stops=self.stops,
        )


def _narrator(fight: Fight, reader: Viewpoint) -> Narrator:
    return Narrator(reader, {each.id for each in fight.cast if not each.is_gmc}, NAME_ON_BOARD)


def _as_seen(fight: Fight, reader: Viewpoint) -> Fight:
    if reader.is_gm or fight.acts is None or not any(each.hidden for each in fight.cast):
        return fight
    acts = tuple(act for act in fight.acts if reader.sees(act.owner))
    return fight.but(acts=acts, beats=narration.seen(fight.beats, reader.sees))


def _stops(fight: Fight, as_seen: Fight, narrator: Narrator) -> Iterator[str]:
    """Of a GMC's decisions the table hears nothing, and of a hidden set only that it pushes."""
    questions = counting.questions(fight)
    if as_seen is not fight:
        ground = QuestionKind.GROUND
        questions = [
            *(each for each in counting.questions(as_seen) if each.ask is not ground),
            *(each for each in questions if each.ask is ground),
        ]
    names = defaultdict(list)
    for question in questions:
        if not fight[question.about].is_gmc:
            names[question.ask].append(narrator.name(question.about))
    for ask, asked in names.items():
        yield STOPS[ask].format(listed(dict.fromkeys(asked)))


def _gaps(fight: Fight, narrator: Narrator) -> Iterator[Gap]:
    """It changes as the round closes, and when someone is moved."""
    now = movement.gap(fight)
    if fight.chase is None or now is None:
        return
    between = " after ".join(narrator.name(each.id) for each in movement.closest(fight) or ())
    since = 0
    for number, beat in enumerate(fight.beats, 1):
        moves = any(each.act.use in (Use.PACE, Use.MOVE) for each in beat.outcomes)
        if moves and beat.gap is not None:
            yield Gap(start=since, end=number, feet=beat.gap, escape=fight.chase.escape)
            since = number
    yield Gap(start=since, end=None, feet=now, escape=fight.chase.escape, between=between)


def _pooled(tiles: list[Tile]) -> list[Tile]:
    """The GMCs of one beat share a tile, so that a column stays short however many there are."""
    groups = defaultdict(list)
    for tile in tiles:
        key = (tile.set, tile.state, tile.lost, tile.side) if tile.is_gmc else tile.id
        groups[key].append(tile)
    return [
        replace(first, who=_group_name([first, *more]), result="") if more else first
        for first, *more in groups.values()
    ]


def _group_name(tiles: list[Tile]) -> str:
    kinds = {tile.who.rstrip("0123456789 ") for tile in tiles}
    mixed = "foes" if tiles[0].side is Side.FOES else "others"
    return f"{len(tiles)}× {kinds.pop()}" if len(kinds) == 1 else f"{len(tiles)} {mixed}"


@kept
def _told(narrator: Narrator, beat: Beat) -> list[NarratedOutcome]:
    return [narrator.tell(each) for each in beat.outcomes]


class _NarratedCount:
    def __init__(self, fight: Fight, narrator: Narrator) -> None:
        self.fight = fight
        self.narrator = narrator
        self.told = [_told(narrator, beat) for beat in fight.beats]
        # A set has a second outcome if its jump or throw was finished in a later beat.
        self.narrated: dict[int, NarratedOutcome] = {}
        self.went_off: dict[int, int] = {}
        for number, (beat, told) in enumerate(zip(fight.beats, self.told, strict=True), 1):
            for outcome, narrated in zip(beat.outcomes, told, strict=True):
                self.narrated[outcome.act.id] = narrated
                self.went_off.setdefault(outcome.act.id, number)
        self.pending = {act.id for act in fight.pending}
        self.next = {act.id for act in fight.next_beat}

    def banners(self) -> Iterator[Banner]:
        beats = self.fight.beats
        at = 0
        for number, beat in enumerate(beats, 1):
            told = self.told[number - 1]
            end = number + 1 if number < len(beats) else None
            dice = beat.set if narration.shows_dice(beat, self.narrator.reader.sees) else None
            at = dice.d10 if dice else at
            yield Banner(start=number, end=end, set=dice, told=told, at=at)

    def tile(self, act: Act) -> Tile:
        owner = self.fight[act.owner]
        beat = None if act.id in self.pending else self._beat(act)
        return Tile(
            id=act.id,
            set=act.set,
            owner=public_id(self.narrator.reader, owner.id),
            who=self.narrator.reader.character(owner.id),
            is_gmc=owner.is_gmc,
            side=owner.side,
            plan=self._plan(act, owner),
            result=self._result(act, owner),
            beat=beat,
            state=self._state(act, beat),
            lost=act.id not in self.pending and act.id not in self.narrated,
        )

    def _beat(self, act: Act) -> int:
        if act.id in self.went_off:
            return self.went_off[act.id]
        beats = self.fight.beats
        earlier = sum(each.set.timing < act.set.timing for each in beats)
        return min(len(beats), earlier + 1)

    def _plan(self, act: Act, owner: Fighter) -> str:
        if owner.is_gmc and not self.narrator.reader.is_gm:
            return ""
        if act.turned_from and len(targeting.other_targets(self.fight, act)) > 1:
            return "needs a new target"
        if act.id in self.pending and targeting.is_spared(self.fight, act):
            return "holds back"
        if act.use is Use.TASK:
            return sharing.approach_of(owner, act).name
        return narration.plan(act, self.narrator.name)

    def _result(self, act: Act, owner: Fighter) -> str:
        if act.id in self.pending:
            return ""
        if act.id in self.narrated:
            return self.narrated[act.id].what
        return "is down: set lost" if owner.helpless else "is out: set lost"

    def _state(self, act: Act, beat: int | None) -> TileState:
        if act.id in self.pending:
            return TileState.NEXT if act.id in self.next else TileState.COMING
        if act.id in self.narrated and beat == len(self.fight.beats):
            return TileState.NOW
        return TileState.PAST


def last_round(battle: RoundStore, fighter: int, reader: Viewpoint) -> list[NarratedOutcome]:
    """What a fighter did and suffered in the round before, and who fell in it."""
    narrator = _narrator(battle.fight, reader)
    narrated = (
        (outcome.act, narrator.tell(outcome))
        for beat in narration.seen(battle.last_beats, reader.sees)
        for outcome in beat.outcomes
    )
    return [each for act, each in narrated if each.fall or fighter in (act.owner, act.target)]
