"""From declaring a target to showing everyone's sets."""

from collections.abc import Iterator, Mapping, Sequence

from rules.errors import RuleError
from rules.sixten import gift_use, pools, slots
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import Subject
from rules.sixten.fight.state import Act, Fight, Fighter, Intent
from rules.sixten.gifts import Gift
from rules.sixten.pools import TIER_DICE
from rules.sixten.profiles import LENGTH
from rules.sixten.sheet import Gmc, Modifier, Pc, Slot
from rules.sixten.skills import Skill
from rules.wording import listed


def battle_pool(fight: Fight, fighter: Fighter, gift: Gift | None = None) -> pools.Itemised:
    assert isinstance(fighter.sheet, Pc)
    extra = [*_modifiers(fight, fighter), *gift_use.dice_of(gift)]
    return pools.pool(fighter.sheet, fighter.trial, extra, fighter.armed)


def battle_pulls(fight: Fight, fighter: Fighter) -> pools.Pulls:
    assert isinstance(fighter.sheet, Gmc)
    extra = _modifiers(fight, fighter)
    return pools.pulls(
        fighter.sheet, fighter.trial, extra, fighter.armed, fighter.visit.in_situation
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
            yield Modifier(f"Loves {target.name}", -dice)
        tier = fighter.feels(Skill.HATE, target)
        if tier and not fighter.is_gmc and stance.stand_in is not Skill.HATE:
            yield Modifier(f"Hates {target.name}", TIER_DICE[tier])
    if stance.steps:
        yield Modifier("Tactical Step", Pool(d6=stance.steps))
    if stance.grapples:
        yield Modifier("Grappled", Pool(d10=-stance.grapples))


def stand_ins(fight: Fight, fighter: Fighter) -> dict[Skill, str]:
    """Love or Hate in Battle's place, each with what must be true."""
    offers = {}
    if loved := listed((slot.text for slot in slots.filled(fighter.sheet, Skill.LOVE)), "or"):
        offers[Skill.LOVE] = f"To save the life of {loved}"
    if fighter.stance.target and fighter.feels(Skill.HATE, target := fight[fighter.stance.target]):
        offers[Skill.HATE] = f"To harm {target.name}"
    return offers


def battle_gifts(fight: Fight, fighter: Fighter) -> dict[Gift, str]:
    """Her Gifts that are declared with this roll, each with why not now, or ""."""
    assert isinstance(fighter.sheet, Pc)
    pool = battle_pool(fight, fighter).total
    gifts = gift_use.before(fighter.sheet, fighter.trial, pool, in_a_fight=True)
    if gifts.get(Gift.RED_MIST) == "" and not hateable(fight, fighter):
        gifts[Gift.RED_MIST] = "there is nobody else here to hate"
    return gifts


def hateable(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom Red Mist could put in a Hate slot, foes first."""
    others = [f for f in fight.cast if f.id != fighter.id and not fighter.feels(Skill.HATE, f)]
    return sorted(others, key=lambda other: other.is_gmc == fighter.is_gmc)


def after_roll(
    fight: Fight, fighter: Fighter, gift: Gift | None, hated: int | None = None
) -> Fighter:
    gift_use.check(battle_gifts(fight, fighter), gift)
    subject = gift_use.on_rolling(Subject(fighter.sheet, fighter.visit), fighter.trial, gift)
    sheet = subject.pc
    if gift is Gift.RED_MIST:
        others = hateable(fight, fighter)
        other = next((each for each in others if each.id == hated), others[0])
        sheet = slots.fill(sheet, Skill.HATE, Slot(other.name, other.id, known=True))
    return fighter.but(sheet=sheet, visit=subject.visit)


def earned_gift(fighter: Fighter, sets: Sequence[Set]) -> Gift | None:
    """One that her sets set off, and that costs nothing. In Battle that is Passion."""
    assert isinstance(fighter.sheet, Pc)
    gifts = gift_use.after(fighter.sheet, fighter.trial, sets, ())
    return next((gift for gift, why_not in gifts.items() if not why_not), None)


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
    return Fight(tuple(fighter.with_stance(dodge=0, stand_in=None) for fighter in fight.cast))
