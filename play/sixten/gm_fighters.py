"""The two columns of fighters on the GM's page in an encounter."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from encounters.moments import HealthBar
from encounters.sixten.board import Board
from encounters.sixten.fighter_cards import FighterCard
from encounters.sixten.health_bars import health_bar
from encounters.sixten.round_store import RoundStore
from play.gm_fight import GmFighter
from play.keep_in_mind import Point, as_one
from play.reveal_buttons import Mask
from rules.sixten import gift_use
from rules.sixten.dice import Set
from rules.sixten.fight import declaring, foresight
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.gifts import HouseGift
from rules.sixten.moods import Mood
from rules.sixten.sheet import Gmc
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.wording import listed

FEELINGS = {Skill.HATE: "Hates", Skill.LOVE: "Loves"}


@dataclass(frozen=True, kw_only=True)
class FighterFacts:
    """The last line of a row, which few beats change."""

    out: bool
    word: str  # for the health, where armor does not matter
    armor: int
    conditions: tuple[str, ...]
    mood: Mood | None  # None for Bold
    feelings: list[tuple[Skill, str]]
    tags: list[str]
    fell: str  # why the fighter is out, if that is for want of Hit Points
    next_sets: tuple[Set, ...] | None


@dataclass(frozen=True, kw_only=True)
class SixTenFighter(GmFighter):
    bars: list[HealthBar]
    facts: FighterFacts

    @property
    def main_bar(self) -> HealthBar:
        """What the encounter is about."""
        return self.bars[0]

    @property
    def has_one_bar(self) -> bool:
        return len(self.bars) == 1


def fighters(
    store: RoundStore, board: Board, acting_for: int | None, reader: Viewpoint
) -> list[SixTenFighter]:
    fight = store.fight
    last = fight.beats[-1].outcomes if fight.beats else ()
    actors = {each.act.owner for each in last}
    struck = {it.fighter for each in last for it in each.shifts if it.after < it.before}
    next_sets = dict(foresight.next_sets(fight)) if store.counting else {}
    rows = []
    for member in board.members:
        fighter = fight[member.card.id]
        bars = _bars(member, board)
        is_physical = any(bar.kind == Threshold.HP for bar in bars)
        facts = FighterFacts(
            out=member.out,
            word="" if is_physical and bars[0].now else bars[0].word,
            armor=fighter.sheet.gear.armor,
            conditions=member.card.conditions,
            mood=None if member.card.mood is Mood.BOLD else member.card.mood,
            feelings=list(_feelings(fight, fighter, reader)),
            tags=[tag for tag in member.tags if tag != member.side.label],  # its heading says
            fell=member.card.fate or _fell(fight, fighter),
            next_sets=next_sets.get(fighter.id),
        )
        rows.append(
            SixTenFighter(
                card=member.card,
                side=member.side,
                mask=Mask.of(store.appearances[fighter.id]),
                out=member.out,
                selected=fighter.id == acting_for,
                acts=fighter.id in actors,
                struck=fighter.id in struck,
                bars=bars,
                facts=facts,
            )
        )
    return rows


def _bars(member: FighterCard, board: Board) -> list[HealthBar]:
    """With what the last beat took."""
    now = member.vitals[-1]
    before = member.vitals[-2] if now.start and now.start == board.shown else now
    pairs = zip(now.gauges, before.gauges, strict=True)
    bars = [health_bar(gauge, earlier) for gauge, earlier in pairs]
    return sorted(bars, key=lambda bar: bar.kind != board.conflict.threshold)


def _feelings(fight: Fight, fighter: Fighter, reader: Viewpoint) -> Iterator[tuple[Skill, str]]:
    """For those who are still in the fight."""
    for skill, verb in FEELINGS.items():
        if fighter.sheet.slots.get(skill):
            others = (each for each in fight.cast if not each.gone and each.id != fighter.id)
            names = [reader.character(each.id) for each in others if fighter.feels(skill, each)]
            if names:
                yield skill, f"{verb} {as_one(names)}"


def _fell(fight: Fight, fighter: Fighter) -> str:
    if not fighter.helpless:
        return ""
    for beat in reversed(fight.beats):
        for outcome in beat.outcomes:
            for shift in outcome.shifts:
                if (shift.fighter, shift.threshold, shift.after) == (fighter.id, Threshold.HP, 0):
                    return "Down" if outcome.leg else f"Down, on count {beat.set.d10}"
    return "Down"


def in_mind(fight: Fight, reader: Viewpoint) -> tuple[list[Point], list[Point]]:
    """What bears on this round, and what might on another."""
    bearing, others = _flaws(fight, reader)
    return [*_house_gifts(fight, reader), *bearing], others


def _house_gifts(fight: Fight, reader: Viewpoint) -> Iterator[Point]:
    """Their text may be all that they do, and then it is the GM who makes it so."""
    for fighter in fight.cast:
        if isinstance(gift := fighter.stance.gift, HouseGift):
            title = f"{reader.character(fighter.id)} uses {gift.label}"
            yield Point("sparkles", title, gift_use.in_words(gift))


def _flaws(fight: Fight, reader: Viewpoint) -> tuple[list[Point], list[Point]]:
    """GMCs with the same ones share a line."""
    owners: dict[tuple[bool, str], list[str]] = {}
    for fighter in fight.standing:
        if isinstance(fighter.sheet, Gmc):
            for flaw in _flaws_of(fight, fighter, fighter.sheet):
                owners.setdefault(flaw, []).append(reader.character(fighter.id))
    points: dict[bool, list[Point]] = {True: [], False: []}
    for (bears, text), names in owners.items():
        title = f"{names[0]}’s Flaw." if len(names) == 1 else f"The Flaw of {as_one(names)}."
        points[bears].append(Point("heart-crack", title, text))
    return points[True], points[False]


def _flaws_of(fight: Fight, fighter: Fighter, sheet: Gmc) -> Iterator[tuple[bool, str]]:
    in_situation = bool(sheet.situational_flaw and fighter.visit.in_situation)
    if sheet.situational_flaw:
        state = "It is on now" if in_situation else "It is off now"
        yield True, f"{sheet.situational_flaw.rstrip('.')}: one set a round. {state}."
    if sheet.flaws:
        bears = not in_situation and declaring.pulls(fight, fighter).flawed
        yield bears, f"One set a round in {listed(map(str, sheet.flaws))}."
