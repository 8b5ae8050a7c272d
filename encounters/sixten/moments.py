"""An outcome as a `Moment`, for one reader."""

from collections.abc import Mapping
from dataclasses import replace

from characters.sixten.cards import Gauge
from encounters.moments import NO_FACE, Face, HealthBar, Moment, MomentKind, Reason, ShownDie
from encounters.sixten import outcome_wording
from encounters.sixten.health_bars import health_bar
from encounters.sixten.narration import Narrator
from encounters.sixten.phrases import FELLS, VERBS
from rules.sixten.fight.movement import YARD
from rules.sixten.fight.outcomes import (
    ActOutcome,
    ActResult,
    Blow,
    CollisionCost,
    Leg,
    ThresholdChange,
)
from rules.sixten.fight.uses import CLOSE, GET_WEAPON, MANEUVERS, Use
from rules.sixten.gift_use import PERFECT
from rules.sixten.thresholds import Health, Threshold, Track

IN_VAIN = (
    ActResult.CANCELLED,
    ActResult.CAUGHT,
    ActResult.OUT_OF_REACH,
    ActResult.STOOD_GROUND,
    ActResult.TOO_WEAK,
    ActResult.NO_EFFECT,
    ActResult.NOTHING_TO_THROW,
    ActResult.NO_BOW,
    ActResult.CLUNG_ON,
)
TRAVELS = (Use.RUN, Use.RIDE, Use.SWIM, Use.CLIMB, Use.JUMP, Use.BALANCE, Use.STAMINA, Use.PACE)
THIRDS = {1: "⅓", 2: "⅔"}
MANEUVER_ICONS = {
    Use.DISARM: "sword",
    Use.DISORIENT: "refresh-cw",
    Use.GRAPPLE: "hand",
    Use.MOVE: "move",
    Use.STEP: "footprints",
}

Maximums = Mapping[int, Mapping[Threshold, int]]  # of each fighter's thresholds


def in_figures(feet: int) -> tuple[str, str]:
    """A length as one number of yards, so that any two can be compared, and its unit."""
    whole, rest = divmod(feet, YARD)
    figure = f"{whole or ''}{THIRDS[rest]}" if rest else str(whole)
    return figure, "yard" if 0 < feet <= YARD else "yards"


class MomentMaker:
    """`faces` holds only those whom the reader sees."""

    def __init__(self, narrator: Narrator, faces: Mapping[int, Face], maximums: Maximums) -> None:
        self.maximums = maximums
        self.narrator = narrator
        self.reader = narrator.reader
        self.faces = faces

    def moment(self, outcome: ActOutcome) -> Moment:
        act = outcome.act
        what, remarks = self.narrator.said(outcome)
        has_dice = self.reader.sees(act.owner) and act.set != CLOSE
        plain = Moment(
            kind=MomentKind.OTHER,
            headline=f"{self.narrator.name(act.owner)} {what}",
            icon="sparkles",
            actor=self._face(act.owner),
            target=self._face(act.target) if act.target not in (None, act.owner) else None,
            dice=(ShownDie("d6", act.set.d6), ShownDie("d10", act.set.d10)) if has_dice else (),
            reasons=_in_words([*remarks, *self.narrator.asides(outcome)]),
            perfect=has_dice and act.set == PERFECT and outcome.result not in IN_VAIN,
        )
        if not self.reader.sees(act.target):
            # How it went would tell of the hidden one.
            return replace(plain, icon="circle-help", perfect=False)
        return self._with_change(self._of_its_kind(plain, outcome), outcome)

    def _face(self, fighter: int | None) -> Face:
        return self.faces.get(fighter or 0, NO_FACE)

    def _of_its_kind(self, plain: Moment, outcome: ActOutcome) -> Moment:
        use = outcome.act.use
        if outcome.blow:
            return self._blow(plain, outcome, outcome.blow)
        if ruling := outcome.mishap:
            collision = replace(plain, kind=MomentKind.COLLISION, icon="zap", ribbon="Collision")
            if ruling.price is not CollisionCost.DAMAGE or ruling.amount is None:
                return collision
            unit = f"{ruling.threshold.short} lost"
            return replace(collision, figure=str(ruling.amount), unit=unit)
        if outcome.leg:
            return _travel(plain, outcome.leg)
        if outcome.result in IN_VAIN:
            return replace(plain, kind=MomentKind.MISS, icon="x", unit="no effect")
        if outcome.result is ActResult.HIT_HELPLESS:
            kind = MomentKind.HIT if outcome.earns is Threshold.HP else MomentKind.ARGUMENT
            return replace(plain, kind=kind, icon="swords" if kind is MomentKind.HIT else "quote")
        if use in (Use.DODGE, Use.DEFEND):
            unit = f"for {outcome.guards.short}" if outcome.guards else "dodge"
            return replace(plain, kind=MomentKind.GUARD, figure=f"+{outcome.act.set.d6}", unit=unit)
        if use in (*MANEUVERS, Use.STEP):
            icon = MANEUVER_ICONS[use]
            return replace(plain, kind=MomentKind.MANEUVER, icon=icon, unit=use.label)
        if use is Use.HEAL:
            gained = sum(s.after - s.before for s in outcome.shifts if s.threshold is Threshold.HP)
            return replace(plain, kind=MomentKind.HEAL, figure=f"+{gained}", unit="HP")
        if use in TRAVELS:
            return replace(plain, kind=MomentKind.TRAVEL, icon="footprints", unit=use.label)
        return replace(plain, icon="sword") if use in GET_WEAPON else plain

    def _blow(self, plain: Moment, outcome: ActOutcome, blow: Blow) -> Moment:
        act = outcome.act
        threshold = act.use.threshold or Threshold.HP
        in_words = threshold is not Threshold.HP
        shift = self._shift(outcome)
        if blow.damage and shift and not shift.after and shift.threshold is threshold:
            kind, phrase = MomentKind.FALL, FELLS[threshold]
        elif blow.damage:
            kind = MomentKind.ARGUMENT if in_words else MomentKind.HIT
            phrase = f"{{actor}} {VERBS.get(act.use, 'hits')} {{target}}"
        elif in_words:
            kind, phrase = MomentKind.BLOCKED, "{actor} gets nowhere with {target}"
        elif blow.warded:
            kind, phrase = MomentKind.DODGED, "{actor} misses {target}"
        else:
            kind, phrase = MomentKind.BLOCKED, "{actor} hits only armor"
        actor = self.narrator.name(act.owner)
        target = self.narrator.name(act.target)
        is_dodged = kind is MomentKind.DODGED
        reasons = self.narrator.blow_reasons(outcome, blow)
        asides = [outcome_wording.loved_blow(outcome), *self.narrator.asides(outcome)]
        return replace(
            plain,
            kind=kind,
            headline=f"{target} dodges {self.narrator.object(act.owner)}"
            if is_dodged
            else phrase.format(actor=actor, target=target),
            to_target=phrase.format(actor=actor, target="you"),
            figure="" if is_dodged else str(blow.damage),
            icon="wind",
            unit="dodged" if is_dodged else threshold.label if in_words else "damage",
            reasons=(*reasons, *_in_words(asides)),
        )

    def _shift(self, outcome: ActOutcome) -> ThresholdChange | None:
        """What it did to the one that it happened to, in the threshold that it was aimed at."""
        subject = outcome.act.target or outcome.act.owner
        shifts = [each for each in outcome.shifts if each.fighter == subject]
        aimed = [each for each in shifts if each.threshold is outcome.act.use.threshold]
        return next(iter(aimed or shifts), None) if self.reader.sees(subject) else None

    def _with_change(self, moment: Moment, outcome: ActOutcome) -> Moment:
        shift = self._shift(outcome)
        ribbon = moment.ribbon or ("A perfect 6/10" if moment.perfect else "")
        if shift and not shift.after:
            ribbon = Health.DOWN.word(shift.threshold)
        earns = _in_words(["earns a consequence"] if outcome.earns else [])
        return replace(
            moment,
            change=self._bar(shift) if shift else None,
            ribbon=ribbon,
            reasons=(*moment.reasons, *earns),
        )

    def _bar(self, shift: ThresholdChange) -> HealthBar:
        most = self.maximums[shift.fighter][shift.threshold]
        is_gmc = shift.fighter not in self.narrator.pcs
        after, before = (
            Gauge.of(shift.threshold, Track(min(now, most), most), self.reader, is_gmc)
            for now in (shift.after, shift.before)
        )
        return health_bar(after, before)


def _in_words(remarks: list[str]) -> tuple[Reason, ...]:
    return tuple(Reason("", remark) for remark in remarks if remark)


def _travel(plain: Moment, leg: Leg) -> Moment:
    figure, unit = in_figures(leg.feet) if leg.feet else ("", "")
    return replace(plain, kind=MomentKind.TRAVEL, icon="footprints", figure=figure, unit=unit)
