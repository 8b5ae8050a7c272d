"""Outcomes and pools in words, with every number explained."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.text import Truncator

from campaigns.history.viewpoint import UNSEEN, Viewpoint
from encounters.moments import Reason
from encounters.sixten import outcome_wording
from encounters.sixten.phrases import CONTESTS, FALLS, RESULTS, USES
from rules.sixten.consequences import ConsequenceChoice, ConsequenceKind
from rules.sixten.dice import Set
from rules.sixten.fight import weapons
from rules.sixten.fight.approaches import APPROACHES
from rules.sixten.fight.collisions import FLAT_PRICE
from rules.sixten.fight.maneuvers import resisting
from rules.sixten.fight.outcomes import (
    ActOutcome,
    ActResult,
    Beat,
    Blow,
)
from rules.sixten.fight.uses import CLOSE, Intent, Use
from rules.sixten.house.options import CollisionPrice, Options
from rules.sixten.pools import ItemisedPool, Pulls
from rules.sixten.skills import HouseCategory
from rules.sixten.thresholds import Threshold
from rules.wording import counted, feet, set_apart

Namer = Callable[[int | None], str]

LONGEST_NUMBER = 4  # digits, of the number that a shortened name keeps
_UNFELT = (ActResult.CANCELLED, ActResult.OUT_OF_REACH, ActResult.NO_EFFECT)


@dataclass(frozen=True)
class NarratedOutcome:
    who: str
    what: str
    why: str
    fall: str = ""

    def __str__(self) -> str:
        why = f" ({self.why})" if self.why else ""
        return f"{self.who} {self.what}{why}"


def seen(beats: Sequence[Beat], sees: Callable[[int | None], bool]) -> tuple[Beat, ...]:
    """Of what the hidden do, only that which touches someone in view.

    It is a beat of its own, so that it is not told under the dice of those in view.
    """

    def shows(outcome: ActOutcome) -> bool:
        act = outcome.act
        felt = act.target and sees(act.target) and outcome.result not in _UNFELT
        return bool(sees(act.owner) or felt)

    return tuple(
        beat.but(outcomes=tuple(outcomes))
        for beat in beats
        for _, outcomes in groupby(filter(shows, beat.outcomes), lambda each: sees(each.act.owner))
    )


def shows_dice(beat: Beat, sees: Callable[[int | None], bool]) -> bool:
    return any(sees(outcome.act.owner) for outcome in beat.outcomes)


def moment(dice: Set) -> str:
    return "At the end" if dice == CLOSE else str(dice)


def span(beats: Sequence[Beat]) -> str:
    if not beats:
        return ""
    first = beats[0].set
    last = beats[-1].set
    if first != last:
        return f", beats {_beat_name(first)} to {_beat_name(last)}"
    return ", the end" if first == CLOSE else f", beat {first}"


def _beat_name(dice: Set) -> str:
    return "the end" if dice == CLOSE else str(dice)


def pulled_entries(entries: Sequence[Set | None]) -> str:
    """An F stands for a failure."""
    return ", ".join(str(entry or "F") for entry in entries) or "nothing"


def plan(intent: Intent, name: Namer) -> str:
    if intent.task:
        return f"uses {APPROACHES[intent.task].name}"
    phrase, _ = USES[intent.use]
    return phrase.format(target=_object(name(intent.target)), text=_text(intent))


def _text(intent: Intent) -> str:
    if intent.field:
        tries = f"tries {intent.field.label}"
        return f"{tries}: {intent.text}" if intent.text else tries
    return f"tries: {intent.text}" if intent.text else "does something else"


def collision_price(options: Options, threshold: Threshold) -> str:
    price = {
        CollisionPrice.THREE: f"{FLAT_PRICE} {threshold.short}",
        CollisionPrice.FACE: f"its number in {threshold.short}",
        CollisionPrice.HALF: f"half of the {threshold.short} left",
        CollisionPrice.ASK: "what the GM says",
    }[options.collision_price]
    return f"{price} and the roll’s other sets" if options.collision_loses_sets else price


def _object(name: str) -> str:
    return name.lower() if name == UNSEEN else name


def consequence_text(what: ConsequenceChoice, story: str, winner: str) -> str:
    if what.toll is ConsequenceKind.OTHER and story:
        return story
    said = what.worded(winner)
    return f"{said} ({story})" if story else said


@dataclass(frozen=True)
class Narrator:
    """Words outcomes for one reader. `pcs` are those whose numbers anyone may know."""

    reader: Viewpoint
    pcs: Collection[int]
    longest_name: int | None = None

    def name(self, fighter: int | None) -> str:
        name = self.reader.character(fighter)
        if not self.longest_name or len(name) <= self.longest_name:
            return name
        stem, _, last = name.rpartition(" ")
        if not (stem and last.isdecimal() and len(last) <= LONGEST_NUMBER):
            return set_apart(Truncator(name).chars(self.longest_name))
        return f"{set_apart(Truncator(stem).chars(self.longest_name - len(last) - 1))} {last}"

    def object(self, fighter: int | None) -> str:
        """The name, inside a sentence."""
        return _object(self.name(fighter))

    def tell(self, outcome: ActOutcome) -> NarratedOutcome:
        what, why = self.said(outcome)
        why += self.asides(outcome)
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
        earns = "earns a consequence" if outcome.earns and self.reader.sees(subject) else ""
        remarks = " · ".join(filter(None, [*why, fall, earns]))
        return NarratedOutcome(self.name(outcome.act.owner), what, remarks, fall)

    def asides(self, outcome: ActOutcome) -> list[str]:
        remarks = self._contests(outcome)
        if outcome.weapon and outcome.act.use is Use.THROW and self.reader.sees(outcome.act.owner):
            remarks.append("it was the weapon in hand")
        return remarks

    def blow_reasons(self, outcome: ActOutcome, blow: Blow) -> list[Reason]:
        act = outcome.act
        if not self.reader.sees(act.owner):
            return list(outcome_wording.reductions(act.use, blow))
        disguised = bool(self.reader.mask(act.owner))
        return list(outcome_wording.blow_parts(act.use, blow, disguised))

    def said(self, outcome: ActOutcome) -> tuple[str, list[str]]:
        """What its owner does, and remarks on that, some of which may be empty."""
        act = outcome.act
        target = self.object(act.target)
        if not self.reader.sees(act.target) and outcome.result not in _UNFELT:
            return plan(act, self.name), []  # how it went would tell of the hidden one's sets
        if outcome.blow:
            why = [str(reason) for reason in self.blow_reasons(outcome, outcome.blow)]
            return outcome_wording.blow_told(outcome, outcome.blow, target, why)
        if outcome.mishap:
            return outcome_wording.collision_told(outcome, outcome.mishap)
        if outcome.leg:
            return outcome_wording.leg_told(outcome.leg)
        if outcome.result is ActResult.HIT_HELPLESS:
            if outcome.earns is Threshold.HP:
                return f"strikes the helpless {target}", []
            return f"presses {target} further", []
        if outcome.task:
            phrase, _ = USES[act.use]
            done = f"uses {outcome.task}" if act.use is Use.TASK else phrase
            for_whom = f" for {target}" if act.target not in (None, act.owner) else ""
            summed = f"{outcome.summed} sets in all" if outcome.summed else ""
            return done + for_whom, [summed, *outcome.lines]
        if act.use is Use.TASK and outcome.result is ActResult.NO_EFFECT:
            return "has nothing to show for this set", []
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
            "healed": outcome_wording.healed(outcome),
            "feet": feet(act.set.d6),
            "yards": counted(act.set.d6, "yard"),
            "rounds": counted(act.set.d10, "more round"),
            "stat": f"{stat.label} or {stat.trait}",
            "weapon": self._weapon(outcome),
            "shed": outcome_wording.shed(outcome),
            "gained": f"+{outcome_wording.length(outcome.inches)} this round"
            if outcome.inches
            else "",
            "deed": "jump" if act.use is Use.JUMP else "throw",
        }
        what, remark = RESULTS.get(outcome.result) or USES[act.use]
        if outcome.result is ActResult.TOO_WEAK and not self.reader.sees(act.owner):
            remark = ""  # it names the d6
        if outcome.sneaks or any(self.reader.sees(each.foe) for each in outcome.contests):
            remark = ""  # the contest says what comes of it
            what = what if outcome.sneaks or act.text else "keeps watch"
        went_off = outcome.result is ActResult.DONE
        text = act.field.text if went_off and isinstance(act.field, HouseCategory) else ""
        return what.format(**facts), [remark.format(**facts), text]

    def _contests(self, outcome: ActOutcome) -> list[str]:
        """It reads the same to the table whether or not someone hidden took part."""
        in_view = [each for each in outcome.contests if self.reader.sees(each.foe)]
        if outcome.sneaks and not in_view:
            return ["no foe in view spends this round on Observation, so none of them notices"]
        return [
            CONTESTS[outcome.sneaks, each.won].format(
                foe=self.name(each.foe), theirs=each.theirs or "no set"
            )
            for each in in_view
        ]

    def _weapon(self, outcome: ActOutcome) -> str:
        """A GMC's gear is named to the table only once a PC has it."""
        is_known = self.reader.is_gm or outcome.act.owner in self.pcs
        return weapons.label(outcome.weapon) if outcome.weapon and is_known else ""


def sources(pool: ItemisedPool | Pulls, with_secrets: bool = True) -> str:
    known = (each for each in pool.modifiers if with_secrets or not each.secret)
    modifiers = (f"{each.source} {each.dice.as_modifier}" for each in known)
    flaw = "Flaw" if isinstance(pool, Pulls) and pool.flawed else ""
    return "; ".join(filter(None, [pool.base.source, *modifiers, flaw, pool.banned]))
