"""Outcomes and pools in words, with every number explained."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.history.viewpoint import UNSEEN, Viewpoint
from rules.sixten.consequences import ConsequenceChoice, ConsequenceKind
from rules.sixten.dice import Set
from rules.sixten.fight.beat import resisting
from rules.sixten.fight.outcomes import ActOutcome, ActResult, Beat, Blow, CollisionCost, Gait, Leg
from rules.sixten.fight.uses import CLOSE, Intent, Use
from rules.sixten.pools import ItemisedPool, Pulls
from rules.sixten.sheet import BARE_HANDS
from rules.sixten.tasks.healing import healed
from rules.sixten.thresholds import Threshold
from rules.wording import counted, feet, set_apart, yards

Namer = Callable[[int | None], str]

# For each use: what is said of its owner as a plan, and what is added once it is done.
USES = {
    Use.ATTACK: ("attacks {target}", ""),
    Use.PUMMEL: ("pummels {target}", ""),
    Use.BLUDGEON: ("bludgeons {target}", ""),
    Use.SHOOT: ("shoots {target}", ""),
    Use.THROW: ("throws at {target}", ""),
    Use.HURL: ("throws at {target}", ""),
    Use.ARGUE: ("argues with {target}", ""),
    Use.PERSUADE: ("works on {target}", ""),
    Use.HISTRIONICS: ("works on {target}", ""),
    Use.DODGE: ("dodges", "{dodge_points}"),
    Use.DEFEND: ("defends", "{points} for {guards}"),
    Use.CATCH: ("is ready to catch", "the next thing thrown at them"),
    Use.DRAW: ("gets a weapon in hand", ""),
    Use.DISARM: ("disarms {target}", "the weapon drops"),
    Use.DISORIENT: ("disorients {target}", "their next set will fail"),
    Use.GRAPPLE: ("grapples {target}", ""),
    Use.MOVE: ("moves {target}", "by a yard"),
    Use.STEP: ("takes a Tactical Step", "+1d6 next round"),
    Use.HEAL: ("tends {target}", "{healed} HP, for 1 Eq"),
    Use.RUN: ("runs", "+{feet} this round"),
    Use.RIDE: ("spurs the mount", "+{yards} this round"),
    Use.SWIM: ("swims", "+1 yard this round"),
    Use.BREATHE: ("catches a breath", "the Stamina count starts again"),
    Use.HANDLE: ("sheds a burden", ""),
    Use.STAMINA: ("finds the Stamina", "for {rounds}"),
    Use.CLIMB: ("climbs", ""),
    Use.JUMP: ("jumps", ""),
    Use.BALANCE: ("balances", ""),
    Use.TASK: ("does as declared", ""),
    Use.OTHER: ("{text}", "{d6} of 6 for effect; the GM says what comes of it"),
    Use.PASS: ("lets it go", ""),
    Use.COLLIDE: ("collides", ""),
    Use.PACE: ("moves", ""),
}
RESULTS = {
    ActResult.CANCELLED: ("loses this set", "a cancel was pending"),
    ActResult.CAUGHT: ("throws, and {target} catches it", ""),
    ActResult.OUT_OF_REACH: ("cannot reach {target}", "too far away"),
    ActResult.TOOK_DODGE: ("grapples {target}", "their dodge points are gone"),
    ActResult.TOOK_SET: ("grapples {target}", "their next set will fail"),
    ActResult.TOOK_DIE: ("grapples {target}", "−1d10 next round"),
    ActResult.STOOD_GROUND: ("cannot move {target}", "it costs them all their dodge points"),
    ActResult.TOO_WEAK: ("fails to {use} {target}", "a {d6} is not above their {stat}"),
    ActResult.NO_EFFECT: ("tries {label} in vain", "there is nothing for it to change"),
}
GAITS = {
    Gait.MOVE: ("moves {far}", ""),
    Gait.SPRINT: ("sprints {far}", ""),
    Gait.RUN: ("runs {far}", ""),
    Gait.COLLAPSE: ("has to stop", "no Stamina: an hour without Athletics"),
    Gait.RIDE: ("rides {far}", "at an easy pace"),
    Gait.BOLT: ("bolts {far}", ""),
    Gait.THROWN: ("falls off the mount", "no set for the bolt"),
    Gait.SWIM: ("swims {far}", ""),
    Gait.FLOUNDER: ("stays afloat", ""),
    Gait.CHOKE: ("swallows water", "no Stamina, which is due again"),
    Gait.ADRIFT: ("cannot swim", "drowning starts in the third round"),
    Gait.DROWN: ("is drowning", ""),
}
VERBS = {Use.SHOOT: "shoots", Use.ARGUE: "shakes", Use.PERSUADE: "sways", Use.HISTRIONICS: "sways"}
FALLS = {Threshold.HP: "falls", Threshold.SKEP: "is won over", Threshold.EQ: "is overwhelmed"}


@dataclass(frozen=True)
class NarratedOutcome:
    who: str
    what: str
    why: str
    fall: str = ""

    def __str__(self) -> str:
        return f"{self.who} {self.what}" + (f" ({self.why})" if self.why else "")


def seen(beats: Sequence[Beat], sees: Callable[[int | None], bool]) -> tuple[Beat, ...]:
    """Of what the hidden do, only that which touches someone in view."""

    def shows(outcome: ActOutcome) -> bool:
        act = outcome.act
        felt = act.target and sees(act.target) and outcome.result not in _UNFELT
        return bool(sees(act.owner) or felt)

    kept = (beat.but(outcomes=tuple(filter(shows, beat.outcomes))) for beat in beats)
    return tuple(beat for beat in kept if beat.outcomes)


_UNFELT = (ActResult.CANCELLED, ActResult.OUT_OF_REACH, ActResult.NO_EFFECT)


def moment(dice: Set) -> str:
    return "At the end" if dice == CLOSE else str(dice)


def span(beats: Sequence[Beat]) -> str:
    if not beats:
        return ""
    first, last = ("the end" if b.set == CLOSE else str(b.set) for b in (beats[0], beats[-1]))
    if first == last:
        return f", {first}" if beats[0].set == CLOSE else f", beat {first}"
    return f", beats {first} to {last}"


def plan(intent: Intent, name: Namer) -> str:
    return USES[intent.use][0].format(target=_object(name(intent.target)), text=_text(intent))


def _text(intent: Intent) -> str:
    return f"tries: {intent.text}" if intent.text else "does something else"


def _object(name: str) -> str:
    return name.lower() if name == UNSEEN else name


def consequence_text(what: ConsequenceChoice, story: str, winner: str) -> str:
    if what.toll is ConsequenceKind.OTHER and story:
        return story
    said = (
        str(what).replace("the winner", winner)
        if what.toll is ConsequenceKind.ENTER_SLOT
        else str(what)
    )
    return f"{said} ({story})" if story else said


@dataclass(frozen=True)
class Narrator:
    """Words outcomes for one reader. `pcs` are those whose numbers anyone may know."""

    reader: Viewpoint
    pcs: Collection[int]
    longest_name: int | None = None

    def name(self, fighter: int | None) -> str:
        name = self.reader.character(fighter)
        is_long = self.longest_name and len(name) > self.longest_name
        return set_apart(Truncator(name).chars(self.longest_name or 0)) if is_long else name

    def tell(self, outcome: ActOutcome) -> NarratedOutcome:
        what, why = self._said(outcome)
        shifts = [each for each in outcome.shifts if self.reader.sees(each.fighter)]
        subject = outcome.act.target or outcome.act.owner
        for shift in shifts:
            if self.reader.sees_numbers or shift.fighter in self.pcs:
                whose = "" if shift.fighter == subject else f"{self.name(shift.fighter)} "
                why.append(f"{whose}{shift.before} → {shift.after} {shift.threshold.short}")
        fall = " · ".join(
            f"{self.name(each.fighter)} {FALLS[each.threshold]}"
            for each in shifts
            if not each.after
        )
        earns = "earns a consequence" if outcome.earns else ""
        remarks = " · ".join(filter(None, [*why, fall, earns]))
        return NarratedOutcome(self.name(outcome.act.owner), what, remarks, fall)

    def _said(self, outcome: ActOutcome) -> tuple[str, list[str]]:
        act, target = outcome.act, _object(self.name(outcome.act.target))
        if outcome.blow:
            disguised = bool(self.reader.mask(act.owner))
            return _blow(outcome, outcome.blow, target, disguised)
        if outcome.mishap:
            return _mishap(outcome)
        if outcome.leg:
            return _leg(outcome.leg)
        if outcome.result is ActResult.HIT_HELPLESS:
            struck = f"strikes the helpless {target}"
            return (struck if outcome.earns is Threshold.HP else f"presses {target} further"), []
        if outcome.task:
            done = f"uses {outcome.task}" if act.use is Use.TASK else USES[act.use][0]
            return done + (f" for {target}" if act.target else ""), list(outcome.lines)
        stat = resisting(act.use)
        facts = {
            "target": target,
            "use": act.use,
            "label": act.use.label,
            "text": _text(act),
            "d6": act.set.d6,
            "points": counted(act.set.d6, "point"),
            "dodge_points": counted(act.set.d6, "dodge point"),
            "guards": outcome.guards.short if outcome.guards else "",
            "healed": healed(act.set),
            "feet": feet(act.set.d6),
            "yards": counted(act.set.d6, "yard"),
            "rounds": counted(act.set.d10, "more round"),
            "stat": f"{stat.label} or {stat.trait}",
        }
        what, remark = RESULTS.get(outcome.result) or USES[act.use]
        return what.format(**facts), [remark.format(**facts)]


def _blow(outcome: ActOutcome, blow: Blow, target: str, disguised: bool) -> tuple[str, list[str]]:
    use, threshold = outcome.act.use, outcome.act.use.threshold
    why = list(_parts(use, blow, disguised))
    if threshold and threshold is not Threshold.HP:
        swayed = f"{VERBS[use]} {target} for {blow.damage} {threshold.short}"
        return (swayed if blow.damage else f"gets nowhere with {target}"), why
    if any(shift.threshold is not Threshold.HP for shift in outcome.shifts):
        why.append("a loved one’s blow")
    if blow.damage:
        return f"{VERBS.get(use, 'hits')} {target} for {blow.damage}", why
    return (f"is dodged by {target}" if blow.warded else f"hits only the armor of {target}"), why


def _parts(use: Use, blow: Blow, disguised: bool) -> Iterator[str]:
    """Hate would give a disguised attacker away, so its bonus is then shown without a reason."""
    yield f"{blow.d6} on the d6"
    if blow.capped:
        yield f"{BARE_HANDS} at most {'with that' if use is Use.HURL else 'unarmed'}"
    for number, text in (
        (blow.hate, "+{}" if disguised else "+{} for Hate"),
        (blow.cruel_eye, "+{} for Cruel Eye"),
        (blow.love, "+{} for Love"),
        (blow.armor, "−{} armor"),
        (blow.memories, "−{} for memories"),
        (blow.warded, "−{} dodged" if use.threshold is Threshold.HP else "−{} defended"),
        (blow.histrionics, "+{} for Histrionics"),
    ):
        if number:
            yield text.format(number)


def _mishap(outcome: ActOutcome) -> tuple[str, list[str]]:
    mishap, learned = outcome.mishap, outcome.learned
    assert mishap
    what = {
        CollisionCost.DAMAGE: f"collides, and loses {mishap.amount} {mishap.threshold.short}",
        CollisionCost.DROP_WEAPON: "collides, and drops the weapon",
        CollisionCost.LOSE_SET: "collides, and will lose the next set",
        CollisionCost.NARRATE: "collides",
    }[mishap.price]
    return what, [mishap.story, f"{learned.label} +1 next scene" if learned else ""]


def _leg(leg: Leg) -> tuple[str, list[str]]:
    what, remark = GAITS[leg.gait]
    return what.format(far=yards(leg.feet)), [remark, f"−{leg.damage} HP" if leg.damage else ""]


def sources(pool: ItemisedPool | Pulls) -> str:
    modifiers = (f"{each.source} {each.dice.as_modifier}" for each in pool.modifiers)
    flaw = "Flaw" if isinstance(pool, Pulls) and pool.flawed else ""
    return "; ".join(filter(None, [pool.base.source, *modifiers, flaw, pool.banned]))
