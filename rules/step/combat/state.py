"""What lapses when a combat ends, and the whole of it as the rules see it.

A field that is unset is not stored, so undo still recognises a combat that is older than it.
"""

from typing import Any, Self

from msgspec import UNSET, UnsetType

from rules.errors import RuleError
from rules.sides import Side
from rules.state import CharacterId, LabelledEnum, State
from rules.step.combat.events import ActionDeclaration, Defence, Event, is_news
from rules.step.dice import Throw
from rules.step.hazards import Hazard
from rules.step.rows import latest
from rules.step.sheet import StepSheet
from rules.step.steps import Step
from rules.step.tables import Attribute, StepModifier, StepSkill, Style, Tables, Weapon
from rules.step.tasks import StepTask

RECENT = 8


class Grouping(LabelledEnum):
    EACH = "each"
    GROUP = "group"
    ALL = "all"

    @property
    def label(self) -> str:
        return {
            Grouping.EACH: "For each GMC",
            Grouping.GROUP: "For each group",
            Grouping.ALL: "Once for all GMCs",
        }[self]


class Guard(LabelledEnum):
    """How GMCs meet an attack."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"

    @property
    def label(self) -> str:
        return {
            Guard.ASK: "Ask me each time",
            Guard.ALWAYS: "Parry or Block if they can",
            Guard.NEVER: "Take the blow",
        }[self]


class Settings(State, frozen=True):
    grouping: Grouping = Grouping.GROUP
    declaring: bool = True
    guard: Guard = Guard.ASK
    announced: bool = True  # the difficulty of an attack
    # Whose dice are real, and are keyed in. A player can also choose that alone.
    real_for_pcs: bool | UnsetType = UNSET
    real_for_gmcs: bool | UnsetType = UNSET


class Aim(State, frozen=True):
    target: CharacterId
    style: Style
    rounds: int
    weapon: str | UnsetType = UNSET  # its id, should the tables change its kind of attack

    def is_with(self, weapon: Weapon) -> bool:
        return weapon.style is self.style or weapon.key == self.weapon


class Pairing(State, frozen=True):
    """The Attribute and Skill that the GM has chosen for an attack. None is the usual one."""

    attribute: Attribute | None = None
    skill: StepSkill | None = None
    lasting: bool = False  # for every attack, and not only the next


class Miss(State, frozen=True):
    """An attack that the GM may yet rule to have hit someone else."""

    attacker: CharacterId
    target: CharacterId
    weapon: Weapon
    round: int
    serial: int


class Turn(State, frozen=True):
    """What lapses with the round."""

    surprise: int | None = None  # the difficulty of a test that has yet to be made
    shocked: bool = False
    due: bool = False  # Reflexes have yet to be rolled
    reflexes: Throw | None = None
    bonus: int = 0
    declaration: ActionDeclaration | None = None
    actions: int = 0
    done: bool = False
    dodge: int | None = None
    fallen: bool = False
    tiebreak: int | UnsetType = UNSET  # the Reflexes that the fighter had at the roll
    only_defended: bool = False  # its actions so far were all on others' turns

    @property
    def total(self) -> int:
        return (self.reflexes.total if self.reflexes else 0) + self.bonus

    @property
    def has_begun(self) -> bool:
        """Whether the fighter has done something on its own turn."""
        return bool(self.actions) and not self.only_defended


class CombatantState(State, frozen=True):
    turn: Turn = Turn()
    aim: Aim | None = None
    moved: int | None = None  # in this round, last
    unloaded: tuple[str, ...] = ()  # the weapons' ids, in any case
    target: CharacterId | None = None  # the last one
    weapon: str = ""  # the id of the last one
    stops: bool | None = None  # whether the last attack ended the fighter's turn
    unaware: bool = False
    cover: tuple[StepModifier, ...] = ()  # on every attack against this fighter
    slowly: bool | UnsetType = UNSET  # the last move was short of a full Move
    pairing: Pairing | UnsetType = UNSET


class RollPurpose(LabelledEnum):
    """Of a roll, or of a choice that the combat waits for."""

    SURPRISE = "surprise"
    REFLEXES = "reflexes"
    CHOICE = "choice"
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    ATTACK = "attack"
    DAMAGE = "damage"
    TOUGHNESS = "toughness"
    CONCENTRATION = "concentration"
    RUNNING = "running"
    TASK = "task"
    FURTHER = "further"  # the choice of one more Move, after a critical run


class PendingAction(State, frozen=True):
    """Something under way, and the next roll that it needs. An attack goes through several."""

    purpose: RollPurpose
    actor: CharacterId
    step: Step | None = None  # the actor's
    target: CharacterId | None = None
    weapon: Weapon | None = None
    modifier: int = 0  # to the difficulty
    defence: Defence = Defence.NONE
    guard_step: Step | None = None
    guard: Throw | None = None
    damage: Throw | None = None
    hazard: Hazard | None = None
    task: StepTask | None = None
    yards: int = 0
    serial: int = 0
    real_dice: bool | UnsetType = UNSET  # the GM has asked for them, for this one roll

    @property
    def roller(self) -> int:
        theirs = (RollPurpose.CHOICE, RollPurpose.PARRY, RollPurpose.BLOCK, RollPurpose.TOUGHNESS)
        return self.target if self.target is not None and self.purpose in theirs else self.actor


class Telling(State, frozen=True):
    """How much the table has seen since anyone last declared. Nothing hidden from it counts."""

    lulls: int = 0  # how often a declaration has followed something that was shown
    beats: int = 0
    news: int = 0  # events


class Combat(State, frozen=True):
    settings: Settings = Settings()
    round: int = 0
    stances: dict[CharacterId, CombatantState] = {}
    pending: tuple[PendingAction, ...] = ()
    declared: bool = False  # this round's declaring is over
    serial: int = 0
    recent: tuple[Event, ...] = ()
    missed: Miss | UnsetType = UNSET  # the last attack, if it did
    telling: Telling | UnsetType = UNSET


class Combatant(State, frozen=True):
    id: int
    sheet: StepSheet
    side: Side
    group: str = ""
    hidden: bool = False
    real_dice: bool = False

    @property
    def is_gmc(self) -> bool:
        return self.sheet.is_gmc


class CombatSnapshot(State, frozen=True):
    """A combat with those who are there now, in cast order, and what has just happened."""

    combat: Combat
    tables: Tables
    fighters: tuple[Combatant, ...]
    events: tuple[Event, ...] = ()

    def get(self, who: int | None) -> Combatant | None:
        return next((each for each in self.fighters if each.id == who), None)

    def __getitem__(self, who: int) -> Combatant:
        if found := self.get(who):
            return found
        raise RuleError("They are not in this combat.", "target")

    def stance(self, who: int) -> CombatantState:
        return self.combat.stances.get(who, CombatantState())

    def turn(self, who: int) -> Turn:
        return self.stance(who).turn

    def cover(self, who: int) -> tuple[StepModifier, ...]:
        """What is on every attack against the fighter, as the tables now have it."""
        held = self.stance(who).cover
        return tuple(dict.fromkeys(latest(self.tables.modifiers, each) for each in held))

    def with_combat(self, **changes: Any) -> Self:
        return self.but(combat=self.combat.but(**changes))

    def with_stance(self, who: int, **changes: Any) -> Self:
        return self.with_combat(
            stances={**self.combat.stances, who: self.stance(who).but(**changes)}
        )

    def with_turn(self, who: int, **changes: Any) -> Self:
        return self.with_stance(who, turn=self.turn(who).but(**changes))

    def with_sheet(self, who: int, sheet: StepSheet) -> Self:
        fighters = (each.but(sheet=sheet) if each.id == who else each for each in self.fighters)
        return self.but(fighters=tuple(fighters))

    def told(self, event: Event) -> Self:
        recent = self.combat.recent
        if is_news(event):
            recent = (*recent, event)
        return self.with_combat(recent=recent[-RECENT:]).but(events=(*self.events, event))

    def pushed(self, pending: PendingAction, last: bool = False) -> Self:
        serial = self.combat.serial + 1
        others = self.combat.pending
        pending = pending.but(serial=serial)
        return self.with_combat(
            serial=serial, pending=(*others, pending) if last else (pending, *others)
        )

    def popped(self) -> Self:
        return self.with_combat(pending=self.combat.pending[1:])

    def tidied(self) -> Self:
        """Without what was aimed at, or waits on, someone who has left or dropped meanwhile."""

        def still_applies(each: PendingAction) -> bool:
            actor = self.get(each.actor)
            target = self.get(each.target or each.actor)
            if not (actor and target) or target.sheet.fate:
                return False
            return each.purpose is RollPurpose.TOUGHNESS or not actor.sheet.helpless

        def without_lost_guard(each: PendingAction) -> PendingAction:
            is_guarding = each.purpose in (RollPurpose.PARRY, RollPurpose.BLOCK)
            if is_guarding and self[each.roller].sheet.helpless:
                return each.but(purpose=RollPurpose.ATTACK, defence=Defence.NONE)
            return each

        pending = filter(still_applies, self.combat.pending)
        fight = self.with_combat(pending=tuple(map(without_lost_guard, pending)))
        for who, stance in self.combat.stances.items():
            if not stance.aim:
                continue
            aimer = self.get(who)
            target = self.get(stance.aim.target)
            if not (aimer and target) or aimer.sheet.helpless or not sees(aimer, target):
                fight = fight.with_stance(who, aim=None)
        return fight

    @property
    def decided(self) -> bool:
        return len({each.side for each in self.fighters if not each.sheet.helpless}) < 2


def sees(one: Combatant, other: Combatant) -> bool:
    """Only the table is kept from a hidden GMC."""
    return one.sheet.is_gmc or not other.hidden
