"""A beat of a combat as a `Moment`, for one viewer."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from campaigns.history.viewpoint import Viewpoint
from encounters.moments import NO_FACE, Face, Moment, MomentKind, Reason, ShownDie
from encounters.step import narration
from encounters.step.health_bars import health_bar
from rules.step.combat import events
from rules.step.combat.beats import Beat
from rules.step.combat.events import AttackResult, Defence
from rules.step.dice import Throw
from rules.step.sheet import DEAD, INCAPACITATED
from rules.wording import listed, signed

MOST_NAMED = 3  # of those who are shocked together


def shown_dice(throw: Throw | None) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(f"d{sides}", face) for sides, face in throw.shown) if throw else ()


class MomentMaker:
    """`faces` holds only those whom the viewer sees."""

    def __init__(self, viewpoint: Viewpoint, faces: Mapping[int, Face]) -> None:
        self.viewpoint = viewpoint
        self.faces = faces

    def moment(self, beat: Beat) -> Moment:
        match beat:
            case (*_, events.Attacked() | events.Strayed() as attack, events.Harmed() as harm):
                return self._harm(self._attack(attack), harm)
            case (*_, events.Attacked() | events.Strayed() as attack):
                return self._attack(attack)
            case (events.Harmed() as harm,):
                return self._harm(self._plain(harm), harm)
            case (events.Startled(), *_):
                return self._shock([each for each in beat if isinstance(each, events.Startled)])
            case _:
                return self._action(beat[0])

    def threat(self, attacker: int, target: int, weapon: str) -> Moment:
        """An attack whose target has yet to choose a defence."""
        name = self.viewpoint.character(attacker)
        return Moment(
            kind=MomentKind.MANEUVER,
            headline=f"{name} attacks {self.viewpoint.character(target)}",
            to_target=f"{name} attacks you",
            icon="swords",
            unit="attack",
            actor=self._face(attacker),
            target=self._face(target),
            reasons=(Reason(weapon, ""),) if self.viewpoint.sees(attacker) else (),
        )

    def _face(self, who: int) -> Face:
        return self.faces.get(who, NO_FACE)

    def _plain(self, event: events.Event) -> Moment:
        assert not isinstance(event, events.RoundBegan | events.Ordered)
        return Moment(
            kind=MomentKind.OTHER,
            headline=narration.narrate(event, self.viewpoint).text,
            icon="sparkles",
            actor=self._face(event.character),
        )

    def _attack(self, attack: events.Attacked | events.Strayed) -> Moment:
        name = self.viewpoint.character(attack.character)
        hit = replace(
            self._plain(attack),
            kind=MomentKind.HIT,
            to_target=f"{name} hits you",
            icon="swords",
            unit="a hit",
            target=self._face(attack.target),
        )
        if isinstance(attack, events.Strayed):
            return replace(hit, ribbon="A stray")
        throw = attack.throw if self.viewpoint.sees(attack.character) else None
        rolled = replace(hit, dice=shown_dice(throw), reasons=tuple(self._to_hit(attack, throw)))
        if attack.result is AttackResult.HIT:
            is_critical = attack.throw.critical
            return replace(
                rolled,
                headline=f"{name} hits {self.viewpoint.character(attack.target)}",
                perfect=is_critical,
                ribbon="Critical" if is_critical else "",
            )
        if attack.result is AttackResult.STOPPED:
            parried = attack.defence is Defence.PARRY
            return replace(
                rolled,
                kind=MomentKind.BLOCKED,
                to_target=f"You {attack.defence} {name}",
                icon="swords" if parried else "shield",
                unit="parried" if parried else "blocked",
            )
        missed = replace(rolled, kind=MomentKind.MISS, to_target=f"{name} misses you")
        if attack.throw.botch:
            return replace(
                missed, kind=MomentKind.COLLISION, target=None, icon="zap", unit="", ribbon="Botch"
            )
        if attack.defence is Defence.DODGE and self.viewpoint.sees(attack.target):
            return replace(
                missed,
                kind=MomentKind.DODGED,
                headline=f"{self.viewpoint.character(attack.target)} dodges {name}",
                to_target=f"You dodge {name}",
                icon="wind",
                unit="dodged",
            )
        return replace(missed, icon="x", unit="a miss")

    def _to_hit(self, attack: events.Attacked, throw: Throw | None) -> Iterator[Reason]:
        """What an attack on someone hidden was up against may be their own roll."""
        if throw:
            yield Reason(str(throw.total), "to hit")
        if not self.viewpoint.sees(attack.target):
            return
        if attack.guard:
            yield Reason(str(attack.guard.contested), f"to {attack.defence.label}")
        if attack.minimum and attack.guard and attack.guard.contested < attack.minimum:
            yield Reason(str(attack.minimum), "needed to stop a missile")
        if attack.defence is Defence.DODGE:
            yield Reason(str(attack.difficulty), "to Dodge")
        elif attack.announced or self.viewpoint.is_gm:
            is_beside_the_point = attack.guard and attack.result is not AttackResult.MISSED
            if not is_beside_the_point:
                yield Reason(str(attack.difficulty), "needed")

    def _harm(self, cause: Moment, harm: events.Harmed) -> Moment:
        """The table has a GMC's Toughness and Wounds only if it may see numbers."""
        injury = harm.injury
        exact = self.viewpoint.sees_numbers or not harm.is_gmc
        damage_is_seen = not harm.throw or self.viewpoint.sees(harm.by or None)
        reasons = list(cause.reasons)
        if damage_is_seen:
            reasons.append(Reason(str(injury.damage), f"damage ({harm.cause.lower()})"))
        if exact:
            reasons.append(Reason(signed(-injury.toughness.total), "Toughness"))
        bar = health_bar(injury.after, injury.before, harm.is_gmc, self.viewpoint)
        moment = replace(
            cause,
            kind=MomentKind.HIT,
            icon="swords" if harm.throw else "flame",
            dice=shown_dice(harm.throw) if damage_is_seen else (),
            reasons=tuple(reasons),
            change=bar,
            to_target=cause.to_target or f"{harm.cause} hurts you",
        )
        if exact or not injury.wounds:
            unit = "Wound" if injury.wounds == 1 else "Wounds"
            moment = replace(moment, figure=str(injury.wounds), unit=unit)
        elif damage_is_seen:
            moment = replace(moment, figure=str(injury.damage), unit="damage")
        name = self.viewpoint.character(harm.character)
        if not injury.wounds:
            headline = f"{name} shrugs it off"
            return replace(
                moment, kind=MomentKind.BLOCKED, headline=headline, to_target="You shrug it off"
            )
        if injury.after < INCAPACITATED:
            return moment
        fall = replace(moment, kind=MomentKind.FALL, ribbon=bar.word)
        if not (cause.target and cause.actor):
            return fall
        deed = f"{self.viewpoint.character(harm.by or None)} {_fells(injury.after)}"
        return replace(fall, headline=f"{deed} {name}", to_target=f"{deed} you")

    def _shock(self, tests: list[events.Startled]) -> Moment:
        first = tests[0]
        shock = replace(self._plain(first), kind=MomentKind.MANEUVER, icon="zap", unit="shocked")
        needed = Reason(str(first.difficulty), "needed")
        if len(tests) == 1:
            rolled = Reason(str(first.throw.total), "for Reflexes")
            return replace(
                shock, ribbon="Surprise", dice=shown_dice(first.throw), reasons=(rolled, needed)
            )
        names = [self.viewpoint.character(each.character) for each in tests]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = ["others"]  # a combat keeps too few events to count them
        return replace(
            shock,
            headline=f"{listed(names)} are shocked",
            ribbon="Surprise",
            reasons=(needed, Reason("", "They lose the round")),
        )

    def _action(self, event: events.Event) -> Moment:
        plain = self._plain(event)
        match event:
            case events.Dodged(character=who, throw=throw):
                return replace(
                    _with_throw(plain, throw, Reason("", "Against every attack this round")),
                    kind=MomentKind.GUARD,
                    headline=f"{self.viewpoint.character(who)} dodges",
                    figure=str(throw.contested),
                    unit="to hit them",
                )
            case events.Aimed(target=target, rounds=rounds):
                return replace(
                    plain,
                    kind=MomentKind.GUARD,
                    target=self._face(target),
                    figure=f"+{rounds}",
                    unit="Step" if rounds == 1 else "Steps",
                )
            case events.AimTested(kept=kept, throw=throw, difficulty=difficulty):
                kind = MomentKind.GUARD if kept else MomentKind.MISS
                aim = replace(plain, kind=kind, icon="crosshair", unit="kept" if kept else "lost")
                return _tested(aim, throw, "for Will", Reason(str(difficulty), "to exceed"))
            case events.Moved():
                return _move(plain, event)
            case events.Acted():
                return _attempt(plain, event, self.viewpoint.character(event.character))
            case _:
                return replace(plain, icon="redo-2", unit="loaded")


def _fells(level: int) -> str:
    return "kills" if level == DEAD else "fells"


def _with_throw(moment: Moment, throw: Throw, *reasons: Reason) -> Moment:
    ribbon = "Critical" if throw.critical else "Botch" if throw.botch else ""
    return replace(
        moment, dice=shown_dice(throw), reasons=reasons, perfect=throw.critical, ribbon=ribbon
    )


def _tested(moment: Moment, throw: Throw | None, what: str, *more: Reason) -> Moment:
    return _with_throw(moment, throw, Reason(str(throw.total), what), *more) if throw else moment


def _move(plain: Moment, move: events.Moved) -> Moment:
    run = _tested(plain, move.throw, "for Running", Reason(str(move.difficulty), "needed"))
    if move.throw and move.throw.botch:
        return replace(run, kind=MomentKind.COLLISION, icon="footprints", unit="a fall")
    unit = "yard" if move.yards == 1 else "yards"
    return replace(run, kind=MomentKind.TRAVEL, figure=str(move.yards), unit=unit)


def _attempt(plain: Moment, deed: events.Acted, name: str) -> Moment:
    if deed.throw is None:
        return plain
    needed = [Reason(str(deed.difficulty), "needed")] if deed.difficulty else []
    failed = deed.throw.botch or not deed.throw.meets(deed.difficulty or 0)
    return replace(
        _with_throw(plain, deed.throw, *needed, Reason("", deed.verdict.partition(":")[0])),
        kind=MomentKind.MISS if failed else MomentKind.MANEUVER,
        headline=f"{name}: {deed.text or deed.trait}",
        figure=str(deed.throw.total),
        unit=deed.trait,
    )
