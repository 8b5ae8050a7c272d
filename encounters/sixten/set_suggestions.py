"""The ways of pairing a fighter's dice that the tray offers."""

from characters.sixten.dice_display import Suggestion
from rules.sixten import assembly
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import beat, blows, declaring, planning
from rules.sixten.fight.outcomes import CollisionRuling
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Use
from rules.sixten.gift_use import PERFECT
from rules.sixten.sheet import force


def suggestions(fight: Fight, fighter: Fighter, roll: Roll, built: Assembly) -> list[Suggestion]:
    """`built` is how the dice are paired now."""
    price = _collision_price(fight, fighter)
    return [
        Suggestion(
            name=name,
            built=offer,
            summary=_summary(fight, fighter, offer.sets),
            chosen=offer.sets == built.sets,
            price=price,
        )
        for offer, name in _offers(fighter, roll).items()
        if offer.sets
    ]


def _offers(fighter: Fighter, roll: Roll) -> dict[Assembly, str]:
    best = planning.best_sets(fighter, roll)
    offers = {best: "Hardest" if best == assembly.hardest(roll) else "Best for this"}
    fastest = assembly.fastest(roll)
    if fastest.sets and best.sets and fastest.sets[0].d10 < best.sets[0].d10:
        offers[fastest] = "Fastest"
    if PERFECT in assembly.possible(roll) and not declaring.earned_gifts(fighter, best.successes):
        gifts = declaring.earned_gifts(fighter, [PERFECT])
        if gifts:
            offers[assembly.including(roll, PERFECT)] = f"For {gifts[0].label}"
    lesson = assembly.lesson(roll)
    if lesson and not best.collisions and beat.lesson(fighter):
        offers[lesson] = "Learn from it"
    return offers


def _collision_price(fight: Fight, fighter: Fighter) -> str:
    cost = f"{CollisionRuling().amount} {beat.fought_over(fight, fighter).short} as a rule"
    skill = beat.lesson(fighter)
    return f"{cost}, then {skill.label} +1" if skill else cost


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
