"""The count-up as the table, or the GM, may see it.

Whatever differs between beats is given once for each, with the span of beats in which it holds,
so that a screen can play the beats that it has not shown yet.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.text import Truncator

from characters.sixten.cards import Card
from encounters.sixten import telling
from encounters.sixten.battle import Battle
from encounters.sixten.stored import Stage
from encounters.sixten.telling import Told
from rules.sixten.dice import Set
from rules.sixten.fight.state import Act, Fighter, Grip
from rules.sixten.thresholds import Threshold
from rules.wording import counted, listed

NAME_ON_BOARD = 24
CROWD = 12  # with more fighters than this, the table’s screens are terse
PROGRESS = {Stage.DECLARING: "Choosing", Stage.ASSEMBLING: "Building sets", Stage.READY: "Ready"}


@dataclass(frozen=True)
class Tile:
    """One set on the count."""

    id: int
    set: Set
    owner: int
    who: str
    is_gmc: bool
    plan: str  # a GMC's is secret until it goes off
    result: str
    beat: int | None  # how many beats have gone off once this one has, or has been lost
    state: str  # past, now, next or coming
    lost: bool


@dataclass(frozen=True)
class Span:
    start: int
    end: int | None  # None while it still holds


@dataclass(frozen=True)
class Banner(Span):
    set: Set
    told: list[Told]


@dataclass(frozen=True)
class Vitals(Span):
    card: Card


@dataclass(frozen=True)
class Member:
    card: Card
    vitals: list[Vitals]
    tags: list[str]
    progress: str


class Board:
    def __init__(self, battle: Battle, for_gm: bool) -> None:
        fight = battle.fight
        self.round, self.number = battle.round.pk, battle.round.number
        self.counting, self.over, self.shown = battle.counting, fight.over, len(fight.beats)
        self.waiting_for = listed(fighter.name for fighter in battle.outstanding)
        self.colliding = listed({fight[act.owner].name: 1 for act in fight.next_collisions})
        reader = _Reader(battle, for_gm)
        self.banners = list(reader.banners())
        self.members = [reader.member(fighter) for fighter in fight.cast]
        tiles = defaultdict(list)
        for act in fight.acts or ():
            tiles[act.set.d10].append(reader.tile(act))
        self.crowded = not for_gm and len(fight.cast) > CROWD
        arrange = _pooled if self.crowded else list
        self.columns = [(d10, arrange(tiles[d10])) for d10 in range(1, 11)]


def _pooled(tiles: list[Tile]) -> list[Tile]:
    """The GMCs of one beat share a tile, so that a column stays short however many there are."""
    groups = defaultdict(list)
    for tile in tiles:
        groups[(tile.set, tile.state, tile.lost) if tile.is_gmc else tile.id].append(tile)
    return [
        replace(first, who=f"{first.who} +{len(more)}", result="") if more else first
        for first, *more in groups.values()
    ]


class _Reader:
    def __init__(self, battle: Battle, for_gm: bool) -> None:
        self.battle, self.fight, self.for_gm = battle, battle.fight, for_gm
        fight = self.fight
        self.names = {fighter.id: fighter.name for fighter in fight.cast}
        pcs = {fighter.id for fighter in fight.cast if not fighter.is_gmc}
        self.known = None if for_gm else pcs
        self.told = {
            outcome.act.id: telling.tell(outcome, self.name, self.known)
            for beat in fight.beats
            for outcome in beat.outcomes
        }
        self.pending = {act.id for act in fight.pending}
        self.next = {act.id for act in fight.next_beat}

    def name(self, fighter: int | None) -> str:
        return Truncator(self.names.get(fighter or 0, "someone")).chars(NAME_ON_BOARD)

    def banners(self) -> Iterator[Banner]:
        beats = self.fight.beats
        for number, beat in enumerate(beats, 1):
            told = [self.told[outcome.act.id] for outcome in beat.outcomes]
            yield Banner(number, number + 1 if number < len(beats) else None, beat.set, told)

    def tile(self, act: Act) -> Tile:
        owner, beats = self.fight[act.owner], self.fight.beats
        plan = telling.plan(act, self.name) if self.for_gm or not owner.is_gmc else ""
        if act.id in self.pending:
            result, beat, state = "", None, "next" if act.id in self.next else "coming"
        else:
            told = self.told.get(act.id)
            result = told.what if told else "is down: set lost"
            beat = min(len(beats), 1 + sum(each.set.timing < act.set.timing for each in beats))
            state = "now" if told and beat == len(beats) else "past"
        lost = act.id not in self.pending and act.id not in self.told
        return Tile(
            act.id, act.set, owner.id, owner.name, owner.is_gmc, plan, result, beat, state, lost
        )

    def member(self, fighter: Fighter) -> Member:
        def card(hp: int) -> Card:
            sheet = fighter.sheet.plus(Threshold.HP, hp - fighter.sheet.hp.now)
            return self.battle.card(fighter.but(sheet=sheet), self.for_gm)

        vitals, start = [], 0
        for number, beat in enumerate(self.fight.beats, 1):
            wounds = [o.wound for o in beat.outcomes if o.wound and o.wound.victim == fighter.id]
            if wounds:
                vitals.append(Vitals(start, number, card(wounds[0].before)))
                start = number
        now = card(fighter.sheet.hp.now)
        acts = not (self.battle.counting or fighter.is_gmc or fighter.helpless)
        progress = PROGRESS[Stage(self.battle.hand(fighter.id).stage)] if acts else ""
        return Member(now, [*vitals, Vitals(start, None, now)], self.tags(fighter), progress)

    def tags(self, fighter: Fighter) -> list[str]:
        stance = fighter.stance
        tags = {
            f"{stance.dodge} dodge": stance.dodge and not self.fight.over,
            "Disarmed" if stance.grip is Grip.DROPPED else "Sheathed": fighter.could_draw,
            f"Loses {counted(stance.cancels, 'set')}": stance.cancels,
            f"Grappled −{stance.grapples}d10": stance.grapples,
            f"Step +{stance.steps}d6": stance.steps,
        }
        return [] if fighter.helpless else [tag for tag, applies in tags.items() if applies]


def last_round(battle: Battle, fighter: int) -> list[Told]:
    """What a fighter did and suffered in the round before, and who fell in it."""
    reader = _Reader(battle, for_gm=False)
    return [
        telling.tell(outcome, reader.name, reader.known)
        for beat in battle.last_beats
        for outcome in beat.outcomes
        if fighter in (outcome.act.owner, outcome.act.target)
        or (outcome.wound and not outcome.wound.after)
    ]
