"""Whom a fighter goes for."""

from collections import Counter
from collections.abc import Sequence

from rules.errors import RuleError
from rules.sixten.fight import movement
from rules.sixten.fight.state import Exit, Fight, Fighter
from rules.sixten.fight.uses import Act, Intent, Use
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import TargetKind
from rules.sixten.thresholds import Threshold

Aims = dict[int, int | None]  # each standing fighter's target


def with_default_target(fight: Fight, fighter: Fighter, aims: Aims) -> Fighter:
    """The fighter keeps a foe who is not yet beaten."""
    foes = fight.foes(fighter)
    kept = next((each for each in foes if each.id == fighter.stance.target), None)
    if fighter.approach.aim is TargetKind.HELP:
        target: Fighter | None = patient(fight, fighter)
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


def seen_by(fight: Fight, fighter: Fighter, other: int | None) -> Fighter:
    """Someone hidden is refused in the same words as someone who is not there."""
    if not fighter.sees(fight[other]):
        raise RuleError("That character is not in this fight.")
    return fight[other]


def declare_target(fight: Fight, fighter: Fighter, target: int) -> Fighter:
    other = seen_by(fight, fighter, target)
    if other.id == fighter.id and fighter.approach.aim is not TargetKind.HELP:
        raise RuleError(f"{fighter.name} needs someone else as a target.")
    if other.sheet.fate:
        raise RuleError(f"{other.name} is {other.sheet.fate}.")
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
    stance = fighter.stance
    drawn_on = (stance.feeling, stance.stand_in)
    if not use.hostile:
        if target.sheet.fate:
            return "they are past help"
        loveless = Skill.LOVE in drawn_on and not fighter.feels(Skill.LOVE, target)
        return "Love dice go only to the loved" if loveless else ""
    if target.id == fighter.id:
        return "nobody attacks themselves"
    named = declared(fight, fighter)
    if named is None:
        return ""
    hurts = fighter.approach.aim is TargetKind.HURT
    hating = Skill.HATE in drawn_on or (hurts and fighter.feels(Skill.HATE, named))
    if hating and not fighter.is_gmc and not fighter.feels(Skill.HATE, target):
        return "Hate dice go only against the hated"
    if use.threshold is Threshold.EQ:
        unpaid = knows_of_hate(fighter, target) and not knows_of_hate(fighter, named)
        return "someone who knows of your Hate must be declared before the roll" if unpaid else ""
    if use is not Use.ARGUE and fighter.spares(target) and not (hurts and fighter.spares(named)):
        return "a loved one must be declared before the roll"
    return ""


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
    for act in fight.pending:
        if act.use.hostile:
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
