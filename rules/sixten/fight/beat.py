"""One beat goes off."""

from collections.abc import Mapping
from typing import assert_never, get_args

from rules.errors import RuleError
from rules.sixten.effects import Effect, EffectTarget
from rules.sixten.fight import blows, movement, targeting
from rules.sixten.fight.outcomes import (
    ActOutcome,
    ActResult,
    Beat,
    CollisionCost,
    CollisionRuling,
    Gait,
    ThresholdChange,
)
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
from rules.sixten.skills import CategoryKind, Skill, Stat
from rules.sixten.tasks.athletics import SPENT
from rules.sixten.tasks.base import OfferedEffects, OutcomeContext, SetAssignment
from rules.sixten.tasks.catalog import TASKS
from rules.sixten.tasks.healing import aid
from rules.sixten.thresholds import Threshold

ARGUED = {Skill.REASON: Threshold.SKEP, Skill.PERSUASION: Threshold.EQ}
STRIVING: tuple[Use, ...] = get_args(TravelUse)


def resolve_beat(fight: Fight, mishaps: Mapping[int, CollisionRuling] | None = None) -> Fight:
    """`mishaps` holds the GM's choice for a collision, by the id of its act."""
    acts = fight.next_beat
    if not acts:
        raise RuleError("Every set of this round has gone off.")
    closing = acts[0].set == CLOSE
    beat = _BeatResolver(movement.placed(fight) if closing else fight, mishaps or {})
    uncancelled = []
    for act in acts:
        if not beat.cancel(act):
            uncancelled.append(act)
    for act in sorted(uncancelled, key=_order_in_beat):
        beat.go_off(act)
    done = Beat(acts[0].set, tuple(beat.outcomes), movement.gap(fight))
    after = beat.start.with_fighters(beat.changed).but(beats=(*fight.beats, done))
    return movement.without_overtaking(after) if closing else after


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


def usual_mishap(fight: Fight, act: Act) -> CollisionRuling:
    """A climber falls, for the collision's number."""
    owner = fight[act.owner]
    if owner.trial and owner.trial.field is CategoryKind.CLIMB:
        return CollisionRuling(amount=act.set.d10)
    return CollisionRuling(threshold=fought_over(fight, owner))


class _BeatResolver:
    """Who is helpless, and who is armed, is judged from `start`; all else from `now`."""

    def __init__(self, fight: Fight, mishaps: Mapping[int, CollisionRuling]) -> None:
        self.start = fight
        self.mishaps = mishaps
        self.changed: dict[int, Fighter] = {}
        self.outcomes: list[ActOutcome] = []
        self.shifts: list[ThresholdChange] = []

    def now(self, fighter: int | None) -> Fighter:
        if fighter in self.changed:
            return self.changed[fighter]
        return self.start[fighter]

    def put(self, fighter: Fighter) -> None:
        before = self.now(fighter.id).sheet.thresholds
        after = fighter.sheet.thresholds
        if before is not after:
            self.shifts += [
                ThresholdChange(fighter.id, each, before[each].now, after[each].now)
                for each in Threshold
                if before[each].now != after[each].now
            ]
        self.changed[fighter.id] = fighter

    def affect(self, who: int | None, *effects: Effect) -> None:
        fighter = self.now(who)
        subject = EffectTarget(fighter.sheet, fighter.visit).after(*effects)
        self.put(fighter.but(sheet=subject.sheet, visit=subject.visit))

    def cancel(self, act: Act) -> bool:
        owner = self.now(act.owner)
        if not (owner.stance.cancels and act.is_success):
            return False
        self.put(owner.with_stance(cancels=owner.stance.cancels - 1))
        self.outcomes.append(ActOutcome(act, ActResult.CANCELLED))
        return True

    def go_off(self, act: Act) -> None:
        self.shifts = []
        outcome = self.resolve(act)
        self.outcomes.append(outcome.but(shifts=tuple(self.shifts)) if self.shifts else outcome)

    def resolve(self, act: Act) -> ActOutcome:
        if act.target and not self.start[act.owner].sees(self.start[act.target]):
            return ActOutcome(act, ActResult.NO_EFFECT)
        if targeting.is_spared(self.start, act):
            return ActOutcome(act.but(use=Use.PASS, target=None), ActResult.DONE)
        if act.target and not movement.in_reach(self.start, act):
            return ActOutcome(act, ActResult.OUT_OF_REACH)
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
                return ActOutcome(act, self.disarm(act))
            case Use.DISORIENT:
                return ActOutcome(act, self.disorient(act))
            case Use.GRAPPLE:
                return ActOutcome(act, self.grapple(act))
            case Use.MOVE:
                return ActOutcome(act, self.move_foe(act))
            case Use.DRAW:
                return ActOutcome(act, self.draw(act))
            case Use.HEAL:
                return ActOutcome(act, self.heal(act))
            case Use.DODGE:
                self.put(self.now(act.owner).warded(Threshold.HP, act.set.d6))
            case Use.CATCH:
                owner = self.now(act.owner)
                self.put(owner.with_stance(catches=owner.stance.catches + 1))
            case Use.STEP:
                owner = self.now(act.owner)
                self.put(owner.with_stance(steps=owner.stance.steps + 1))
            case Use.RUN | Use.RIDE | Use.SWIM | Use.BREATHE | Use.HANDLE | Use.STAMINA:
                self.put(movement.strive(self.now(act.owner), act))
            case Use.OTHER | Use.PASS:
                pass
            case _:
                assert_never(use)
        return ActOutcome(act, ActResult.DONE)

    def attack(self, act: Act) -> ActOutcome:
        threshold = act.use.threshold
        assert threshold
        attacker = self.start[act.owner]
        victim = self.now(act.target)
        victim_at_start = self.start[act.target]
        if victim.sheet.fate:
            return ActOutcome(act, ActResult.NO_EFFECT)
        if threshold not in victim.stance.pressed:
            victim = victim.with_stance(pressed=(*victim.stance.pressed, threshold))
            self.put(victim)
        if act.use in THROWN and victim.stance.catches and not victim_at_start.helpless:
            self.put(victim.with_stance(catches=victim.stance.catches - 1))
            return ActOutcome(act, ActResult.CAUGHT)
        if not victim_at_start.sheet.thresholds[threshold].now:
            return ActOutcome(act, ActResult.HIT_HELPLESS, earns=threshold)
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
        return ActOutcome(act, ActResult.HIT, blow, earns=Threshold.EQ if emptied_eq else None)

    def collide(self, act: Act) -> ActOutcome:
        owner = self.now(act.owner)
        mishap = self.mishaps.get(act.id) or usual_mishap(self.start, act)
        learned = lesson(owner)
        if learned and isinstance(owner.sheet, Pc):
            owner = owner.but(sheet=owner.sheet.learning(learned))
        match mishap.price:
            case CollisionCost.DROP_WEAPON:
                if not self.start[act.owner].armed:
                    raise RuleError(f"{owner.name} has no weapon in hand to drop.")
                owner = owner.with_stance(grip=Grip.DROPPED)
            case CollisionCost.LOSE_SET:
                owner = owner.with_stance(cancels=owner.stance.cancels + 1)
            case CollisionCost.DAMAGE:
                owner = owner.but(sheet=owner.sheet.plus(mishap.threshold, -mishap.amount))
            case CollisionCost.NARRATE:
                pass
            case _:
                assert_never(mishap.price)
        self.put(owner)
        return ActOutcome(act, ActResult.COLLIDED, mishap=mishap, learned=learned)

    def move_foe(self, act: Act) -> ActResult:
        foe = self.now(act.target)
        if not (act.resisted and foe.stance.dodge) or self.start[act.target].helpless:
            return ActResult.DONE
        self.put(foe.with_stance(dodge=0))
        return ActResult.STOOD_GROUND

    def maneuver_failure(self, act: Act) -> ActResult | None:
        """Why a maneuver that has to overcome the foe fails, or None if it works."""
        if self.start[act.target].helpless:
            return ActResult.NO_EFFECT
        if act.set.d6 <= self.now(act.target).sheet.stats[resisting(act.use)]:
            return ActResult.TOO_WEAK
        return None

    def disarm(self, act: Act) -> ActResult:
        foe = self.now(act.target)
        if not foe.armed:
            return ActResult.NO_EFFECT
        if failure := self.maneuver_failure(act):
            return failure
        self.put(foe.with_stance(grip=Grip.DROPPED))
        return ActResult.DONE

    def disorient(self, act: Act) -> ActResult:
        if failure := self.maneuver_failure(act):
            return failure
        foe = self.now(act.target)
        self.put(foe.with_stance(cancels=foe.stance.cancels + 1))
        return ActResult.DONE

    def grapple(self, act: Act) -> ActResult:
        """It takes the foe's dodge points, or else a coming set, or else a d10 of the next roll."""
        if failure := self.maneuver_failure(act):
            return failure
        foe = self.now(act.target)
        if foe.stance.dodge:
            self.put(foe.with_stance(dodge=0))
            return ActResult.TOOK_DODGE
        if self.later_successes(foe, act) > foe.stance.cancels:
            self.put(foe.with_stance(cancels=foe.stance.cancels + 1))
            return ActResult.TOOK_SET
        self.put(foe.with_stance(grapples=foe.stance.grapples + 1))
        return ActResult.TOOK_DIE

    def later_successes(self, fighter: Fighter, act: Act) -> int:
        return sum(
            later.owner == fighter.id and later.set != act.set and later.is_success
            for later in self.start.pending
        )

    def defend(self, act: Act) -> ActOutcome:
        guards = fought_over(self.start, self.start[act.owner])
        self.put(self.now(act.owner).warded(guards, act.set.d6))
        return ActOutcome(act, ActResult.DONE, guards=guards)

    def draw(self, act: Act) -> ActResult:
        owner = self.now(act.owner)
        if not owner.could_draw:
            return ActResult.NO_EFFECT
        self.put(owner.with_stance(grip=Grip.IN_HAND))
        return ActResult.DONE

    def heal(self, act: Act) -> ActResult:
        if self.now(act.target).sheet.fate:
            return ActResult.NO_EFFECT
        self.affect(act.target, *aid(act.set))
        return ActResult.DONE

    def read_as_task(self, act: Act) -> ActOutcome:
        """As a roll outside an encounter is read, one set at a time."""
        owner = self.now(act.owner)
        approach = owner.approach
        task = approach.task if act.use is Use.TASK else TASKS[USES[act.use].tasks[0]]
        all_acts = self.start.acts or ()
        collided = any(other.owner == owner.id and other.set.collides for other in all_acts)
        if task is None or not isinstance(owner.sheet, Pc) or (task.best and collided):
            return ActOutcome(act, ActResult.NO_EFFECT)
        audience = [each.id for each in self.start.cast if each.id != owner.id and owner.sees(each)]
        facts = OutcomeContext(
            me=owner,
            sheet=owner.sheet,
            picks=(SetAssignment(act.set, task.key, act.target),),
            collisions=(),
            target=act.target,
            choices=approach.choices,
            audience=tuple(audience),
            gift=None,
            dice=None,
        )
        lines = []
        for part in task.read(facts):
            if isinstance(part, OfferedEffects):
                self.affect(part.who, *part.effects)
            elif isinstance(part, str):
                lines.append(part)
        return ActOutcome(act, ActResult.DONE, task=task.name, lines=tuple(lines))

    def travel(self, act: Act) -> ActOutcome:
        owner = self.now(act.owner)
        leg, travel = movement.leg(owner)
        self.put(owner.but(sheet=owner.sheet.wounded(leg.damage)).with_stance(travel=travel))
        if leg.gait is Gait.COLLAPSE:
            self.affect(owner.id, SPENT)
        return ActOutcome(act, ActResult.DONE, leg=leg)
