"""Whom a fighter goes for."""

from collections import Counter
from collections.abc import Sequence

from rules.errors import RuleError
from rules.sixten.fight import love_dice, movement, weapons
from rules.sixten.fight.state import Exit, Fight, Fighter
from rules.sixten.fight.uses import Act, Intent, Use
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import TargetKind
from rules.sixten.thresholds import Threshold

Aims = dict[int, int | None]  # each standing fighter's target
# Defence is an argument's dodge, and Stamina has to be seen to when it is due.
WITH_HATE = (Use.DODGE, Use.DEFEND, Use.STAMINA, Use.BREATHE, Use.PASS)


def with_default_target(fight: Fight, fighter: Fighter, aims: Aims) -> Fighter:
    """The fighter keeps a foe who is not yet beaten."""
    foes = fight.foes(fighter)
    kept = next((each for each in foes if each.id == fighter.stance.target), None)
    if fighter.approach.aim is TargetKind.HELP:
        target = _one_to_help(fight, fighter, fighter.approach.use)
    elif kept and not fight.is_beaten(kept):
        return fighter
    else:
        target = _best_foe(fight, fighter, aims) or kept or next(iter(foes), None)
    return fighter.with_stance(target=target.id if target else None)


def aims_in(fight: Fight) -> Aims:
    return {each.id: each.stance.target for each in fight.standing}


def patient(fight: Fight, fighter: Fighter) -> Fighter:
    """Whoever on the fighter's side is worst off."""
    friends = (
        each
        for each in fight.cast
        if fight.team(each) == fight.team(fighter) and fighter.sees(each) and not each.sheet.fate
    )
    return min(friends, key=lambda each: each.sheet.hp.now / each.sheet.hp.most, default=fighter)


def _one_to_help(fight: Fight, fighter: Fighter, use: Use) -> Fighter | None:
    if use is not Use.HOLD:
        return patient(fight, fighter)
    return min(
        afloat_near(fight, fighter),
        key=lambda each: (
            fight.team(each) != fight.team(fighter),
            movement.can_swim(each) and not each.helpless,
            each.id != fighter.stance.target,
        ),
        default=None,
    )


def afloat_near(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The others in the water, whom the fighter might hold up."""
    return [
        each
        for each in fight.cast
        if each.stance.travel.swimming
        and each.id != fighter.id
        and fighter.sees(each)
        and not each.sheet.fate
    ]


def weapon_owners(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The others whose weapon is on the ground, and then those whose weapon yet may be."""
    owners = [
        each
        for each in fight.cast
        if each.id != fighter.id
        and weapons.could_lose_one(each)
        and can_name(fighter, Use.PICK_UP, each)
    ]
    declared = fighter.stance.target
    return sorted(owners, key=lambda each: (not weapons.unattended(each), each.id != declared))


def usual_target(fight: Fight, fighter: Fighter, use: Use) -> int | None:
    """The declared one, unless this use is of another kind than the approach."""
    approach = fighter.approach
    helps = approach.aim is TargetKind.HELP
    if (use is approach.use and approach.aim is not TargetKind.NONE) or (use.hostile and not helps):
        return fighter.stance.target
    if use.hostile:
        other = _best_foe(fight, fighter, aims_in(fight))
    elif use is Use.PICK_UP:
        other = next(iter(weapon_owners(fight, fighter)), None)
    elif helps and use is not Use.HOLD:
        return fighter.stance.target
    else:
        other = _one_to_help(fight, fighter, use)
    return other.id if other else None


def _best_foe(fight: Fight, fighter: Fighter, aims: Aims) -> Fighter | None:
    """A hated foe first and a loved one last; otherwise the nearest, with the fewest attackers."""
    attackers = Counter(aims.values())
    return min(
        (foe for foe in fight.foes(fighter) if foe.stands),
        key=lambda foe: (
            fight.is_beaten(foe),
            not fighter.feels(Skill.HATE, foe),
            fighter.spares(foe),
            movement.distance(fight, fighter, foe),
            attackers[foe.id],
            aims[foe.id] != fighter.id,
        ),
        default=None,
    )


def can_name(fighter: Fighter, use: Use | None, other: Fighter) -> bool:
    """Whoever the fighter sees, and the owner of a weapon that was left behind in flight."""
    if fighter.sees(other):
        return True
    in_the_open = other.present and (fighter.is_gmc or not other.hidden)
    return use is Use.PICK_UP and in_the_open and weapons.unattended(other) is not None


def seen_by(fight: Fight, fighter: Fighter, other: int | None, use: Use | None = None) -> Fighter:
    """Someone hidden is refused in the same words as someone who is not there."""
    if not can_name(fighter, use, fight[other]):
        raise RuleError("That character is not in this fight.")
    return fight[other]


def declare_target(fight: Fight, fighter: Fighter, target: int) -> Fighter:
    other = seen_by(fight, fighter, target)
    if other.id == fighter.id and fighter.approach.aim is not TargetKind.HELP:
        raise RuleError(f"{fighter.name} needs someone else as a target.")
    if other.sheet.fate:
        raise RuleError(f"{other.name} is {other.sheet.fate}.")
    if fighter.approach.use is Use.HOLD and other not in afloat_near(fight, fighter):
        raise RuleError(f"{fighter.name} can hold up only someone else who is in the water.")
    return fighter.with_stance(target=target, insists=not other.stands)


def declared(fight: Fight, fighter: Fighter) -> Fighter | None:
    """The target that set the fighter's pool, for as long as that target stands."""
    target = fight.get(fighter.stance.target)
    return target if target and target.stands and fighter.sees(target) else None


def knows_of_hate(fighter: Fighter, other: Fighter) -> bool:
    slot = fighter.slot_for(Skill.HATE, other)
    return bool(slot and slot.known) and not fighter.is_gmc


def why_not_target(fight: Fight, fighter: Fighter, use: Use, target: Fighter) -> str:
    """The declared target set the pool, and binds its sets for as long as that target stands."""
    if use is Use.PICK_UP:
        if target.id == fighter.id:
            return "Get Weapon picks up their own"
        return "" if weapons.could_lose_one(target) else "they have no weapon"
    if not use.hostile:
        return _why_not_help(fight, fighter, use, target)
    if target.id == fighter.id:
        return "nobody attacks themselves"
    if reason := love_dice.why_not_against(fight, fighter, target):
        return reason
    named = declared(fight, fighter)
    if named is None:
        return ""
    hurts = fighter.approach.aim is TargetKind.HURT
    if _has_hate_dice(fight, fighter) and not fighter.feels(Skill.HATE, target):
        return "Hate dice go only against the hated"
    if use.threshold is Threshold.EQ:
        unpaid = knows_of_hate(fighter, target) and not knows_of_hate(fighter, named)
        return "someone who knows of your Hate must be declared before the roll" if unpaid else ""
    if use is not Use.ARGUE and fighter.spares(target) and not (hurts and fighter.spares(named)):
        return "a loved one must be declared before the roll"
    return ""


def _why_not_help(fight: Fight, fighter: Fighter, use: Use, target: Fighter) -> str:
    if target.sheet.fate:
        return "they are past help"
    if use is Use.HOLD and target.id == fighter.id:
        return "it takes someone else"
    if use is Use.HOLD and not target.stance.travel.swimming:
        return "they are not in the water"
    if love_dice.are_taken(fighter) and not fighter.feels(Skill.LOVE, target):
        return "Love dice go only to the loved"
    return "Hate dice go only against the hated" if _has_hate_dice(fight, fighter) else ""


def _has_hate_dice(fight: Fight, fighter: Fighter) -> bool:
    named = None if fighter.is_gmc else declared(fight, fighter)
    if named is None:
        return False
    stance = fighter.stance
    if Skill.HATE in (stance.feeling, stance.stand_in):
        return True
    hates = fighter.feels(Skill.HATE, named) > 0 and not stance.declines_hate
    return hates and fighter.approach.aim is TargetKind.HURT


def hate_forbids(fight: Fight, fighter: Fighter, use: Use, purpose: str = "") -> bool:
    """Hate's bonus die goes only against the hated, on dodging, and on the deed that it was for.

    Hate that stands in for a Skill has no such die, and keeps all the uses of that Skill.
    """
    if use.hostile or use in WITH_HATE or fighter.stance.stand_in is Skill.HATE:
        return False
    if not _has_hate_dice(fight, fighter):
        return False
    trial = fighter.trial
    own_category = trial.field.value if trial and trial.field else ""
    return not (use is fighter.approach.use and purpose in ("", own_category))


def is_worth(fighter: Fighter, use: Use, target: Fighter) -> bool:
    """Whether a set can still do what it was meant to. At 0 Skep or Eq it earns consequences."""
    return target.stands and fighter.sees(target)


def is_spared(fight: Fight, act: Act) -> bool:
    """Someone who has yielded is struck only by a set that was aimed at them since."""
    target = fight.get(act.target)
    has_yielded = target is not None and target.stance.exit is Exit.YIELDED
    return has_yielded and act.use.hostile and not act.insists


def other_targets(fight: Fight, act: Act) -> list[Fighter]:
    owner = fight[act.owner]
    return [
        foe
        for foe in fight.foes(owner)
        if is_worth(owner, act.use, foe) and not why_not_target(fight, owner, act.use, foe)
    ]


def next_target(fight: Fight, act: Act) -> Fighter | None:
    """The declared target if still possible, and else the best of the rest."""
    owner = fight[act.owner]
    options = other_targets(fight, act)
    named = next((each for each in options if each.id == owner.stance.target), None)
    among = fight.but(cast=(owner, *options), sided=fight.has_sides)
    return named or _best_foe(among, owner, aims_in(fight))


def turned(fight: Fight) -> Fight:
    """Point the sets that were meant for someone who has fallen or left at a foe who stands.

    With no foe left, the owner is still asked whether to keep at one who has yielded.
    """
    in_view = {each.id for each in fight.standing if not each.hidden}
    for act in fight.pending:
        if (act.turned_from or act.target not in in_view) and act.use.hostile:
            owner = fight[act.owner]
            target = fight[act.target]
            if is_worth(owner, act.use, target) or (act.insists and owner.sees(target)):
                if act.turned_from == target.id:  # the target has rejoined
                    fight = fight.with_act(act.but(turned_from=None))
                continue
            if other := next_target(fight, act):
                retargeted = act.but(
                    target=other.id, turned_from=target.id, resisted=None, insists=False
                )
                fight = fight.with_act(retargeted)
            elif act.turned_from != target.id and is_spared(fight, act):
                fight = fight.with_act(act.but(turned_from=target.id))
    return fight


def turned_early(fight: Fight, owner: int, left: int, chosen: Sequence[Intent]) -> Fight:
    """The declared target `left` before the count, so each set not `chosen` since is open."""
    settled = {(each.set, each.target) for each in chosen}
    for act in fight.pending:
        if act.owner == owner and act.use.hostile and (act.set, act.target) not in settled:
            fight = fight.with_act(act.but(turned_from=left))
    return fight
