"""The events of a combat, in words for one viewer."""

from dataclasses import dataclass
from typing import assert_never

from msgspec import UNSET

from campaigns.history.viewpoint import Viewpoint
from characters.step.cards import ROUGHLY, roughly
from rules.step.combat import events
from rules.step.combat.events import ActionDeclaration, ActionKind, AttackResult, Defence
from rules.step.combat.state import Pairing
from rules.step.dice import Throw
from rules.step.sheet import DEAD
from rules.wording import counted


@dataclass(frozen=True)
class NarratedEvent:
    text: str
    rolls: tuple[tuple[str, Throw], ...] = ()
    note: str = ""
    tone: str = ""
    secret: bool = False  # kept from the table
    key: str = ""  # no other roll has it

    @property
    def details(self) -> tuple[str, ...]:
        lines = [f"{what} {throw}" for what, throw in self.rolls]
        if self.note:
            lines.append(self.note)
        return tuple(lines)


def declared(declaration: ActionDeclaration, reader: Viewpoint) -> str:
    match declaration.deed:
        case ActionKind.ATTACK:
            action = f"attack {reader.character(declaration.target)}"
        case ActionKind.AIM:
            action = f"aim at {reader.character(declaration.target)}"
        case ActionKind.MOVE | ActionKind.DODGE | ActionKind.LOAD:
            action = declaration.deed.value
        case ActionKind.OTHER:
            action = ""
        case _:
            assert_never(declaration.deed)
    return ": ".join(filter(None, (action, declaration.text)))


def paired(pairing: Pairing) -> str:
    """Nothing, if both are the usual ones."""
    attribute = pairing.attribute
    if skill := pairing.skill:
        return f"{(attribute or skill.attribute).label} + {skill.name}"
    return f"{attribute.label} + the weapon’s Skill" if attribute else ""


def narrate(event: events.Event, reader: Viewpoint) -> NarratedEvent:
    if isinstance(event, events.RoundBegan):
        return NarratedEvent(f"Round {event.number} starts")
    if isinstance(event, events.Ordered):
        return _ordered(event, reader)
    name = reader.character(event.character)
    match event:
        case events.Startled():
            return _startled(event, name)
        case events.Declared(declaration=declaration):
            if declaration.secret and not reader.is_gm:
                return NarratedEvent(f"{name} declares in secret")
            how = "declares in secret" if declaration.secret else "declares"
            return NarratedEvent(f"{name} {how}: {declared(declaration, reader)}")
        case events.Threatened(target=target, weapon=weapon):
            return NarratedEvent(f"{name} attacks {reader.character(target)} ({weapon})")
        case events.Defended(defence=defence):
            return NarratedEvent(f"{name} tries to {defence.label}")
        case events.Dodged(throw=throw):
            text = f"{name} dodges: {throw.contested} to hit for this round"
            return NarratedEvent(text, rolls=(("Dodge", throw),))
        case events.Attacked():
            return _attacked(event, reader)
        case events.Strayed(target=target, weapon=weapon):
            text = f"The miss of {name} hits {reader.character(target)} instead"
            return NarratedEvent(
                text, note=weapon if reader.sees(event.character) else "", tone="hit"
            )
        case events.Harmed():
            return _harmed(event, reader)
        case events.Moved():
            return _moved(event, name)
        case events.Aimed(target=target, rounds=rounds):
            bonus = counted(rounds, "Step")
            return NarratedEvent(f"{name} aims at {reader.character(target)}: +{bonus}")
        case events.AimTested():
            return _aim_tested(event, name)
        case events.Acted():
            return _acted(event, name)
        case events.Loaded(weapon=weapon):
            return NarratedEvent(f"{name} loads the {weapon.lower()}")
        case _:
            assert_never(event)


def _ordered(event: events.Ordered, viewpoint: Viewpoint) -> NarratedEvent:
    rolls = []
    for who, throw, bonus in event.rolls:
        if viewpoint.sees(who):
            ambush = f", with +{bonus} for the ambush" if bonus else ""
            rolls.append((f"{viewpoint.character(who)}{ambush}:", throw))
    return NarratedEvent("Reflexes are rolled", tuple(rolls))


def _startled(event: events.Startled, name: str) -> NarratedEvent:
    how = "is shocked, and loses the round" if event.shocked else "is not caught off guard"
    return NarratedEvent(
        f"{name} {how}", rolls=(("Reflexes", event.throw),), note=f"Difficulty {event.difficulty}"
    )


def _moved(event: events.Moved, name: str) -> NarratedEvent:
    distance = counted(event.yards, "yard")
    throw = event.throw
    if event.further:
        return NarratedEvent(f"{name} runs on, for {distance} more")
    if throw is None:
        return NarratedEvent(f"{name} moves {distance}")
    if throw.botch:
        how = "trips, falls and loses the round"
    elif not throw.meets(event.difficulty):
        how = f"manages only {distance}"
    elif throw.critical and event.further is UNSET:
        how = f"runs up to {distance}"
    else:
        how = f"runs {distance}"
    return NarratedEvent(
        f"{name} {how}", rolls=(("Running", throw),), note=f"Difficulty {event.difficulty}"
    )


def _aim_tested(event: events.AimTested, name: str) -> NarratedEvent:
    text = f"{name} {'keeps' if event.kept else 'loses'} their aim"
    if event.throw is None:
        return NarratedEvent(text)
    return NarratedEvent(
        text, rolls=(("Will", event.throw),), note=f"It had to exceed {event.difficulty}"
    )


def _acted(event: events.Acted, name: str) -> NarratedEvent:
    if event.throw is None:
        return NarratedEvent(f"{name}: {event.text}")
    return NarratedEvent(
        f"{name}: {event.text or event.trait}. {event.verdict}",
        rolls=((event.trait, event.throw),),
        note=f"Difficulty {event.difficulty}" if event.difficulty else "",
    )


def _attacked(event: events.Attacked, viewpoint: Viewpoint) -> NarratedEvent:
    attacker = viewpoint.character(event.character)
    target = viewpoint.character(event.target)
    match event.result:
        case AttackResult.HIT:
            how = ", critically" if event.throw.critical else ""
            text = f"{attacker} hits {target}{how}"
        case AttackResult.MISSED:
            misses = "botches against" if event.throw.botch else "misses"
            text = f"{attacker} {misses} {target}"
        case AttackResult.STOPPED:
            stops = "parries" if event.defence is Defence.PARRY else "blocks"
            text = f"{target} {stops} {attacker}"
        case _:
            assert_never(event.result)
    rolls = [(event.weapon, event.throw)] if viewpoint.sees(event.character) else []
    if not viewpoint.sees(event.target):  # the difficulty may be a Dodge roll
        return NarratedEvent(text, tuple(rolls), tone=event.result)
    if event.guard:
        rolls.append((event.defence.label, event.guard))
    notes = []
    if event.announced or viewpoint.is_gm:
        notes.append(f"Difficulty {event.difficulty}")
    if event.minimum:
        notes.append(f"The {event.defence.label} needed {event.minimum}")
    return NarratedEvent(text, tuple(rolls), note=". ".join(notes), tone=event.result)


def _harmed(event: events.Harmed, viewpoint: Viewpoint) -> NarratedEvent:
    """The table has a GMC's Toughness and level only if it may see numbers."""
    name = viewpoint.character(event.character)
    injury = event.injury
    exact = viewpoint.sees_numbers or not event.is_gmc
    rolls = []
    if event.throw and viewpoint.sees(event.by or None):
        rolls.append(("Damage", event.throw))
    if exact:
        rolls.append(("Toughness", injury.toughness))
    if not injury.wounds:
        text = f"{name} shrugs it off"
    elif exact:
        text = f"{name} takes {counted(injury.wounds, 'Wound')}: {injury.level}"
    else:
        state = "dead" if injury.after == DEAD else ROUGHLY[roughly(injury.after)].lower()
        text = f"{name} is {state}"
    note = "" if event.throw else f"{event.cause}: {injury.damage} damage"
    return NarratedEvent(text, tuple(rolls), note, tone="wounded" if injury.wounds else "")


def is_about_someone_unseen(event: events.Event, hidden: set[int]) -> bool:
    """An attack from hiding is felt all the same, by whoever is in view."""
    if isinstance(event, events.Attacked | events.Threatened | events.Strayed):
        return {event.character, event.target} <= hidden
    return not isinstance(event, events.RoundBegan | events.Ordered) and event.character in hidden
