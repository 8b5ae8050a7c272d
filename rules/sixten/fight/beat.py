"""One beat goes off."""

from collections.abc import Mapping
from typing import assert_never, get_args

from rules.errors import RuleError
from rules.sixten.fight import (
    blows,
    collisions,
    contests,
    heights,
    maneuvers,
    movement,
    readings,
    targeting,
    weapons,
)
from rules.sixten.fight.beat_state import BeatState
from rules.sixten.fight.outcomes import ActOutcome, ActResult, Beat, CollisionRuling, Gait
from rules.sixten.fight.state import Fight, Grip
from rules.sixten.fight.uses import CLOSE, MANEUVERS, THROWN, Act, TravelUse, Use
from rules.sixten.house.options import Options
from rules.sixten.skills import Skill
from rules.sixten.tasks.athletics import SPENT
from rules.sixten.tasks.catalog import TASKS
from rules.sixten.tasks.healing import aid
from rules.sixten.thresholds import Threshold

STRIVING: tuple[Use, ...] = get_args(TravelUse)


def resolve_beat(fight: Fight, mishaps: Mapping[int, CollisionRuling] | None = None) -> Fight:
    """`mishaps` holds the GM's choice for a collision, by the id of its act."""
    acts = fight.next_beat
    if not acts:
        raise RuleError("Every set of this round has gone off.")
    closing = acts[0].set == CLOSE
    moves = closing or any(act.use is Use.MOVE for act in acts)
    beat = _BeatResolver(movement.placed(fight) if moves else fight, mishaps or {})
    uncancelled = []
    for act in acts:
        if not beat.cancel(act):
            uncancelled.append(act)
    for act in sorted(uncancelled, key=lambda act: _order_in_beat(act, fight.options)):
        beat.record(beat.resolve(act))
    readings.finish_sums(beat)
    done = Beat(acts[0].set, tuple(beat.outcomes), movement.gap(fight))
    after = beat.start.with_fighters(beat.changed).but(beats=(*fight.beats, done))
    return movement.without_overtaking(after) if closing else after


def _order_in_beat(act: Act, options: Options) -> int:
    """Attacks and collisions land, then maneuvers, and only then is anything gained."""
    if options.dodge_stops_own_beat and act.use in (Use.DODGE, Use.DEFEND):
        return -1
    if act.use.threshold or act.use is Use.COLLIDE:
        return 0
    if act.use in MANEUVERS:
        return 1
    return 2


class _BeatResolver(BeatState):
    def __init__(self, fight: Fight, mishaps: Mapping[int, CollisionRuling]) -> None:
        super().__init__(fight)
        self.mishaps = mishaps

    def cancel(self, act: Act) -> bool:
        owner = self.now(act.owner)
        if not (owner.stance.cancels and act.is_success):
            return False
        self.put(owner.with_stance(cancels=owner.stance.cancels - 1))
        self.record(ActOutcome(act, ActResult.CANCELLED))
        return True

    def resolve(self, act: Act) -> ActOutcome:
        start = self.start
        if act.target and not targeting.can_name(start[act.owner], act.use, start[act.target]):
            return ActOutcome(act, ActResult.NO_EFFECT)
        if targeting.is_spared(start, act):
            return ActOutcome(act.but(use=Use.PASS, target=None), ActResult.DONE)
        if act.target and not movement.in_reach(start, act):
            return ActOutcome(act, ActResult.OUT_OF_REACH)
        use = act.use
        match use:
            case Use.ATTACK | Use.PUMMEL | Use.BLUDGEON | Use.HURL:
                return self.attack(act)
            case Use.ARGUE | Use.PERSUADE | Use.HISTRIONICS:
                return self.attack(act)
            case Use.SHOOT:
                bowless = start[act.owner].stance.bowless
                return ActOutcome(act, ActResult.NO_BOW) if bowless else self.attack(act)
            case Use.THROW:
                return self.throw(act)
            case Use.COLLIDE:
                return collisions.collide(self, act, self.mishaps.get(act.id))
            case Use.PACE:
                return self.travel(act)
            case Use.CLIMB | Use.BALANCE:
                return self.climb_or_balance(act)
            case Use.JUMP | Use.TASK:
                return contests.judged(self, readings.read(self, act))
            case Use.OTHER:
                return contests.judged(self, ActOutcome(act, ActResult.DONE))
            case Use.DEFEND:
                return self.defend(act)
            case Use.DISARM:
                return ActOutcome(act, maneuvers.disarm(self, act))
            case Use.DISORIENT:
                return ActOutcome(act, maneuvers.disorient(self, act))
            case Use.GRAPPLE:
                return ActOutcome(act, maneuvers.grapple(self, act))
            case Use.MOVE:
                return ActOutcome(act, maneuvers.move_foe(self, act))
            case Use.DRAW:
                return ActOutcome(act, maneuvers.draw(self, act))
            case Use.PICK_UP:
                return maneuvers.pick_up(self, act)
            case Use.HEAL:
                return ActOutcome(act, self.heal(act))
            case Use.HOLD:
                return ActOutcome(act, self.hold_up(act))
            case Use.HANDLE | Use.LET_GO:
                return self.shed(act)
            case Use.DODGE:
                self.put(self.now(act.owner).warded(Threshold.HP, act.set.d6))
            case Use.CATCH:
                owner = self.now(act.owner)
                self.put(owner.with_stance(catches=owner.stance.catches + 1))
            case Use.STEP:
                owner = self.now(act.owner)
                self.put(owner.with_stance(steps=owner.stance.steps + 1))
            case Use.RUN | Use.RIDE | Use.SWIM | Use.BREATHE | Use.STAMINA:
                self.put(movement.strive(self.now(act.owner), act))
            case Use.PASS:
                pass
            case _:
                assert_never(use)
        return ActOutcome(act, ActResult.DONE)

    def throw(self, act: Act) -> ActOutcome:
        thrower = self.now(act.owner)
        if not weapons.throwable(thrower):
            return ActOutcome(act, ActResult.NOTHING_TO_THROW)
        self.put(weapons.after_a_throw(thrower))
        return self.attack(act).but(
            weapon=None if weapons.missiles(thrower) else weapons.of(thrower)
        )

    def attack(self, act: Act) -> ActOutcome:
        threshold = act.use.threshold
        assert threshold
        options = self.start.options
        attacker = self.start[act.owner]
        victim = self.now(act.target)
        victim_at_start = self.start[act.target]
        if victim.sheet.fate:
            return ActOutcome(act, ActResult.NO_EFFECT)
        if threshold not in victim.stance.pressed:
            victim = victim.with_stance(pressed=(*victim.stance.pressed, threshold))
        if threshold is Threshold.HP and heights.is_climbing(victim):
            victim = victim.with_effort(beset=True)
        self.put(victim)
        if act.use in THROWN and victim.stance.catches and not victim_at_start.helpless:
            self.put(victim.with_stance(catches=victim.stance.catches - 1))
            return ActOutcome(act, ActResult.CAUGHT)
        if not victim_at_start.sheet.thresholds[threshold].now:
            return ActOutcome(act, ActResult.HIT_HELPLESS, earns=threshold)
        if threshold is Threshold.HP:
            blow = blows.blow(attacker, victim, act)
            hurts = blow.damage or options.every_loved_hit_hurts
            love = victim.feels(Skill.LOVE, attacker) if hurts else 0
            sheet = victim.sheet.wounded(blow.damage, love)
        else:
            blow = blows.point(self.now(act.owner), victim, act, threshold, options)
            sheet = victim.sheet.plus(threshold, -blow.damage)
        self.put(victim.but(sheet=sheet).warded(threshold, -blow.warded))
        if blow.histrionics:
            speaker = self.now(act.owner)
            self.put(speaker.but(sheet=speaker.sheet.plus(Threshold.EQ, -1)))
        had_eq = victim.sheet.thresholds[Threshold.EQ].now > 0
        emptied_eq = had_eq and sheet.thresholds[Threshold.EQ].now == 0
        return ActOutcome(act, ActResult.HIT, blow, earns=Threshold.EQ if emptied_eq else None)

    def defend(self, act: Act) -> ActOutcome:
        guards = collisions.fought_over(self.start, self.start[act.owner])
        self.put(self.now(act.owner).warded(guards, act.set.d6))
        return ActOutcome(act, ActResult.DONE, guards=guards)

    def heal(self, act: Act) -> ActResult:
        if self.now(act.target).sheet.fate:
            return ActResult.NO_EFFECT
        self.affect(act.target, *aid(act.set))
        readings.use_up(self, act.owner, TASKS["first_aid"])
        return ActResult.DONE

    def climb_or_balance(self, act: Act) -> ActOutcome:
        owner = self.now(act.owner)
        effort = owner.stance.effort
        if heights.moves_by(owner, act.use):
            inches = heights.inches_for(owner, act.set.d6)
            self.put(owner.with_effort(inches=effort.inches + inches))
            return ActOutcome(act, ActResult.DONE, inches=inches)
        if heights.is_climbing(owner):
            self.put(owner.with_effort(braces=effort.braces + 1))
            return ActOutcome(act, ActResult.BRACED)
        return readings.read(self, act)

    def hold_up(self, act: Act) -> ActResult:
        other = self.now(act.target)
        if other.sheet.fate or not other.stance.travel.swimming:
            return ActResult.NO_EFFECT
        self.put(other.with_effort(held_by=act.owner))
        self.put(self.now(act.owner).with_effort(holds=True))
        return ActResult.DONE

    def shed(self, act: Act) -> ActOutcome:
        before = self.now(act.owner)
        if act.use is Use.HANDLE:
            after = movement.strive(before, act)
        else:
            after = weapons.with_grip(before, Grip.DROPPED) if before.armed else before
        if after == before:
            return ActOutcome(act, ActResult.NO_EFFECT)
        self.put(after)
        weapon = weapons.of(before) if before.armed and not after.armed else None
        sheds_armor = after.sheet.gear.armor < before.sheet.gear.armor
        return ActOutcome(act, ActResult.DONE, weapon=weapon, sheds_armor=sheds_armor)

    def travel(self, act: Act) -> ActOutcome:
        """Whoever is held up moves with the swimmer, unless that swimmer is out."""
        owner = self.now(act.owner)
        holder = self.start.get(owner.stance.effort.held_by)
        if not (holder and holder.stands):
            owner = owner.with_effort(held_by=None)
        leg, travel = movement.leg(owner)
        self.put(owner.but(sheet=owner.sheet.wounded(leg.damage)).with_stance(travel=travel))
        if leg.gait is Gait.COLLAPSE:
            self.affect(owner.id, SPENT)
        for each in self.start.cast:
            if each.stance.effort.held_by == owner.id and not each.stance.effort.holds:
                self.put(self.now(each.id).with_travel(at=travel.at))
        return ActOutcome(act, ActResult.DONE, leg=leg)
