"""One fighter's controls, for her player or the GM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from characters.sixten import rolling
from characters.sixten.rolling import Suggestion
from encounters.sixten import telling
from encounters.sixten.battle import Battle
from encounters.sixten.stored import Rolled, Stage
from rules.sixten import assembly
from rules.sixten.assembly import Assembly
from rules.sixten.fight import aiming, counting, declaring
from rules.sixten.fight.state import Fight, Fighter, Intent, Mishap, Use
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Health


@dataclass(frozen=True)
class Target:
    id: int
    name: str
    note: str
    is_foe: bool
    why_not: str = ""


@dataclass(frozen=True)
class Line:
    """A set with the controls for its use: `act` once it is on the count, else `place`."""

    intent: Intent
    act: int | None = None
    place: int | None = None
    fallen: str = ""  # whom it was meant for
    others: str = ""  # the sets that are left if this one is broken up


def panel(battle: Battle, fighter: Fighter, for_gm: bool) -> dict[str, Any]:
    fight, hand = battle.fight, battle.hand(fighter.id)
    shown: dict[str, Any] = {
        "id": fighter.id,
        "card": battle.card(fighter, for_gm),
        "target": fighter.stance.target,
        "targets": (targets := _targets(fight, fighter)),
        "has_others": any(not t.is_foe and t.id != fighter.stance.target for t in targets),
        "uses": aiming.uses_for(fighter),
    }
    if fighter.helpless:
        return shown | {"stage": "helpless"}
    if battle.counting:
        own = [act for act in fight.pending if act.owner == fighter.id]
        lines = [
            Line(act, act.id, fallen=fight[act.turned_from].name if act.turned_from else "")
            for act in own
        ]
        return shown | {"stage": "counting", "lines": lines, "acts": [act.id for act in own]}
    if fighter.is_gmc:
        return shown | _pulling(battle, fighter)
    if hand.rolled is None:
        return shown | _declaring(battle, fighter)
    shown |= {"stage": hand.stage, "rolled": hand.rolled, "lines": _lines(battle, fighter)}
    shown["leftover"] = battle.assembled(fighter).leftover
    return shown | (_assembling(battle, fighter, hand.rolled) if hand.stage != Stage.READY else {})


def _targets(fight: Fight, fighter: Fighter) -> list[Target]:
    foes = {foe.id for foe in fight.foes(fighter)}
    targets = []
    for other in fight.cast:
        if other.id != fighter.id:
            notes = {
                "hated": fighter.feels(Skill.HATE, other),
                "loved": fighter.feels(Skill.LOVE, other),
                other.sheet.hp.health.label.lower(): other.sheet.hp.health is not Health.UNHURT,
            }
            note = ", ".join(word for word, applies in notes.items() if applies)
            why_not = aiming.why_not_target(fight, fighter, other)
            is_foe = other.id in foes and not other.helpless
            targets.append(Target(other.id, other.name, note, is_foe, why_not))
    return sorted(targets, key=lambda target: not target.is_foe)


def _pulling(battle: Battle, fighter: Fighter) -> dict[str, Any]:
    pulls = declaring.battle_pulls(battle.fight, fighter)
    return {
        "stage": "pulling",
        "entries": declaring.coming_entries(battle.fight, fighter),
        "why": telling.sources(pulls),
        "lines": _lines(battle, fighter),
    }


def _declaring(battle: Battle, fighter: Fighter) -> dict[str, Any]:
    fight, gift = battle.fight, battle.gift(fighter)
    pool = declaring.battle_pool(fight, fighter, gift)
    hateable = declaring.hateable(fight, fighter) if gift is Gift.RED_MIST else []
    return rolling.chances(pool.total) | {
        "stage": Stage.DECLARING,
        "stand_in": fighter.stance.stand_in,
        "stand_ins": [
            (skill, fighter.sheet.rating(skill), text)
            for skill, text in declaring.stand_ins(fight, fighter).items()
        ],
        "gift": gift,
        "gifts": list(declaring.battle_gifts(fight, fighter).items()),
        "hateable": [(each.id, each.name) for each in hateable],
        "hated": battle.hand(fighter.id).draft.hated,
        "pool": pool,
    }


def _lines(battle: Battle, fighter: Fighter) -> list[Line]:
    intents = battle.intents(fighter)
    sets = [intent.set for intent in intents]
    return [Line(each, place=n, others=rolling.without(sets, n)) for n, each in enumerate(intents)]


def _assembling(battle: Battle, fighter: Fighter, rolled: Rolled) -> dict[str, Any]:
    built = battle.assembled(fighter)
    return rolling.tray(rolled.roll, built) | {
        "suggestions": list(_suggestions(battle.fight, fighter, rolled, built)),
        "earned": battle.earned_gift(fighter),
    }


def _suggestions(
    fight: Fight, fighter: Fighter, rolled: Rolled, built: Assembly
) -> Iterator[Suggestion]:
    hardest = assembly.hardest(rolled.roll)
    offers = {hardest: "Hardest"} if hardest.sets else {}
    fastest = assembly.fastest(rolled.roll)
    if fastest.sets and fastest.sets[0].d10 < hardest.sets[0].d10:
        offers[fastest] = "Fastest"
    lesson = assembly.lesson(rolled.roll)
    skill = counting.lesson(fighter)
    if lesson and not hardest.collisions and skill:
        offers[lesson] = "Learn from it"
    price = f"{Mishap().amount} HP as a rule" + (f", then {skill.label} +1" if skill else "")
    for offer, name in offers.items():
        yield Suggestion(
            name, offer, _summary(fight, fighter, offer), offer.sets == built.sets, price
        )


def _summary(fight: Fight, fighter: Fighter, offer: Assembly) -> str:
    """What the sets would do by default, before the foe's armor and dodging."""
    intents = aiming.intents(fight, fighter, offer.sets)
    planned = [intents[place] for place in aiming.surviving(fighter, offer.sets)]
    armed = fighter.armed or any(intent.use is Use.DRAW for intent in planned)
    damage = sum(counting.force(i.set.d6, armed) for i in planned if i.use is Use.ATTACK)
    return f"Up to {damage} damage, first on {planned[0].set.d10}" if damage else ""


def outlook(battle: Battle, fighter: Fighter) -> dict[str, Any]:
    """For the GM's list before the count: whom she is going for, and with what."""
    if battle.counting or fighter.helpless:
        return {}
    target = battle.fight[fighter.stance.target].name if fighter.stance.target else ""
    if fighter.is_gmc:
        return {"target": target, "sets": declaring.coming_entries(battle.fight, fighter)}
    built = battle.assembled(fighter)
    return {"target": target, "sets": built.sets + built.leftover}
