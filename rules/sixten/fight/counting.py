"""The count-up: one beat goes off."""

from collections.abc import Mapping

from rules.errors import RuleError
from rules.sixten.fight.aiming import turn_from
from rules.sixten.fight.state import (
    Act,
    Beat,
    Blow,
    Fight,
    Fighter,
    Grip,
    Mishap,
    Outcome,
    Price,
    Result,
    Use,
    Wound,
)
from rules.sixten.sheet import MAX_ARMOR, Pc
from rules.sixten.skills import Skill, Stat

BARE_HANDS = 3

ORDER_IN_BEAT = (
    (Use.ATTACK, Use.COLLIDE),
    (Use.DISARM, Use.DISORIENT, Use.GRAPPLE),
    (Use.DODGE, Use.DRAW, Use.STEP),
)


def force(d6: int, armed: bool) -> int:
    return d6 if armed else min(d6, BARE_HANDS)


def blow(attacker: Fighter, victim: Fighter, d6: int) -> Blow:
    struck = force(d6, attacker.armed)
    hate = attacker.feels(Skill.HATE, victim) if attacker.is_gmc else 0
    armor = min(victim.sheet.gear.armor, MAX_ARMOR, struck + hate)
    return Blow(d6, d6 - struck, hate, armor, min(victim.stance.dodge, struck + hate - armor))


def resolve_beat(fight: Fight, mishaps: Mapping[int, Mishap] | None = None) -> Fight:
    """`mishaps` holds the GM's choice for a collision, by the id of its act."""
    acts = fight.next_beat
    if not acts:
        raise RuleError("Every set of this round has gone off.")
    beat = _Beat(fight, mishaps or {})
    going = [act for act in acts if not beat.cancel(act)]
    for uses in ORDER_IN_BEAT:
        for act in going:
            if act.use in uses:
                beat.outcomes.append(beat.resolve(act))
    return beat.now.but(beats=(*fight.beats, Beat(acts[0].set, tuple(beat.outcomes))))


def count_on(fight: Fight, mishaps: Mapping[int, Mishap], to_the_end: bool) -> Fight:
    """One beat, or as many as go by before a collision or a side's fall needs the GM."""
    decided = fight.decided
    while True:
        before, fight = fight, resolve_beat(fight, mishaps)
        for fighter in before.standing:
            if fight[fighter.id].helpless:
                fight = turn_from(fight, fighter.id)
        if not to_the_end or fight.over or fight.next_collisions or fight.decided != decided:
            return fight


class _Beat:
    """Who is helpless, and who is armed, is judged from `start`; all else from `now`."""

    def __init__(self, fight: Fight, mishaps: Mapping[int, Mishap]) -> None:
        self.start = self.now = fight
        self.mishaps = mishaps
        self.outcomes: list[Outcome] = []

    def put(self, fighter: Fighter) -> None:
        self.now = self.now.with_fighter(fighter)

    def cancel(self, act: Act) -> bool:
        owner = self.now[act.owner]
        if act.set.collides or not owner.stance.cancels:
            return False
        self.put(owner.with_stance(cancels=owner.stance.cancels - 1))
        self.outcomes.append(Outcome(act, Result.CANCELLED))
        return True

    def resolve(self, act: Act) -> Outcome:
        if act.use is Use.COLLIDE:
            return self.collide(act)
        if act.use is Use.ATTACK:
            return self.attack(act)
        return Outcome(act, self.maneuver(act) if act.use.hostile else self.prepare(act))

    def attack(self, act: Act) -> Outcome:
        attacker, victim = self.start[act.owner], self.now[act.target]
        if self.start[act.target].helpless:
            return Outcome(act, Result.HIT_HELPLESS)
        struck = blow(attacker, victim, act.set.d6)
        victim = victim.with_stance(dodge=victim.stance.dodge - struck.dodged)
        heartache = victim.feels(Skill.LOVE, attacker) if struck.damage else 0
        return Outcome(act, Result.HIT, struck, self.wound(victim, struck.damage, heartache))

    def wound(self, victim: Fighter, damage: int, love: int = 0) -> Wound:
        sheet = victim.sheet.wounded(damage, love)
        self.put(victim.but(sheet=sheet))
        return Wound(victim.id, victim.sheet.hp.now, sheet.hp.now, int(love > 0), int(love > 1))

    def collide(self, act: Act) -> Outcome:
        owner, mishap = self.now[act.owner], self.mishaps.get(act.id, Mishap())
        learned = lesson(owner)
        if learned and isinstance(owner.sheet, Pc):
            owner = owner.but(sheet=owner.sheet.learning(learned))
        if mishap.price is Price.DROP_WEAPON:
            if not self.start[act.owner].armed:
                raise RuleError(f"{owner.name} has no weapon in hand to drop.")
            owner = owner.with_stance(grip=Grip.DROPPED)
        elif mishap.price is Price.LOSE_SET:
            owner = owner.with_stance(cancels=owner.stance.cancels + 1)
        self.put(owner)
        wound = self.wound(owner, mishap.amount) if mishap.price is Price.DAMAGE else None
        return Outcome(act, Result.COLLIDED, wound=wound, mishap=mishap, learned=learned)

    def maneuver(self, act: Act) -> Result:
        foe = self.now[act.target]
        stance = foe.stance
        if self.start[act.target].helpless or (act.use is Use.DISARM and not foe.armed):
            return Result.NO_EFFECT
        if act.set.d6 <= foe.sheet.stats[resisting(act.use)]:
            return Result.TOO_WEAK
        if act.use is Use.DISARM:
            result, stance = Result.DISARMED, stance.but(grip=Grip.DROPPED)
        elif act.use is Use.DISORIENT:
            result, stance = Result.DISORIENTED, stance.but(cancels=stance.cancels + 1)
        elif stance.dodge:
            result, stance = Result.TOOK_DODGE, stance.but(dodge=0)
        elif self.later_successes(foe, act) > stance.cancels:
            result, stance = Result.TOOK_SET, stance.but(cancels=stance.cancels + 1)
        else:
            result, stance = Result.TOOK_DIE, stance.but(grapples=stance.grapples + 1)
        self.put(foe.but(stance=stance))
        return result

    def later_successes(self, fighter: Fighter, act: Act) -> int:
        return sum(
            later.owner == fighter.id and later.set != act.set and not later.set.collides
            for later in self.start.pending
        )

    def prepare(self, act: Act) -> Result:
        owner = self.now[act.owner]
        if act.use is Use.DODGE:
            self.put(owner.with_stance(dodge=owner.stance.dodge + act.set.d6))
            return Result.DODGED
        if act.use is Use.STEP:
            self.put(owner.with_stance(steps=owner.stance.steps + 1))
            return Result.STEPPED
        if not owner.could_draw:
            return Result.NO_EFFECT
        self.put(owner.with_stance(grip=Grip.IN_HAND))
        return Result.DREW


def resisting(maneuver: Use) -> Stat:
    """The foe's Stat or Trait that the maneuver's d6 must be above."""
    return Stat.INTUITION if maneuver is Use.DISORIENT else Stat.ACTION


def lesson(fighter: Fighter) -> Skill | None:
    """The Skill that a collision would raise."""
    skill = fighter.trial.rolled
    return skill if isinstance(fighter.sheet, Pc) and fighter.sheet.would_learn(skill) else None
