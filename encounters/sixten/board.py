"""The count-up as the table, or the GM, may see it.

Whatever differs between beats is given once for each, with the span of beats in which it holds,
so that a screen can play the beats that it has not shown yet.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaigns.history.viewpoint import Viewpoint
from encounters.sixten import fighter_cards, narration
from encounters.sixten.fighter_cards import Span
from encounters.sixten.narration import NarratedOutcome, Narrator
from encounters.sixten.round_store import RoundStore
from rules.sides import Side
from rules.sixten.dice import Set
from rules.sixten.fight import counting, movement, targeting
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.state import Fight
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
    state: str  # past, now, next or coming
    lost: bool


@dataclass(frozen=True)
class Column:
    d10: int
    tiles: list[Tile]


@dataclass(frozen=True)
class Banner(Span):
    set: Set
    told: list[NarratedOutcome]

    @property
    def closes(self) -> bool:
        return self.set == CLOSE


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


class Board:
    faces = tuple(range(1, 11))

    def __init__(self, battle: RoundStore, reader: Viewpoint) -> None:
        fight = _as_seen(battle.fight, reader)
        self.round, self.number = battle.round.pk, battle.round.number
        self.conflict = fight.conflict
        self.noun = fight.conflict.noun
        self.counting, self.over, self.shown = battle.counting, fight.over, len(fight.beats)
        teller = _teller(fight, reader)
        awaited = () if self.counting else battle.outstanding
        self.waiting_for = listed(teller.name(fighter.id) for fighter in awaited)
        self.stops = list(_stops(battle.fight, teller))
        self.gaps = list(_gaps(fight, teller))
        count = _Count(fight, teller)
        self.banners = list(count.banners())
        shown = [each for each in fight.cast if each.present and reader.sees(each.id)]
        shown.sort(key=lambda fighter: list(Side).index(fighter.side))
        self.members = [
            fighter_cards.fighter_card(battle, fight, fighter, reader) for fighter in shown
        ]
        tiles = defaultdict(list)
        for act in fight.acts or ():
            tiles[act.set.d10].append(count.tile(act))
        self.crowded = not reader.is_gm and len(shown) > CROWD
        arrange = _pooled if self.crowded else list
        self.columns = [Column(d10, arrange(tiles[d10])) for d10 in self.faces]

    @property
    def headline(self) -> dict[str, object]:
        """What the banner is made of."""
        parts = ("round", "shown", "counting", "over", "waiting_for", "banners", "stops")
        return {name: getattr(self, name) for name in parts}


def _teller(fight: Fight, reader: Viewpoint) -> Narrator:
    return Narrator(reader, {each.id for each in fight.cast if not each.is_gmc}, NAME_ON_BOARD)


def _as_seen(fight: Fight, reader: Viewpoint) -> Fight:
    if reader.is_gm or fight.acts is None or not any(each.hidden for each in fight.cast):
        return fight
    acts = tuple(act for act in fight.acts if reader.sees(act.owner))
    return fight.but(acts=acts, beats=narration.seen(fight.beats, reader.sees))


def _stops(fight: Fight, teller: Narrator) -> Iterator[str]:
    """Of a GMC's decisions the table hears nothing."""
    names = defaultdict(list)
    for question in counting.questions(fight):
        if not fight[question.about].is_gmc:
            names[question.ask].append(teller.name(question.about))
    for ask, asked in names.items():
        yield STOPS[ask].format(listed(dict.fromkeys(asked)))


def _gaps(fight: Fight, teller: Narrator) -> Iterator[Gap]:
    """It changes only as the round closes."""
    now = movement.gap(fight)
    if fight.chase is None or now is None:
        return
    between = " after ".join(teller.name(each.id) for each in movement.closest(fight) or ())
    last = fight.beats[-1] if fight.beats else None
    if last and last.set == CLOSE and last.gap is not None:
        yield Gap(0, len(fight.beats), last.gap, fight.chase.escape)
        yield Gap(len(fight.beats), None, now, fight.chase.escape, between)
    else:
        yield Gap(0, None, now, fight.chase.escape, between)


def _pooled(tiles: list[Tile]) -> list[Tile]:
    """The GMCs of one beat share a tile, so that a column stays short however many there are."""
    groups = defaultdict(list)
    for tile in tiles:
        groups[(tile.set, tile.state, tile.lost, tile.side) if tile.is_gmc else tile.id].append(
            tile
        )
    return [
        replace(first, who=_flock([first, *more]), result="") if more else first
        for first, *more in groups.values()
    ]


def _flock(tiles: list[Tile]) -> str:
    kinds = {tile.who.rstrip("0123456789 ") for tile in tiles}
    mixed = "foes" if tiles[0].side is Side.FOES else "others"
    return f"{len(tiles)}× {kinds.pop()}" if len(kinds) == 1 else f"{len(tiles)} {mixed}"


class _Count:
    def __init__(self, fight: Fight, teller: Narrator) -> None:
        self.fight, self.teller = fight, teller
        self.told = {
            outcome.act.id: teller.tell(outcome)
            for beat in fight.beats
            for outcome in beat.outcomes
        }
        self.pending = {act.id for act in fight.pending}
        self.next = {act.id for act in fight.next_beat}

    def banners(self) -> Iterator[Banner]:
        beats = self.fight.beats
        for number, beat in enumerate(beats, 1):
            told = [self.told[outcome.act.id] for outcome in beat.outcomes]
            yield Banner(number, number + 1 if number < len(beats) else None, beat.set, told)

    def tile(self, act: Act) -> Tile:
        owner, beats, plan = self.fight[act.owner], self.fight.beats, ""
        if self.teller.reader.is_gm or not owner.is_gmc:
            plan = (
                owner.approach.name
                if act.use is Use.TASK
                else narration.plan(act, self.teller.name)
            )
        if plan and act.turned_from and len(targeting.other_targets(self.fight, act)) > 1:
            plan = "needs a new target"
        if act.id in self.pending:
            result, beat, state = "", None, "next" if act.id in self.next else "coming"
        else:
            told = self.told.get(act.id)
            result = told.what if told else f"is {'down' if owner.helpless else 'out'}: set lost"
            beat = min(len(beats), 1 + sum(each.set.timing < act.set.timing for each in beats))
            state = "now" if told and beat == len(beats) else "past"
        lost = act.id not in self.pending and act.id not in self.told
        who = self.teller.reader.character(owner.id)
        return Tile(
            act.id,
            act.set,
            owner.id,
            who,
            owner.is_gmc,
            owner.side,
            plan,
            result,
            beat,
            state,
            lost,
        )


def last_round(battle: RoundStore, fighter: int, reader: Viewpoint) -> list[NarratedOutcome]:
    """What a fighter did and suffered in the round before, and who fell in it."""
    teller = _teller(battle.fight, reader)
    told = (
        (outcome.act, teller.tell(outcome))
        for beat in narration.seen(battle.last_beats, reader.sees)
        for outcome in beat.outcomes
    )
    return [each for act, each in told if each.fall or fighter in (act.owner, act.target)]
