"""The events of a combat, in words for one reader."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.step.cards import ROUGHLY, roughly
from rules.step.combat import events as e
from rules.step.combat.events import ActionDeclaration, ActionKind, AttackResult, Defence
from rules.step.dice import Throw
from rules.step.sheet import DEAD
from rules.wording import counted


@dataclass(frozen=True)
class NarratedEvent:
    text: str
    rolls: tuple[tuple[str, Throw], ...] = ()
    note: str = ""
    tone: str = ""

    @property
    def details(self) -> tuple[str, ...]:
        return (*(f"{what} {throw}" for what, throw in self.rolls), *filter(None, [self.note]))


def declared(declaration: ActionDeclaration, reader: Viewpoint) -> str:
    target = reader.character(declaration.target)
    deed = {
        ActionKind.ATTACK: f"attack {target}",
        ActionKind.AIM: f"aim at {target}",
        ActionKind.OTHER: "",
    }
    return ": ".join(filter(None, (deed.get(declaration.deed, declaration.deed), declaration.text)))


def narrate(event: e.Event, reader: Viewpoint) -> NarratedEvent:
    if isinstance(event, e.RoundBegan):
        return NarratedEvent(f"Round {event.number} starts")
    if isinstance(event, e.Ordered):
        rolls = (
            (reader.character(who) + f", with +{bonus} for the ambush" * bool(bonus) + ":", throw)
            for who, throw, bonus in event.rolls
            if reader.sees(who)
        )
        return NarratedEvent("Reflexes are rolled", tuple(rolls))
    name = reader.character(event.character)
    match event:
        case e.Startled(_, throw, difficulty, shocked):
            how = "is shocked, and loses the round" if shocked else "is not caught off guard"
            return NarratedEvent(
                f"{name} {how}", (("Reflexes", throw),), f"Difficulty {difficulty}"
            )
        case e.Declared(_, declaration) if declaration.secret and not reader.is_gm:
            return NarratedEvent(f"{name} declares in secret")
        case e.Declared(_, declaration):
            how = "declares in secret" if declaration.secret else "declares"
            return NarratedEvent(f"{name} {how}: {declared(declaration, reader)}")
        case e.Threatened(_, target, weapon):
            return NarratedEvent(f"{name} attacks {reader.character(target)} ({weapon})")
        case e.Defended(_, defence):
            return NarratedEvent(f"{name} tries to {defence.label}")
        case e.Dodged(_, throw):
            return NarratedEvent(
                f"{name} dodges: {throw.contested} to hit for this round", (("Dodge", throw),)
            )
        case e.Attacked():
            return _attacked(event, reader)
        case e.Harmed():
            return _harmed(event, reader)
        case e.Moved(_, yards, None, _):
            return NarratedEvent(f"{name} moves {counted(yards, 'yard')}")
        case e.Moved(_, yards, Throw() as throw, difficulty):
            far = counted(yards, "yard")
            how = (
                f"runs {'up to ' * throw.critical}{far}"
                if throw.meets(difficulty)
                else f"manages only {far}"
            )
            how = "trips, falls and loses the round" if throw.botch else how
            return NarratedEvent(f"{name} {how}", (("Running", throw),), f"Difficulty {difficulty}")
        case e.Aimed(_, target, rounds):
            return NarratedEvent(
                f"{name} aims at {reader.character(target)}: +{counted(rounds, 'Step')}"
            )
        case e.AimTested(_, kept, throw, difficulty):
            text = f"{name} {'keeps' if kept else 'loses'} their aim"
            return (
                NarratedEvent(text, (("Will", throw),), f"It had to exceed {difficulty}")
                if throw
                else NarratedEvent(text)
            )
        case e.Acted(_, text, trait, Throw() as throw, against, verdict):
            note = f"Difficulty {against}" if against else ""
            return NarratedEvent(f"{name}: {text or trait}. {verdict}", ((trait, throw),), note)
        case e.Acted(_, text):
            return NarratedEvent(f"{name}: {text}")
        case e.Loaded(_, weapon):
            return NarratedEvent(f"{name} loads the {weapon.lower()}")
    raise AssertionError(event)


def _attacked(event: e.Attacked, reader: Viewpoint) -> NarratedEvent:
    attacker, target = reader.character(event.character), reader.character(event.target)
    misses = "botches against" if event.throw.botch else "misses"
    stops = "parries" if event.defence is Defence.PARRY else "blocks"
    text = {
        AttackResult.HIT: f"{attacker} hits {target}" + ", critically" * event.throw.critical,
        AttackResult.MISSED: f"{attacker} {misses} {target}",
        AttackResult.STOPPED: f"{target} {stops} {attacker}",
    }[event.result]
    rolls = [(event.weapon, event.throw), *[(event.defence.label, event.guard)] * bool(event.guard)]
    notes = [f"Difficulty {event.difficulty}"] if event.announced or reader.is_gm else []
    notes += [f"The {event.defence.label} needed {event.minimum}"] if event.minimum else []
    return NarratedEvent(
        text, tuple((what, t) for what, t in rolls if t), ". ".join(notes), event.result
    )


def _harmed(event: e.Harmed, reader: Viewpoint) -> NarratedEvent:
    """The table has a GMC's Toughness and level only if it may see numbers."""
    name, injury = reader.character(event.character), event.injury
    exact = reader.sees_numbers or not event.is_gmc
    rolls = [("Damage", event.throw)] if event.throw else []
    rolls += [("Toughness", injury.toughness)] if exact else []
    if not injury.wounds:
        text = f"{name} shrugs it off"
    elif exact:
        text = f"{name} takes {counted(injury.wounds, 'Wound')}: {injury.level}"
    else:
        state = "dead" if injury.after == DEAD else ROUGHLY[roughly(injury.after)].lower()
        text = f"{name} is {state}"
    note = "" if event.throw else f"{event.cause}: {injury.damage} damage"
    return NarratedEvent(text, tuple(rolls), note, "wounded" if injury.wounds else "")


def is_about_someone_unseen(event: e.Event, hidden: set[int]) -> bool:
    """An attack from hiding is felt all the same, by whoever is in view."""
    if isinstance(event, e.Attacked | e.Threatened):
        return {event.character, event.target} <= hidden
    return not isinstance(event, e.RoundBegan | e.Ordered) and event.character in hidden
