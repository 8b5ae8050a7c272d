"""A fighter's card on the board."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.sixten.cards import Card, Gauge
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus
from rules.sides import Side
from rules.sixten.fight import movement, weapons
from rules.sixten.fight.outcomes import ThresholdChange
from rules.sixten.fight.state import Fight, Fighter, FighterState, Grip
from rules.sixten.thresholds import Threshold
from rules.wording import counted

PROGRESS = {
    SubmissionStatus.DECLARING: "Choosing",
    SubmissionStatus.ASSEMBLING: "Building sets",
    SubmissionStatus.READY: "Ready",
}
UNUSUAL_SIDES = {Side.PARTY: "Ally", Side.FOES: "With the foes"}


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
    progress = ""
    if choosing:
        progress = PROGRESS.get(SubmissionStatus(battle.hand(fighter.id).stage), "")
    return FighterCard(
        card=Card.of(battle.appearances[fighter.id].character, reader),
        side=fighter.side,
        out=not fighter.stands,
        vitals=_vitals(fight, fighter, reader),
        tags=tags,
        as_of=len(fight.beats) if tags else 0,
        progress=progress,
    )


def _under_attack(
    fight: Fight, fighter: Fighter, shifted: list[Threshold], for_gm: bool
) -> list[Threshold]:
    """What the encounter is about, what the fighter was hit in, and what is seen to be coming."""
    coming = [
        act.use.threshold
        for act in fight.pending
        if act.target == fighter.id and (for_gm or not fight[act.owner].is_gmc)
    ]
    shown = {*fight.at_stake(fighter), *coming, *shifted}
    if fighter.helpless:
        shown.add(Threshold.HP)
    return [threshold for threshold in Threshold if threshold in shown]


def _shifts(fight: Fight, fighter: Fighter) -> Iterator[tuple[int, ThresholdChange]]:
    for number, beat in enumerate(fight.beats, 1):
        for outcome in beat.outcomes:
            for shift in outcome.shifts:
                if shift.fighter == fighter.id:
                    yield number, shift


def _vitals(fight: Fight, fighter: Fighter, reader: Viewpoint) -> list[Vitals]:
    """Worked out backwards from how the fighter is now."""
    shifts = list(_shifts(fight, fighter))
    tracks = dict(fighter.sheet.thresholds)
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
    if fighter.stance.exit:
        yield fighter.stance.exit.label
    if not fighter.stands:
        return
    if fight.has_sides and fighter.side is not Side.usual(fighter.sheet):
        yield UNUSUAL_SIDES.get(fighter.side, fighter.side.label)
    if not fight.over:
        yield from _defence_tags(fighter.stance)
    yield from _stance_tags(fight, fighter)
    if fighter.stance.thrown and (for_gm or not fighter.is_gmc):
        yield f"{weapons.missiles(fighter)} to throw"
    yield from _travel_tags(fight, fighter, for_gm)


def _defence_tags(stance: FighterState) -> Iterator[str]:
    """These last only until the end of the round."""
    if stance.dodge:
        yield f"{stance.dodge} dodge"
    if stance.skep_guard:
        yield f"{stance.skep_guard} for Skep"
    if stance.eq_guard:
        yield f"{stance.eq_guard} for Eq"
    if stance.catches:
        yield f"Catches {stance.catches}"


def _stance_tags(fight: Fight, fighter: Fighter) -> Iterator[str]:
    stance = fighter.stance
    if stance.memories:
        yield f"Memories −{stance.memories}"
    if fighter.could_draw and Threshold.HP in fight.at_stake(fighter):
        yield "Disarmed" if stance.grip is Grip.DROPPED else "Sheathed"
    if stance.cancels:
        yield f"Loses {counted(stance.cancels, 'set')}"
    if stance.grapples:
        yield f"Grappled −{stance.grapples}d10"
    if stance.steps:
        yield f"Step +{stance.steps}d6"


def _travel_tags(fight: Fight, fighter: Fighter, for_gm: bool) -> Iterator[str]:
    travel = fighter.stance.travel
    if travel.mount:
        yield "Mounted"
    if travel.swimming:
        yield "In the water"
    if fighter.stance.effort.held_by:
        yield "Held up"
    if travel.perch:
        yield "Climbing" if travel.perch.is_wall else "Balancing"
    if movement.stamina_is_due(fighter):
        yield "Stamina due"
    counts = not travel.swimming or movement.can_swim(fighter)
    if travel.wind and counts and (for_gm or not fighter.is_gmc):
        yield f"Stamina in {travel.wind}"
    if feet := _behind(fight, fighter):
        direction = "ahead" if movement.is_quarry(fight, fighter) else "back"
        yield f"{_short(feet)} {direction}"


def _short(feet: int) -> str:
    whole, rest = divmod(feet, movement.YARD)
    return " ".join(f"{number} {unit}" for number, unit in ((whole, "yd"), (rest, "ft")) if number)


def _behind(fight: Fight, fighter: Fighter) -> int:
    """How far the fighter is from their own side's end of the gap."""
    if fight.chase is None:
        return 0
    flees = movement.is_quarry(fight, fighter)
    own = [
        movement.position(fight, each)
        for each in fight.standing
        if movement.is_quarry(fight, each) == flees and (each.id == fighter.id or not each.hidden)
    ]
    nearest_the_gap = min(own) if flees else max(own)
    return abs(movement.position(fight, fighter) - nearest_the_gap)
