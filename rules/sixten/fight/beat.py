"""One beat goes off."""

from collections.abc import Mapping
from typing import assert_never, get_args

from rules.errors import RuleError
from rules.sixten.effects import Effect, Subject
from rules.sixten.fight import blows, moving
from rules.sixten.fight.outcomes import Beat, Gait, Mishap, Outcome, Price, Result, Shift
from rules.sixten.fight.state import Fight, Fighter, Grip
from rules.sixten.fight.uses import (
    CLOSE,
    MANEUVERS,
    THROWN,
    USES,
    Act,
    TravelUse,
    Use,
)
from rules.sixten.sheet import Pc
from rules.sixten.skills import Field, Skill, Stat
from rules.sixten.tasks.athletics import SPENT
from rules.sixten.tasks.base import Facts, Offer, Pick
from rules.sixten.tasks.catalog import TASKS
from rules.sixten.tasks.healing import aid
from rules.sixten.thresholds import Threshold

ARGUED = {Skill.REASON: Threshold.SKEP, Skill.PERSUASION: Threshold.EQ}
STRIVING: tuple[Use, ...] = get_args(TravelUse)


def resolve_beat(fight: Fight, mishaps: Mapping[int, Mishap] | None = None) -> Fight:
    """`mishaps` holds the GM's choice for a collision, by the id of its act."""
    acts = fight.next_beat
    if not acts:
        raise RuleError("Every set of this round has gone off.")
    closing = acts[0].set == CLOSE
    beat = _BeatResolver(moving.placed(fight) if closing else fight, mishaps or {})
    uncancelled = []
    for act in acts:
        if not beat.cancel(act):
            uncancelled.append(act)
    for act in sorted(uncancelled, key=_order_in_beat):
        beat.go_off(act)
    done = Beat(acts[0].set, tuple(beat.outcomes), moving.gap(fight))
    after = beat.start.with_fighters(beat.changed).but(beats=(*fight.beats, done))
    return moving.without_overtaking(after) if closing else after


def _order_in_beat(act: Act) -> int:
    """Attacks and collisions land, then maneuvers, and only then is anything gained."""
    if act.use.threshold or act.use is Use.COLLIDE:
        return 0
    if act.use in MANEUVERS:
        return 1
    return 2


def resisting(maneuver: Use) -> Stat:
    """The foe's Stat or Trait that the maneuver's d6 must be above."""
    return Stat.INTUITION if maneuver is Use.DISORIENT else Stat.ACTION


def lesson(fighter: Fighter) -> Skill | None:
    """The Skill that a collision would raise."""
    trial = fighter.trial
    if trial and isinstance(fighter.sheet, Pc) and fighter.sheet.would_learn(trial.rolled):
        return trial.rolled
    return None


def fought_over(fight: Fight, fighter: Fighter) -> Threshold:
    """The threshold that the fighter's roll puts at risk."""
    trial = fighter.trial
    if trial is None or trial.skill.stat is Stat.ACTION:
        return Threshold.HP
    return ARGUED.get(trial.skill, fight.conflict.threshold)


def usual_mishap(fight: Fight, act: Act) -> Mishap:
    """A climber falls, for the collision's number."""
    owner = fight[act.owner]
    if owner.trial and owner.trial.field is Field.CLIMB:
        return Mishap(amount=act.set.d10)
    return Mishap(threshold=fought_over(fight, owner))


class _BeatResolver:
    """Who is helpless, and who is armed, is judged from `start`; all else from `now`."""

    def __init__(self, fight: Fight, mishaps: Mapping[int, Mishap]) -> None:
        self.start = fight
        self.mishaps = mishaps
        self.changed: dict[int, Fighter] = {}
        self.outcomes: list[Outcome] = []
        self.shifts: list[Shift] = []

    def now(self, fighter: int | None) -> Fighter:
        if fighter in self.changed:
            return self.changed[fighter]
        return self.start[fighter]

    def put(self, fighter: Fighter) -> None:
        before = self.now(fighter.id).sheet.thresholds
        after = fighter.sheet.thresholds
        if before is not after:
            self.shifts += [
                Shift(fighter.id, each, before[each].now, after[each].now)
                for each in Threshold
                if before[each].now != after[each].now
            ]
        self.changed[fighter.id] = fighter

    def affect(self, who: int | None, *effects: Effect) -> None:
        fighter = self.now(who)
        subject = Subject(fighter.sheet, fighter.visit).after(*effects)
        self.put(fighter.but(sheet=subject.sheet, visit=subject.visit))

    def cancel(self, act: Act) -> bool:
        owner = self.now(act.owner)
        if not (owner.stance.cancels and act.is_success):
            return False
        self.put(owner.with_stance(cancels=owner.stance.cancels - 1))
        self.outcomes.append(Outcome(act, Result.CANCELLED))
        return True

    def go_off(self, act: Act) -> None:
        self.shifts = []
        outcome = self.resolve(act)
        self.outcomes.append(outcome.but(shifts=tuple(self.shifts)) if self.shifts else outcome)

    def resolve(self, act: Act) -> Outcome:
        if act.target and not self.start[act.owner].sees(self.start[act.target]):
            return Outcome(act, Result.NO_EFFECT)
        if act.target and not moving.in_reach(self.start, act):
            return Outcome(act, Result.OUT_OF_REACH)
        use = act.use
        match use:
            case Use.ATTACK | Use.PUMMEL | Use.BLUDGEON | Use.SHOOT | Use.THROW | Use.HURL:
                return self.attack(act)
            case Use.ARGUE | Use.PERSUADE | Use.HISTRIONICS:
                return self.attack(act)
            case Use.COLLIDE:
                return self.collide(act)
            case Use.PACE:
                return self.travel(act)
            case Use.CLIMB | Use.JUMP | Use.BALANCE | Use.TASK:
                return self.read_as_task(act)
            case Use.DEFEND:
                return self.defend(act)
            case Use.DISARM:
                return Outcome(act, self.disarm(act))
            case Use.DISORIENT:
                return Outcome(act, self.disorient(act))
            case Use.GRAPPLE:
                return Outcome(act, self.grapple(act))
            case Use.MOVE:
                return Outcome(act, self.move_foe(act))
            case Use.DRAW:
                return Outcome(act, self.draw(act))
            case Use.HEAL:
                return Outcome(act, self.heal(act))
            case Use.DODGE:
                self.put(self.now(act.owner).warded(Threshold.HP, act.set.d6))
            case Use.CATCH:
                owner = self.now(act.owner)
                self.put(owner.with_stance(catches=owner.stance.catches + 1))
            case Use.STEP:
                owner = self.now(act.owner)
                self.put(owner.with_stance(steps=owner.stance.steps + 1))
            case Use.RUN | Use.RIDE | Use.SWIM | Use.BREATHE | Use.HANDLE | Use.STAMINA:
                self.put(moving.strive(self.now(act.owner), act))
            case Use.OTHER | Use.PASS:
                pass
            case _:
                assert_never(use)
        return Outcome(act, Result.DONE)

    def attack(self, act: Act) -> Outcome:
        threshold = act.use.threshold
        assert threshold
        attacker = self.start[act.owner]
        victim = self.now(act.target)
        victim_at_start = self.start[act.target]
        if victim.sheet.fate:
            return Outcome(act, Result.NO_EFFECT)
        if threshold not in victim.stance.pressed:
            victim = victim.with_stance(pressed=(*victim.stance.pressed, threshold))
            self.put(victim)
        if act.use in THROWN and victim.stance.catches and not victim_at_start.helpless:
            self.put(victim.with_stance(catches=victim.stance.catches - 1))
            return Outcome(act, Result.CAUGHT)
        if not victim_at_start.sheet.thresholds[threshold].now:
            if threshold is Threshold.EQ:
                return Outcome(act, Result.NO_EFFECT)
            return Outcome(act, Result.HIT_HELPLESS, earns=threshold)
        if threshold is Threshold.HP:
            blow = blows.blow(attacker, victim, act)
            love = victim.feels(Skill.LOVE, attacker) if blow.damage else 0
            sheet = victim.sheet.wounded(blow.damage, love)
        else:
            blow = blows.point(self.now(act.owner), victim, act, threshold)
            sheet = victim.sheet.plus(threshold, -blow.damage)
        self.put(victim.but(sheet=sheet).warded(threshold, -blow.warded))
        if blow.histrionics:
            speaker = self.now(act.owner)
            self.put(speaker.but(sheet=speaker.sheet.plus(Threshold.EQ, -1)))
        had_eq = victim.sheet.thresholds[Threshold.EQ].now > 0
        emptied_eq = had_eq and sheet.thresholds[Threshold.EQ].now == 0
        return Outcome(act, Result.HIT, blow, earns=Threshold.EQ if emptied_eq else None)

    def collide(self, act: Act) -> Outcome:
        owner = self.now(act.owner)
        mishap = self.mishaps.get(act.id) or usual_mishap(self.start, act)
        learned = lesson(owner)
        if learned and isinstance(owner.sheet, Pc):
            owner = owner.but(sheet=owner.sheet.learning(learned))
        match mishap.price:
            case Price.DROP_WEAPON:
                if not self.start[act.owner].armed:
                    raise RuleError(f"{owner.name} has no weapon in hand to drop.")
                owner = owner.with_stance(grip=Grip.DROPPED)
            case Price.LOSE_SET:
                owner = owner.with_stance(cancels=owner.stance.cancels + 1)
            case Price.DAMAGE:
                owner = owner.but(sheet=owner.sheet.plus(mishap.threshold, -mishap.amount))
            case Price.NARRATE:
                pass
            case _:
                assert_never(mishap.price)
        self.put(owner)
        return Outcome(act, Result.COLLIDED, mishap=mishap, learned=learned)

    def move_foe(self, act: Act) -> Result:
        foe = self.now(act.target)
        if not (act.resisted and foe.stance.dodge) or self.start[act.target].helpless:
            return Result.DONE
        self.put(foe.with_stance(dodge=0))
        return Result.STOOD_GROUND

    def maneuver_failure(self, act: Act) -> Result | None:
        """Why a maneuver that has to overcome the foe fails, or None if it works."""
        if self.start[act.target].helpless:
            return Result.NO_EFFECT
        if act.set.d6 <= self.now(act.target).sheet.stats[resisting(act.use)]:
            return Result.TOO_WEAK
        return None

    def disarm(self, act: Act) -> Result:
        foe = self.now(act.target)
        if not foe.armed:
            return Result.NO_EFFECT
        if failure := self.maneuver_failure(act):
            return failure
        self.put(foe.with_stance(grip=Grip.DROPPED))
        return Result.DONE

    def disorient(self, act: Act) -> Result:
        if failure := self.maneuver_failure(act):
            return failure
        foe = self.now(act.target)
        self.put(foe.with_stance(cancels=foe.stance.cancels + 1))
        return Result.DONE

    def grapple(self, act: Act) -> Result:
        """It takes the foe's dodge points, or else a coming set, or else a d10 of the next roll."""
        if failure := self.maneuver_failure(act):
            return failure
        foe = self.now(act.target)
        if foe.stance.dodge:
            self.put(foe.with_stance(dodge=0))
            return Result.TOOK_DODGE
        if self.later_successes(foe, act) > foe.stance.cancels:
            self.put(foe.with_stance(cancels=foe.stance.cancels + 1))
            return Result.TOOK_SET
        self.put(foe.with_stance(grapples=foe.stance.grapples + 1))
        return Result.TOOK_DIE

    def later_successes(self, fighter: Fighter, act: Act) -> int:
        return sum(
            later.owner == fighter.id and later.set != act.set and later.is_success
            for later in self.start.pending
        )

    def defend(self, act: Act) -> Outcome:
        guards = fought_over(self.start, self.start[act.owner])
        self.put(self.now(act.owner).warded(guards, act.set.d6))
        return Outcome(act, Result.DONE, guards=guards)

    def draw(self, act: Act) -> Result:
        owner = self.now(act.owner)
        if not owner.could_draw:
            return Result.NO_EFFECT
        self.put(owner.with_stance(grip=Grip.IN_HAND))
        return Result.DONE

    def heal(self, act: Act) -> Result:
        if self.now(act.target).sheet.fate:
            return Result.NO_EFFECT
        self.affect(act.target, *aid(act.set))
        return Result.DONE

    def read_as_task(self, act: Act) -> Outcome:
        """As a roll outside an encounter is read, one set at a time."""
        owner = self.now(act.owner)
        approach = owner.approach
        task = approach.task if act.use is Use.TASK else TASKS[USES[act.use].tasks[0]]
        all_acts = self.start.acts or ()
        collided = any(other.owner == owner.id and other.set.collides for other in all_acts)
        if task is None or not isinstance(owner.sheet, Pc) or (task.best and collided):
            return Outcome(act, Result.NO_EFFECT)
        audience = [each.id for each in self.start.cast if each.id != owner.id and owner.sees(each)]
        facts = Facts(
            me=owner,
            sheet=owner.sheet,
            picks=(Pick(act.set, task.key, act.target),),
            collisions=(),
            target=act.target,
            choices=approach.choices,
            audience=tuple(audience),
            gift=None,
            dice=None,
        )
        lines = []
        for part in task.read(facts):
            if isinstance(part, Offer):
                self.affect(part.who, *part.effects)
            else:
                lines.append(part)
        return Outcome(act, Result.DONE, task=task.name, lines=tuple(lines))

    def travel(self, act: Act) -> Outcome:
        owner = self.now(act.owner)
        leg, travel = moving.leg(owner)
        self.put(owner.but(sheet=owner.sheet.wounded(leg.damage)).with_stance(travel=travel))
        if leg.gait is Gait.COLLAPSE:
            self.affect(owner.id, SPENT)
        return Outcome(act, Result.DONE, leg=leg)
