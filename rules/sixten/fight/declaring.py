"""From declaring a target to showing everyone's sets."""

from collections.abc import Iterator, Mapping, Sequence

from rules.errors import RuleError
from rules.sixten import pools
from rules.sixten.dice import Pool, Set
from rules.sixten.fight.state import Act, Fight, Fighter, Intent
from rules.sixten.gifts import GIFTS, Gift
from rules.sixten.profiles import LENGTH
from rules.sixten.sheet import Carried, Gmc, Modifier, Pc
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold

TIER_DICE = {1: Pool(d6=1), 2: Pool(d10=1)}


def battle_pool(fight: Fight, fighter: Fighter, gift: Gift | None = None) -> pools.Itemised:
    assert isinstance(fighter.sheet, Pc)
    extra = list(_modifiers(fight, fighter))
    if gift:
        extra.append(Modifier(gift.label, Pool(d6=-1)))
    return pools.pool(fighter.sheet, Skill.BATTLE, extra, fighter.armed)


def battle_pulls(fight: Fight, fighter: Fighter) -> pools.Pulls:
    assert isinstance(fighter.sheet, Gmc)
    extra = _modifiers(fight, fighter)
    return pools.pulls(
        fighter.sheet, Skill.BATTLE, extra, fighter.armed, fighter.visit.in_situation
    )


def coming_entries(fight: Fight, fighter: Fighter) -> tuple[Set | None, ...]:
    """What a GMC will pull when the count starts."""
    assert fighter.profile
    return fighter.profile.pull(fighter.visit.place, battle_pulls(fight, fighter).total)


def _modifiers(fight: Fight, fighter: Fighter) -> Iterator[Modifier]:
    stance = fighter.stance
    if stance.target is not None:
        target = fight[stance.target]
        if fighter.spares(target):
            dice = TIER_DICE[fighter.feels(Skill.LOVE, target)]
            yield Modifier(f"Loves {target.name}", Pool(-dice.d6, -dice.d10))
        elif (tier := fighter.feels(Skill.HATE, target)) and not fighter.is_gmc:
            yield Modifier(f"Hates {target.name}", TIER_DICE[tier])
    if stance.steps:
        yield Modifier("Tactical Step", Pool(d6=stance.steps))
    if stance.grapples:
        yield Modifier("Grappled", Pool(d10=-stance.grapples))


def battle_gifts(fight: Fight, fighter: Fighter) -> dict[Gift, str]:
    """Her Gifts that are declared with a Battle roll, each with why not now, or ""."""
    assert isinstance(fighter.sheet, Pc)
    gifts = {gift: "" for gift in fighter.sheet.gifts if GIFTS[gift].skill is Skill.BATTLE}
    for gift in gifts:
        if not battle_pool(fight, fighter, gift).total.d6:
            gifts[gift] = "a d6 must remain"
        elif gift is Gift.BRACE_YOURSELF and fighter.visit.braced:
            gifts[gift] = "already used in this scene"
        elif gift is Gift.BRACE_YOURSELF and fighter.sheet.hp.now == fighter.sheet.hp.most:
            gifts[gift] = "no HP is missing"
    return gifts


def check_gift(fight: Fight, fighter: Fighter, gift: Gift) -> None:
    if reason := battle_gifts(fight, fighter).get(gift, "it is not one of their Battle Gifts"):
        raise RuleError(f"{fighter.name} cannot use {gift.label}: {reason}.")


def after_roll(fight: Fight, fighter: Fighter, gift: Gift | None) -> Fighter:
    """A roll settles her mood, uses up what she carried, and pays out her Gift."""
    assert isinstance(fighter.sheet, Pc)
    sheet, visit = fighter.sheet.but(carried=()), fighter.visit.but(rolled=True)
    if gift:
        check_gift(fight, fighter, gift)
    if gift is Gift.BRACE_YOURSELF:
        sheet, visit = sheet.plus(Threshold.HP, 1), visit.but(braced=True)
    elif gift is Gift.BIDE_YOUR_TIME:
        bonus = Modifier(f"{gift.label}, from the last roll", Pool(d6=1))
        sheet = sheet.but(carried=(Carried(Skill.BATTLE, bonus),))
    return fighter.but(sheet=sheet, visit=visit)


def show_sets(fight: Fight, intents: Mapping[int, Sequence[Intent]]) -> Fight:
    """The GMCs pull, and everyone's sets go on the count."""
    cast = []
    for fighter in fight.cast:
        visit = fighter.visit
        if fighter.is_gmc and not fighter.helpless:
            place = (visit.place + battle_pulls(fight, fighter).total) % LENGTH
            visit = visit.but(place=place, rolled=True)
        cast.append(fighter.but(visit=visit).with_stance(steps=0, grapples=0))
    listed = [(each.id, intent) for each in fight.standing for intent in intents.get(each.id, ())]
    # The sort is stable: inside a beat it leaves cast order, then each fighter's own order.
    listed.sort(key=lambda pair: pair[1].set.timing)
    acts = tuple(
        Act(intent.set, intent.use, intent.target, id=number, owner=owner)
        for number, (owner, intent) in enumerate(listed, 1)
    )
    return Fight(tuple(cast), acts)


def next_round(fight: Fight) -> Fight:
    """Dodge points lapse; cancels and the rest carry over."""
    if not fight.over:
        raise RuleError("This round still has sets to go off.")
    return Fight(tuple(fighter.with_stance(dodge=0) for fighter in fight.cast))
