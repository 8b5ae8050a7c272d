"""Before the roll: the approach, Love and Hate, a Gift, and the pool that they come to."""

from collections.abc import Iterator, Mapping, Sequence

from rules.errors import RuleError
from rules.sixten import gift_use, pools, slots
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import EffectTarget, MarkUsed
from rules.sixten.fight import (
    allure,
    dressing,
    love_dice,
    movement,
    sharing,
    suitability,
    targeting,
)
from rules.sixten.fight.approaches import APPROACHES, Approach, is_flawed, is_for, known
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.pools import TIER_DICE
from rules.sixten.sheet import Gmc, Modifier, Pc
from rules.sixten.skills import HouseCategory, Skill
from rules.sixten.tasks.base import TargetKind, way_label
from rules.wording import listed

NO_ROLL = Modifier("No roll", Pool())
OTHER_ARGUMENT = {"argue": "persuade", "persuade": "argue"}


def approaches(
    fight: Fight, fighter: Fighter, house: Sequence[HouseCategory] = ()
) -> dict[str, str]:
    """Those that the fighter could declare at all, each with why not now, or "".

    A GMC has all of the campaign's own categories, which `house` gives.
    """
    found = {}
    for key, approach in open_to(fighter, house).items():
        if is_for(approach, fighter.sheet) and suitability.fits(fight, fighter, approach):
            by_feeling = any(slots.filled(fighter.sheet, skill) for skill in approach.stand_ins)
            if by_feeling or suitability.is_able(fighter, approach):
                found[key] = suitability.why_not(fight, fighter, approach)
    return found


def open_to(fighter: Fighter, house: Sequence[HouseCategory] = ()) -> dict[str, Approach]:
    return known(fighter.sheet, (fighter.stance.category, *house))


def declare_approach(
    fight: Fight, fighter: Fighter, key: str, house: Sequence[HouseCategory] = ()
) -> Fighter:
    if reason := approaches(fight, fighter, house).get(key, "it is not open to them now"):
        raise RuleError(f"{fighter.name} cannot do that: {reason}.")
    return fighter.with_approach(open_to(fighter, house)[key])


def as_if_declared(fight: Fight, fighter: Fighter, approach: Approach) -> Fighter:
    """With the target and the choices that the fighter would have after changing to it."""
    stance = fighter.stance
    changed = fighter.with_approach(approach)
    changed = changed.with_stance(stand_in=None, feeling=None, gift=None, declines_hate=False)
    if not keeps_target(fighter.approach, approach):
        aimless = changed.with_stance(target=None)
        changed = targeting.with_default_target(fight, aimless, targeting.aims_in(fight))
    return with_choices(
        fight, changed, stance.stand_in, stance.feeling, stance.gift, stance.declines_hate
    )


def keeps_target(before: Approach, after: Approach) -> bool:
    """A change between helping and harming drops the target."""
    helped = before.aim is TargetKind.HELP
    helps = after.aim is TargetKind.HELP
    return helps == helped and after.use is not Use.HOLD


def with_defaults(fight: Fight, chosen: Mapping[int, str] | None = None) -> Fight:
    """An approach and a target for all who have yet to roll. `chosen` holds approaches by id."""
    chosen = chosen or {}
    aims = targeting.aims_in(fight)
    changed = {}
    for fighter in fight.standing:
        if not fighter.stance.counted:
            key = chosen.get(fighter.id)
            approach = open_to(fighter)[key] if key else suitability.usual(fight, fighter)
            declared = fighter.with_approach(approach)
            declared = targeting.with_default_target(fight, declared, aims)
            changed[fighter.id] = declared if key else _with_a_voice(fight, declared)
            aims[fighter.id] = changed[fighter.id].stance.target
    return fight.with_fighters(changed)


def _with_a_voice(fight: Fight, fighter: Fighter) -> Fighter:
    """A PC who has no dice for one way of arguing starts on the other, if that has some."""
    other = OTHER_ARGUMENT.get(fighter.approach.key)
    if other is None or fighter.is_gmc or pool(fight, fighter).total.rollable:
        return fighter
    changed = fighter.with_approach(APPROACHES[other])
    is_open = not suitability.why_not(fight, changed, changed.approach)
    return changed if is_open and pool(fight, changed).total.rollable else fighter


def target_of(fight: Fight, fighter: Fighter) -> Fighter | None:
    return None if fighter.approach.aim is TargetKind.NONE else fight.get(fighter.stance.target)


def pool(fight: Fight, fighter: Fighter) -> pools.ItemisedPool:
    sheet = fighter.sheet
    trial = fighter.trial
    target = target_of(fight, fighter)
    assert isinstance(sheet, Pc)
    if trial is None:
        needs = listed(map(way_label, fighter.approach.ways), "or")
        return pools.ItemisedPool(NO_ROLL, banned=f"This needs {needs}" if needs else "")
    sheet = allure.as_rolled(sheet, fighter, target)
    extra = [*_modifiers(fighter, target), *gift_use.dice_of(fighter.stance.gift)]
    return pools.pool(sheet, trial, extra, fighter.armed, fight.options)


def pulls(fight: Fight, fighter: Fighter) -> pools.Pulls:
    assert isinstance(fighter.sheet, Gmc)
    trial = fighter.trial
    if trial is None:
        return pools.Pulls(NO_ROLL, (), flawed=False)
    target = target_of(fight, fighter)
    sheet = allure.as_rolled(fighter.sheet, fighter, target)
    extra = _modifiers(fighter, target)
    in_situation = fighter.visit.in_situation
    found = pools.pulls(sheet, trial, extra, fighter.armed, in_situation, fight.options)
    # A Flaw in either of two Skills counts, even in one that is banned.
    return found.but(flawed=True) if is_flawed(sheet, fighter.approach) else found


def coming_entries(fight: Fight, fighter: Fighter) -> tuple[Set | None, ...]:
    """What a GMC will pull when the count starts."""
    assert fighter.profile
    return fighter.profile.pull(fighter.visit.place, pulls(fight, fighter).total)


def _modifiers(fighter: Fighter, target: Fighter | None) -> Iterator[Modifier]:
    stance = fighter.stance
    if target:
        yield from _feelings(fighter, target)
    if stance.approach == "first_aid":
        yield from dressing.readied(fighter, target).modifiers
    if stance.feeling:
        source = {Skill.LOVE: "For someone loved", Skill.HATE: "Out of Hate"}[stance.feeling]
        yield Modifier(source, TIER_DICE[fighter.sheet.tier(stance.feeling)])
    trial = fighter.trial if stance.travel.swimming else None
    if trial and trial.skill is Skill.ATHLETICS and movement.swim_count(fighter) < 0:
        yield Modifier("Weighed down", Pool(d6=movement.swim_count(fighter)))
    if stance.steps:
        yield Modifier("Tactical Step", Pool(d6=stance.steps))
    if stance.grapples:
        yield Modifier("Grappled", Pool(d10=-stance.grapples))


def _feelings(fighter: Fighter, target: Fighter) -> Iterator[Modifier]:
    """What Love and Hate for the target do to the roll, whatever the player chooses."""
    approach = fighter.approach
    name = target.name
    if approach.aim is TargetKind.HURT and fighter.spares(target):
        yield fighter.feeling_for(Skill.LOVE, target, -TIER_DICE[fighter.feels(Skill.LOVE, target)])
    hate = fighter.feels(Skill.HATE, target)
    if not hate or fighter.is_gmc:
        return
    knows = targeting.knows_of_hate(fighter, target)
    if approach.aim is TargetKind.HURT:
        if fighter.stance.stand_in is not Skill.HATE and not fighter.stance.declines_hate:
            yield fighter.feeling_for(Skill.HATE, target, TIER_DICE[hate])
    elif approach.key == "persuade" and knows:
        yield Modifier(f"{name} knows of the Hate", -TIER_DICE[hate])
    elif approach.key == "resist" and not knows:
        yield Modifier(f"Secretly hates {name}", TIER_DICE[hate], secret=True)


def may_decline_hate(fight: Fight, fighter: Fighter) -> bool:
    """Whether the PC's attack has Hate dice, which bind its sets to the hated."""
    target = target_of(fight, fighter)
    attacks = fighter.approach.aim is TargetKind.HURT and fighter.stance.stand_in is not Skill.HATE
    return bool(attacks and target and not fighter.is_gmc and fighter.feels(Skill.HATE, target))


def _names_for(fight: Fight, fighter: Fighter, skill: Skill, stands_in: bool = False) -> str:
    """Those in the fighter's Love or Hate slots that this roll could be for, or against."""
    aim = fighter.approach.aim
    if skill is Skill.HATE and aim is TargetKind.HELP:
        return ""
    must_be_the_target = (
        aim is TargetKind.HELP if skill is Skill.LOVE else aim is not TargetKind.NONE
    )
    target = target_of(fight, fighter)
    if must_be_the_target:
        return target.name if target and fighter.feels(skill, target) else ""
    if skill is Skill.HATE:
        return listed((slot.text for slot in slots.filled(fighter.sheet, skill)), "or")
    if fighter.approach.use in love_dice.FOR_ONESELF:
        return ""
    loved = love_dice.protected(fight, fighter, target, stands_in)
    return listed((slot.text for slot in loved), "or")


def loved_if_at_stake(fight: Fight, fighter: Fighter) -> str:
    """Those for whom a PC has the Love die only on the GM's word."""
    told = fighter.with_stance(loved_at_stake=True)
    untold = fighter.with_stance(loved_at_stake=False)
    if Skill.LOVE in bonuses(fight, untold) or Skill.LOVE not in bonuses(fight, told):
        return ""
    return _names_for(fight, told, Skill.LOVE)


def stand_ins(fight: Fight, fighter: Fighter) -> dict[Skill, str]:
    """Love or Hate in the usual Skill's place, each with what must be true."""
    if fighter.is_gmc:
        return {}
    purposes = {Skill.LOVE: "To save the life of", Skill.HATE: "To harm"}
    found = {}
    for skill in fighter.approach.stand_ins:
        if names := _names_for(fight, fighter, skill, stands_in=True):
            found[skill] = f"{purposes[skill]} {names}"
    return found


def bonuses(fight: Fight, fighter: Fighter) -> dict[Skill, str]:
    """Love or Hate for its dice, where the story has to bear it out. An attack needs no asking."""
    trial = fighter.trial
    if trial is None or trial.skill in (Skill.LOVE, Skill.HATE):
        return {}
    purposes = {Skill.LOVE: "To help or protect"}
    hate_is_automatic = fighter.approach.aim is TargetKind.HURT or trial.skill is Skill.PERSUASION
    if not (hate_is_automatic or fighter.is_gmc):
        purposes[Skill.HATE] = "To harm or humiliate"
    found = {}
    for skill, purpose in purposes.items():
        if skill is trial.stand_in:
            continue
        gives_a_pull = TIER_DICE[fighter.sheet.tier(skill)].d10 and not fight.options.strict_pulls
        if fighter.is_gmc and not gives_a_pull:
            continue
        if names := _names_for(fight, fighter, skill):
            found[skill] = f"{purpose} {names}"
    return found


def gifts(fight: Fight, fighter: Fighter) -> dict[AnyGift, str]:
    """The fighter's Gifts that are declared with this roll, each with why not now, or ""."""
    if fighter.trial is None or not isinstance(fighter.sheet, Pc):
        return {}
    bare = pool(fight, fighter.with_stance(gift=None)).total
    has_target = target_of(fight, fighter) is not None
    found = gift_use.before(fighter.sheet, fighter.trial, bare, True, has_target)
    if found.get(Gift.RED_MIST) == "" and not hateable(fight, fighter):
        found[Gift.RED_MIST] = "there is nobody else here to hate"
    return found


def with_choices(
    fight: Fight,
    fighter: Fighter,
    stand_in: Skill | None,
    feeling: Skill | None,
    gift: AnyGift | None,
    declines_hate: bool = False,
) -> Fighter:
    """The fighter with those of these choices that still fit."""
    if stand_in and stand_in in stand_ins(fight, fighter):
        fighter = fighter.with_stance(stand_in=stand_in)
    if feeling and feeling in bonuses(fight, fighter):
        fighter = fighter.with_stance(feeling=feeling)
    if declines_hate and may_decline_hate(fight, fighter):
        fighter = fighter.with_stance(declines_hate=True)
    if gift:
        for offered, why_not in gifts(fight, fighter).items():
            if offered.value == gift.value and not why_not:
                fighter = fighter.with_stance(gift=offered)
    return fighter


def hateable(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom Red Mist could put in a Hate slot, foes first."""
    others = [
        each
        for each in fight.cast
        if each.id != fighter.id and fighter.sees(each) and not fighter.feels(Skill.HATE, each)
    ]
    return sorted(others, key=lambda other: other.side is fighter.side)


def after_roll(fight: Fight, fighter: Fighter, hated: int | None = None) -> Fighter:
    """A house Gift may roll dice and touch the target, so `gift_effects` applies that."""
    gift = fighter.stance.gift
    trial = fighter.trial
    assert trial
    if gift:
        gift_use.check(gifts(fight, fighter), gift)
    of_the_book = gift if isinstance(gift, Gift) else None
    subject = gift_use.on_rolling(EffectTarget(fighter.sheet, fighter.visit), trial, of_the_book)
    sheet = subject.pc
    if gift is Gift.RED_MIST:
        others = hateable(fight, fighter)
        other = next((each for each in others if each.id == hated), others[0])
        sheet = slots.fill(sheet, Skill.HATE, other.as_slot.but(known=True))
    return used_up(fighter.but(sheet=sheet, visit=subject.visit))


def used_up(fighter: Fighter) -> Fighter:
    task = fighter.approach.task
    if not (task and task.once_a_scene):
        return fighter
    return fighter.but(sheet=EffectTarget(fighter.sheet).after(MarkUsed(task.key)).sheet)


def earned_gifts(
    fighter: Fighter, sets: Sequence[Set], uses: Sequence[Use] = (), planned: Sequence[Intent] = ()
) -> list[AnyGift]:
    """The Gifts that these sets earn. One Gift a roll, so none beside one that is in use.

    A Gift for one category goes by the sets that are `planned` for that category.
    """
    sheet = fighter.sheet
    trial = fighter.trial
    if fighter.stance.gift or Use.HISTRIONICS in uses or not (trial and isinstance(sheet, Pc)):
        return []
    successes = [dice for dice in sets if not dice.collides]
    collisions = [dice for dice in sets if dice.collides]
    has_target = fighter.approach.aim is not TargetKind.NONE and fighter.stance.target is not None
    found = gift_use.after(sheet, trial.but(field=None), successes, collisions, has_target)
    for category, own in sharing.by_category(fighter, successes, planned).items():
        found |= gift_use.after(sheet, trial.but(field=category), own, collisions, has_target)
    return [gift for gift, why_not in found.items() if not why_not]
