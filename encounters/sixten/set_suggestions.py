"""The ways of pairing a fighter's dice that the tray offers."""

from characters.sixten.dice_display import Suggestion
from encounters.sixten import narration
from rules.sixten import assembly
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Roll
from rules.sixten.fight import blows, collisions, declaring, planning, rounds
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Use
from rules.sixten.gift_use import PERFECT
from rules.sixten.house.options import CollisionPrice
from rules.sixten.sheet import force


def suggestions(fight: Fight, fighter: Fighter, roll: Roll, built: Assembly) -> list[Suggestion]:
    """`built` is how the dice are paired now."""
    price = _collision_price(fight, fighter)
    return [
        Suggestion(
            name=name,
            built=offer,
            summary=_summary(fight, fighter, offer),
            chosen=offer.sets == built.sets,
            price=price,
        )
        for offer, name in _offers(fight, fighter, roll).items()
        if offer.sets
    ]


def _offers(fight: Fight, fighter: Fighter, roll: Roll) -> dict[Assembly, str]:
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
    if lesson and not best.collisions and collisions.lesson(fighter, fight.options):
        offers[lesson] = "Learn from it"
    return offers


def _collision_price(fight: Fight, fighter: Fighter) -> str:
    options = fight.options
    if collisions.is_a_fall(fight, fighter):
        options = options.but(collision_price=CollisionPrice.FACE)
    cost = narration.collision_price(options, collisions.fought_over(fight, fighter))
    if options.collision_price is not CollisionPrice.ASK:
        cost = f"{cost} as a rule"
    skill = collisions.lesson(fighter, options)
    return f"{cost}, then {skill.label} +1" if skill else cost


def _summary(fight: Fight, fighter: Fighter, offer: Assembly) -> str:
    """What the sets would do by default, before the foe's armor and dodging."""
    sets = offer.sets
    if rounds.forfeited(fight, sets + offer.leftover):
        return ""
    intents = planning.intents(fight, fighter, sets)
    planned = [intents[place] for place in planning.surviving(fighter, sets)]
    armed = fighter.armed or any(intent.use is Use.DRAW for intent in planned)
    damage = sum(
        force(each.set.d6, blows.is_uncapped(each.use, armed))
        for each in planned
        if each.use.threshold
    )
    return f"Up to {damage} damage, first on {planned[0].set.d10}" if damage else ""
