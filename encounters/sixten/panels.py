"""One fighter's controls, for her player or the GM."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.history.viewpoint import Viewpoint
from characters.sixten import dice_display
from characters.sixten.dice_display import Suggestion
from encounters.sixten import narration
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus, SubmittedRoll
from rules.sixten import assembly
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Set
from rules.sixten.fight import beat, blows, declaring, movement, planning, targeting
from rules.sixten.fight.approaches import APPROACHES, Approach, Group
from rules.sixten.fight.outcomes import CollisionRuling
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gift_use import PERFECT
from rules.sixten.gifts import Gift
from rules.sixten.pools import TIER_DICE
from rules.sixten.sheet import force
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import TargetKind
from rules.sixten.thresholds import Health, Threshold
from rules.wording import yards


@dataclass(frozen=True)
class Target:
    id: int
    name: str
    note: str
    likely: bool  # a foe who stands or, for help, a friend
    why_not: str = ""


@dataclass(frozen=True)
class SetControls:
    """A set with the controls for its use: `act` once it is on the count, else `place`."""

    intent: Intent
    targets: list[Target]
    act: int | None = None
    place: int | None = None
    others: str = ""  # the sets that are left if this one is broken up


def panel(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> dict[str, Any]:
    fight, hand, approach = battle.fight, battle.hand(fighter.id), fighter.approach
    presence = {"id": fighter.id, "exit": fighter.stance.exit, "helpless": fighter.helpless}
    shown: dict[str, Any] = presence | {
        "presence": presence,
        "name": reader.character(fighter.id),
        "approach": approach,
        "stamina_is_due": movement.stamina_is_due(fighter),
    }
    if not fighter.stands:
        return shown | {"stage": "out"}
    if fighter.stance.counted or fight.over:
        own = [a for a in fight.pending if a.owner == fighter.id and a.use is not Use.PACE]
        lines = [SetControls(act, _set_targets(fight, fighter, act, reader), act.id) for act in own]
        if lines:
            where = {"acts": [act.id for act in own], "columns": [act.set.d10 for act in own]}
            controls = {"id": fighter.id, "lines": lines, "uses": _uses(fighter)}
            shown |= controls | {"on_count": controls | where}
        return shown | {"stage": "counting"}
    shown["uses"] = _uses(fighter)
    shown["late_after"] = fight.beats[-1].set if fight.beats else None
    if fighter.is_gmc:
        return shown | _choosing(fight, fighter, reader) | _pulling(battle, fighter, reader)
    if hand.rolled is None:
        return shown | _choosing(fight, fighter, reader) | _declaring(battle, fighter)
    shown |= {"stage": hand.stage, "rolled": hand.rolled, "lines": _lines(battle, fighter, reader)}
    retracted = battle.earned_gift(fighter) is Gift.BACK_TO_INITIAL_PREMISES
    if hand.stage != SubmissionStatus.READY:
        shown |= _assembling(battle, fighter, hand.rolled)
    return shown | {"leftover": () if retracted else battle.assembled(fighter).leftover}


def _uses(fighter: Fighter) -> list[tuple[Use, str]]:
    task = fighter.approach.name
    return [(use, task if use is Use.TASK else use.label) for use in planning.uses_for(fighter)]


def _set_targets(fight: Fight, fighter: Fighter, intent: Intent, reader: Viewpoint) -> list[Target]:
    return targets(fight, fighter, intent.use, reader) if intent.target else []


def targets(fight: Fight, fighter: Fighter, use: Use, reader: Viewpoint) -> list[Target]:
    helps = planning.aim_of(fighter, use) is TargetKind.HELP
    threshold, foes = use.threshold or Threshold.HP, {foe.id for foe in fight.foes(fighter)}
    found = []
    for other in fight.cast:
        if fighter.sees(other) and (helps or other.id != fighter.id):
            health, far = (
                other.sheet.thresholds[threshold].health,
                movement.distance(fight, fighter, other),
            )
            notes = {
                "hated": fighter.feels(Skill.HATE, other),
                "loved": fighter.feels(Skill.LOVE, other),
                other.sheet.fate or health.word(threshold).lower(): health is not Health.UNHURT,
                "yielded": other.stance.exit,
                f"{yards(far)} off": far,
            }
            note = ", ".join(word for word, applies in notes.items() if applies)
            likely = other.id not in foes if helps else other.id in foes and other.stands
            why_not = targeting.why_not_target(fight, fighter, use, other)
            found.append(Target(other.id, reader.character(other.id), note, likely, why_not))
    return sorted(found, key=lambda target: not target.likely)


def _choosing(fight: Fight, fighter: Fighter, reader: Viewpoint) -> dict[str, Any]:
    approach, stance = fighter.approach, fighter.stance
    groups: dict[Group, list[tuple[Approach, str]]] = defaultdict(list)
    for key, why_not in declaring.approaches(fight, fighter).items():
        groups[APPROACHES[key].group].append((APPROACHES[key], why_not))
    use = Use.PERSUADE if approach.key == "resist" else approach.use
    aimed = [] if approach.aim is TargetKind.NONE else targets(fight, fighter, use, reader)
    aimed = [each for each in aimed if not fight[each.id].sheet.fate]
    return {
        "approaches": list(groups.items()),
        "target": stance.target,
        "target_label": "For" if approach.aim is TargetKind.HELP else "Target",
        "targets": [each for each in aimed if each.likely or each.id == stance.target],
        "other_targets": [each for each in aimed if not each.likely and each.id != stance.target],
        "feeling": stance.feeling,
        "bonuses": [
            (skill, TIER_DICE[fighter.sheet.tier(skill)].as_modifier, text)
            for skill, text in declaring.bonuses(fight, fighter).items()
        ],
        "pace": _pace(fighter) if fight.chase else "",
    }


def _pace(fighter: Fighter) -> str:
    """How far she will get with no set at all."""
    leg, _ = movement.leg(fighter)
    if not leg.feet:
        return ""
    more = ", and more with sets" if fighter.approach.use is Use.RUN else ""
    return f"{yards(leg.feet)} this round{more}"


def _pulling(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> dict[str, Any]:
    return {
        "stage": "pulling",
        "entries": declaring.coming_entries(battle.fight, fighter),
        "why": narration.sources(declaring.pulls(battle.fight, fighter)),
        "lines": _lines(battle, fighter, reader),
    }


def _declaring(battle: RoundStore, fighter: Fighter) -> dict[str, Any]:
    fight, gift = battle.fight, fighter.stance.gift
    pool = declaring.pool(fight, fighter)
    hateable = declaring.hateable(fight, fighter) if gift is Gift.RED_MIST else []
    return dice_display.chances(pool.total) | {
        "stage": SubmissionStatus.DECLARING,
        "stand_in": fighter.stance.stand_in,
        "stand_ins": [
            (skill, fighter.sheet.rating(skill), text)
            for skill, text in declaring.stand_ins(fight, fighter).items()
        ],
        "gift": gift,
        "gifts": list(declaring.gifts(fight, fighter).items()),
        "hateable": [(each.id, each.name) for each in hateable],
        "hated": battle.hand(fighter.id).draft.hated,
        "pool": pool,
    }


def _lines(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> list[SetControls]:
    intents = battle.intents(fighter)
    sets = [intent.set for intent in intents]
    return [
        SetControls(
            each,
            _set_targets(battle.fight, fighter, each, reader),
            place=place,
            others=dice_display.without(sets, place),
        )
        for place, each in enumerate(intents)
    ]


def _assembling(battle: RoundStore, fighter: Fighter, rolled: SubmittedRoll) -> dict[str, Any]:
    built, retraction = battle.assembled(fighter), Gift.BACK_TO_INITIAL_PREMISES
    earned = battle.earned_gift(fighter)
    return dice_display.tray(rolled.roll, built) | {
        "suggestions": list(_suggestions(battle.fight, fighter, rolled, built)),
        "one_set": fighter.one_set,
        "earned": None if earned is retraction else earned,
        "retraction": retraction if retraction in battle.gifts_earned(fighter) else None,
        "retracts": earned is retraction,
    }


def _suggestions(
    fight: Fight, fighter: Fighter, rolled: SubmittedRoll, built: Assembly
) -> Iterator[Suggestion]:
    roll = rolled.roll
    best = planning.best_sets(fighter, roll)
    offers = {best: "Hardest" if best == assembly.hardest(roll) else "Best for this"}
    fastest = assembly.fastest(roll)
    if fastest.sets and best.sets and fastest.sets[0].d10 < best.sets[0].d10:
        offers[fastest] = "Fastest"
    if PERFECT in assembly.possible(roll) and not declaring.earned_gifts(fighter, best.successes):
        for gift in declaring.earned_gifts(fighter, [PERFECT])[:1]:
            offers[assembly.including(roll, PERFECT)] = f"For {gift.label}"
    lesson, skill = assembly.lesson(roll), beat.lesson(fighter)
    if lesson and not best.collisions and skill:
        offers[lesson] = "Learn from it"
    cost = f"{CollisionRuling().amount} {beat.fought_over(fight, fighter).short} as a rule"
    price = cost + (f", then {skill.label} +1" if skill else "")
    for offer, name in offers.items():
        if offer.sets:
            summary = _summary(fight, fighter, offer.sets)
            yield Suggestion(name, offer, summary, offer.sets == built.sets, price)


def _summary(fight: Fight, fighter: Fighter, sets: tuple[Set, ...]) -> str:
    """What the sets would do by default, before the foe's armor and dodging."""
    intents = planning.intents(fight, fighter, sets)
    planned = [intents[place] for place in planning.surviving(fighter, sets)]
    armed = fighter.armed or any(intent.use is Use.DRAW for intent in planned)
    damage = sum(
        force(each.set.d6, blows.is_uncapped(each.use, armed))
        for each in planned
        if each.use.threshold
    )
    return f"Up to {damage} damage, first on {planned[0].set.d10}" if damage else ""


def plan_summary(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> dict[str, Any]:
    """For the GM's list, until her sets are on the count: what she is up to, and with what."""
    if fighter.stance.counted or battle.fight.over or not fighter.stands:
        return {}
    approach, target = fighter.approach, fighter.stance.target
    plan = approach.name
    if target and approach.aim is not TargetKind.NONE:
        whom = reader.character(target)
        plan = (
            f"Goes for {whom}" if approach.key == "battle" else f"{plan.partition(',')[0]} → {whom}"
        )
    if fighter.is_gmc:
        return {"plan": plan, "sets": declaring.coming_entries(battle.fight, fighter)}
    built = battle.assembled(fighter)
    return {"plan": plan, "sets": built.sets + built.leftover}
