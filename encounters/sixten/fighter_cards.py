"""A fighter's card on the board."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.sixten.cards import Card, Gauge
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus
from rules.sides import Side
from rules.sixten.fight import movement
from rules.sixten.fight.outcomes import ThresholdChange
from rules.sixten.fight.state import Fight, Fighter, Grip
from rules.sixten.thresholds import Threshold
from rules.wording import counted

PROGRESS = {
    SubmissionStatus.DECLARING: "Choosing",
    SubmissionStatus.ASSEMBLING: "Building sets",
    SubmissionStatus.READY: "Ready",
}


@dataclass(frozen=True)
class Span:
    """In beats of the round."""

    start: int
    end: int | None  # None while it still holds


@dataclass(frozen=True)
class Vitals(Span):
    gauges: list[Gauge]
    down: bool

    @property
    def named(self) -> bool:
        """A lone bar is Hit Points, and needs no name."""
        return [gauge.threshold for gauge in self.gauges] != [Threshold.HP]


@dataclass(frozen=True)
class FighterCard:
    card: Card
    side: Side
    out: bool
    vitals: list[Vitals]
    tags: list[str]
    as_of: int  # the beat from which the tags hold
    progress: str


def fighter_card(
    battle: RoundStore, fight: Fight, fighter: Fighter, reader: Viewpoint
) -> FighterCard:
    choosing = not fighter.is_gmc and any(each.id == fighter.id for each in battle.uncounted)
    tags = list(_tags(fight, fighter, reader.is_gm))
    return FighterCard(
        Card.of(battle.appearances[fighter.id].character, reader),
        fighter.side,
        not fighter.stands,
        _vitals(fight, fighter, reader),
        tags,
        len(fight.beats) if tags else 0,
        PROGRESS.get(SubmissionStatus(battle.hand(fighter.id).stage), "") if choosing else "",
    )


def _under_attack(
    fight: Fight, fighter: Fighter, shifted: list[Threshold], for_gm: bool
) -> list[Threshold]:
    """What the encounter is about, what she has been hit in, and what is seen to be coming."""
    coming = [
        act.use.threshold
        for act in fight.pending
        if act.target == fighter.id and (for_gm or not fight[act.owner].is_gmc)
    ]
    fallen = [Threshold.HP] * fighter.helpless
    shown = {*fight.at_stake(fighter), *coming, *shifted, *fallen}
    return [threshold for threshold in Threshold if threshold in shown]


def _shifts(fight: Fight, fighter: Fighter) -> Iterator[tuple[int, ThresholdChange]]:
    for number, beat in enumerate(fight.beats, 1):
        for outcome in beat.outcomes:
            for shift in outcome.shifts:
                if shift.fighter == fighter.id:
                    yield number, shift


def _vitals(fight: Fight, fighter: Fighter, reader: Viewpoint) -> list[Vitals]:
    """Worked out backwards from how she is now."""
    shifts, tracks = list(_shifts(fight, fighter)), dict(fighter.sheet.thresholds)
    shown = _under_attack(fight, fighter, [shift.threshold for _, shift in shifts], reader.is_gm)

    def spanning(start: int, end: int | None) -> Vitals:
        gauges = [Gauge.of(each, tracks[each], reader, fighter.is_gmc) for each in shown]
        out = end is None and not fighter.stands
        return Vitals(start, end, gauges, out or not tracks[Threshold.HP].now)

    spans: list[Vitals] = []
    for number, shift in reversed(shifts):
        if not spans or spans[-1].start != number:
            spans.append(spanning(number, spans[-1].start if spans else None))
        track = tracks[shift.threshold]
        tracks[shift.threshold] = track.plus(shift.before - track.now)
    return [spanning(0, spans[-1].start if spans else None), *reversed(spans)]


def _tags(fight: Fight, fighter: Fighter, for_gm: bool) -> Iterator[str]:
    stance, travel, live = fighter.stance, fighter.stance.travel, not fight.over
    if stance.exit:
        yield stance.exit.label
    if not fighter.stands:
        return
    if fight.has_sides and fighter.side is not Side.usual(fighter.sheet):
        yield {Side.PARTY: "Ally", Side.FOES: "With the foes"}.get(fighter.side, fighter.side.label)
    behind = _behind(fight, fighter)
    tags = {
        f"{stance.dodge} dodge": stance.dodge and live,
        f"{stance.skep_guard} for Skep": stance.skep_guard and live,
        f"{stance.eq_guard} for Eq": stance.eq_guard and live,
        f"Catches {stance.catches}": stance.catches and live,
        f"Memories −{stance.memories}": stance.memories,
        "Disarmed" if stance.grip is Grip.DROPPED else "Sheathed": fighter.could_draw
        and Threshold.HP in fight.at_stake(fighter),
        f"Loses {counted(stance.cancels, 'set')}": stance.cancels,
        f"Grappled −{stance.grapples}d10": stance.grapples,
        f"Step +{stance.steps}d6": stance.steps,
        "Mounted": travel.mount,
        "In the water": travel.swimming,
        "Stamina due": movement.stamina_is_due(fighter),
        f"Stamina in {travel.wind}": travel.wind and (for_gm or not fighter.is_gmc),
        f"{_short(behind)} {'ahead' if movement.is_quarry(fight, fighter) else 'back'}": behind,
    }
    yield from (tag for tag, applies in tags.items() if applies)


def _short(feet: int) -> str:
    whole, rest = divmod(feet, movement.YARD)
    return " ".join(f"{number} {unit}" for number, unit in ((whole, "yd"), (rest, "ft")) if number)


def _behind(fight: Fight, fighter: Fighter) -> int:
    """How far she is from her own end of the gap."""
    if fight.chase is None:
        return 0
    flees = movement.is_quarry(fight, fighter)
    own = [
        movement.position(fight, each)
        for each in fight.standing
        if movement.is_quarry(fight, each) == flees and (each.id == fighter.id or not each.hidden)
    ]
    return abs(movement.position(fight, fighter) - (min(own) if flees else max(own)))
