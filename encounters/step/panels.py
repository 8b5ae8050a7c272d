"""What one fighter is asked for now: a defence, a roll, a declaration or the next action."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from encounters.step import narration
from encounters.step.actions import moment
from encounters.step.forms import TYPED
from encounters.step.options import (
    AttackOption,
    Cards,
    DefenceChoice,
    RunOption,
    WeaponOption,
    attack_options,
    defence_choices,
    knows_difficulties,
    option_for,
    run_option,
    weapon_option,
)
from rules.step import wounds
from rules.step.combat import blows, flow, order, prospects, rounds, situation, turns
from rules.step.combat.events import ActionKind
from rules.step.combat.flow import DueRoll
from rules.step.combat.state import Aim, Combatant, CombatSnapshot, PendingAction, RollPurpose
from rules.step.sheet import INCAPACITATED
from rules.step.steps import Step
from rules.step.tables import Attribute, StepModifier, Weapon, find
from rules.wording import listed

MOST_MARKS = 6  # the foes who get a button in plain view
MOST_MOVES = 4  # that get a button; further can be typed


@dataclass(frozen=True)
class Panel:
    template: ClassVar[str]
    dock: ClassVar[str]  # the template of its main buttons
    summons: ClassVar[str] = "Your turn"  # to its player
    is_tall: ClassVar[bool] = True  # it leaves a phone little room for what has just happened

    id: int  # of the fighter
    name: str
    seen: str  # sent back with the answer, so that a stale or double tap is refused


@dataclass(frozen=True)
class DefencePanel(Panel):
    template = "encounters/step/defend.html"
    dock = "encounters/step/defend_dock.html"
    is_tall = False

    attacker: str
    weapon: str
    options: list[DefenceChoice]
    safe: Fraction | None  # the chance of a miss, with no defence
    aiming: bool


@dataclass(frozen=True)
class RollPanel(Panel):
    template = "encounters/step/roll.html"
    dock = "encounters/step/roll_dock.html"
    summons = "Your roll"

    due: DueRoll
    sharers: str = ""  # the others whose Reflexes this roll is too
    is_mortal: bool = False  # it is Toughness, and any Wound would kill


@dataclass(frozen=True)
class FurtherPanel(Panel):
    template = "encounters/step/further.html"
    dock = "encounters/step/further_dock.html"
    is_tall = False

    yards: int


@dataclass(frozen=True)
class DeclarationPanel(Panel):
    template = "encounters/step/declare.html"
    dock = "encounters/step/declare_dock.html"
    summons = "You declare"

    foes: list[AttackOption]  # the likeliest, in plain view
    others: list[AttackOption]
    aimed_at: AttackOption | None
    to_load: Weapon | None
    weapon: Weapon  # that the odds are for
    dodge: Step
    move: int  # in yards


@dataclass(frozen=True)
class TurnPanel(Panel):
    template = "encounters/step/turn.html"
    dock = "encounters/step/turn_dock.html"

    actions: int  # taken so far this round
    declared: str
    leads: ActionKind | None  # what was declared, and has yet to be done
    text: str  # that was declared, for the first action
    ticked: list[str]  # the names of the chosen modifiers
    typed: StepModifier | None
    last: bool  # whether an attack ends the turn
    weapon: Weapon
    arms: list[WeaponOption]
    unloaded: bool
    foes: list[AttackOption]  # the likeliest, in plain view
    others: list[AttackOption]
    first: AttackOption | None  # the attack whose Step is explained
    aim: Aim | None
    aimed_at: str
    aim_holds: bool  # with this weapon
    to_aim_at: AttackOption | None  # if aiming was declared
    paired: str  # what the GM has chosen to be rolled for an attack
    dodge: Step
    move: int  # in yards
    no_move: str  # why not, if the fighter cannot
    runs: list[RunOption]
    traits: list[str]

    @property
    def main(self) -> ActionKind | None:
        """What the main button does. With nothing, it ends the turn."""
        if self.leads in (ActionKind.ATTACK, ActionKind.LOAD):
            if self.unloaded:
                return ActionKind.LOAD
            can_attack = bool(self.foes and self.foes[0].step.dice)
            return ActionKind.ATTACK if can_attack else None
        return None if self.leads is ActionKind.AIM and not self.to_aim_at else self.leads

    @property
    def opens_on(self) -> dict[str, bool]:
        """Whether each tab is the one that starts open."""
        tab = ActionKind.ATTACK if self.main in (None, ActionKind.LOAD) else self.main
        return {kind.value: kind is tab for kind in ActionKind}


def panel(
    fight: CombatSnapshot,
    who: int,
    reader: Viewpoint,
    weapon: str = "",
    modifiers: Sequence[StepModifier] = (),
    just_picked: bool = False,
    cards: Cards | None = None,
) -> Panel | None:
    """None unless the combat is waiting for this fighter."""
    fighter = fight[who]
    if blow := flow.choice(fight):
        return _defence_panel(fight, blow, reader) if blow.roller == who else None
    if offer := flow.further_move(fight):
        if offer.actor != who:
            return None
        return FurtherPanel(who, reader.character(who), str(offer.serial), offer.yards)
    if due_rolls := flow.needs(fight):
        for due in due_rolls:
            if due.character == who:
                return _roll_panel(fight, due, reader)
        return None
    if fighter in order.to_declare(fight)[:1]:
        return _declaration_panel(fight, fighter, reader, cards)
    if fighter in order.to_act(fight)[:1]:
        shown = turns.offered_weapon(fight, fighter, weapon)
        if not just_picked:
            shown = _as_declared(fight, fighter, shown)
        return _turn_panel(fight, fighter, shown, reader, modifiers, cards)
    return None


def _as_declared(fight: CombatSnapshot, fighter: Combatant, weapon: Weapon) -> Weapon:
    """What was declared goes before a tab that is still picked from an earlier turn."""
    aim = fight.stance(fighter.id).aim
    leads = _leading_action(fight, fighter)
    if leads is ActionKind.LOAD and not turns.is_unloaded(fight, fighter.id, weapon):
        return turns.to_load(fight, fighter) or weapon
    if leads is ActionKind.AIM and aim and not aim.is_with(weapon):
        return turns.in_hand(fight, fighter)
    return weapon


def _roll_panel(fight: CombatSnapshot, due: DueRoll, viewpoint: Viewpoint) -> RollPanel:
    who = due.character
    group = rounds.rolling_with(fight, fight[who]) if due.purpose is RollPurpose.REFLEXES else []
    sharers = listed(viewpoint.character(each.id) for each in group if each.id != who)
    is_mortal = due.purpose is RollPurpose.TOUGHNESS and fight[who].sheet.wounds >= INCAPACITATED
    return RollPanel(who, viewpoint.character(who), due.key, due, sharers, is_mortal)


def _defence_panel(
    fight: CombatSnapshot, blow: PendingAction, viewpoint: Viewpoint
) -> DefencePanel:
    known = knows_difficulties(fight, viewpoint)
    return DefencePanel(
        id=blow.roller,
        name=viewpoint.character(blow.roller),
        seen=str(blow.serial),
        attacker=viewpoint.character(blow.actor),
        weapon=blows.weapon_of(fight, blow).name,
        options=defence_choices(fight, blow, known),
        safe=1 - prospects.chance_of_a_hit(fight, blow) if known else None,
        aiming=fight.stance(blow.roller).aim is not None,
    )


def _declaration_panel(
    fight: CombatSnapshot, fighter: Combatant, viewpoint: Viewpoint, cards: Cards | None
) -> DeclarationPanel:
    weapon = turns.offered_weapon(fight, fighter)
    attacks = attack_options(fight, fighter, weapon, viewpoint, cards=cards)
    foes, others = _likeliest_and_others(attacks)
    aim = fight.stance(fighter.id).aim
    return DeclarationPanel(
        id=fighter.id,
        name=viewpoint.character(fighter.id),
        seen=moment(fight, fighter.id),
        foes=foes,
        others=others,
        aimed_at=option_for(attacks, aim.target if aim else None, viewpoint),
        to_load=turns.to_load(fight, fighter),
        weapon=weapon,
        dodge=turns.dodge_step(fight, fighter),
        move=wounds.move(fighter.sheet, fight.tables),
    )


def _turn_panel(
    fight: CombatSnapshot,
    fighter: Combatant,
    weapon: Weapon,
    viewpoint: Viewpoint,
    modifiers: Sequence[StepModifier],
    cards: Cards | None,
) -> TurnPanel:
    sheet = fighter.sheet
    tables = fight.tables
    stance = fight.stance(fighter.id)
    turn = stance.turn
    aim = stance.aim
    declaration = turn.declaration
    attacks = attack_options(fight, fighter, weapon, viewpoint, modifiers, cards)
    foes, others = _likeliest_and_others(attacks)
    move = wounds.move(sheet, tables)
    return TurnPanel(
        id=fighter.id,
        name=viewpoint.character(fighter.id),
        seen=moment(fight, fighter.id),
        actions=turn.actions,
        declared=narration.declared(declaration, viewpoint) if declaration else "",
        leads=_leading_action(fight, fighter),
        text=declaration.text if declaration and not turn.has_begun else "",
        ticked=[each.name for each in modifiers if each.name != TYPED],
        typed=find(modifiers, TYPED),
        last=sheet.is_gmc if stance.stops is None else stance.stops,
        weapon=weapon,
        arms=[weapon_option(fight, fighter, each) for each in sheet.arms(tables)],
        unloaded=turns.is_unloaded(fight, fighter.id, weapon),
        foes=foes,
        others=others,
        first=attacks[0] if attacks else None,
        aim=aim.but(target=public_id(viewpoint, aim.target)) if aim else None,
        aimed_at=viewpoint.character(aim.target) if aim else "",
        aim_holds=bool(aim and aim.is_with(weapon)),
        to_aim_at=_to_aim_at(fight, fighter, attacks, viewpoint),
        paired=narration.paired(situation.paired(fight, fighter)),
        dodge=turns.dodge_step(fight, fighter),
        move=move,
        no_move=turns.why_no_move(fight, fighter, 1),
        runs=[run_option(fight, fighter, moves, move) for moves in range(2, MOST_MOVES + 1)],
        traits=[
            *(attribute.label for attribute in Attribute),
            *(skill.name for skill in sheet.every_skill(tables)),
        ],
    )


def _leading_action(fight: CombatSnapshot, fighter: Combatant) -> ActionKind | None:
    """A declared aim ends the turn, and a declared loading is owed, whatever came before."""
    intended = turns.intended(fight, fighter)
    is_spent = fight.turn(fighter.id).has_begun or order.why_no_action(fight, fighter)
    if is_spent and intended not in (ActionKind.AIM, ActionKind.LOAD):
        return None
    return intended or ActionKind.ATTACK


def _to_aim_at(
    fight: CombatSnapshot, fighter: Combatant, attacks: list[AttackOption], viewpoint: Viewpoint
) -> AttackOption | None:
    """Whoever was declared, or is aimed at already, or else the likeliest foe."""
    stance = fight.stance(fighter.id)
    declaration = stance.turn.declaration
    if declaration is None or turns.intended(fight, fighter) is not ActionKind.AIM:
        return None
    named = [each for each in attacks if each.name.casefold() in declaration.text.casefold()]
    if named and not declaration.target:
        return max(named, key=lambda each: len(each.name))
    who = declaration.target or (stance.aim.target if stance.aim else None)
    return option_for(attacks, who, viewpoint) or next(iter(attacks), None)


def _likeliest_and_others(
    attacks: list[AttackOption],
) -> tuple[list[AttackOption], list[AttackOption]]:
    likeliest = [each for each in attacks if each.is_foe][:MOST_MARKS]
    return likeliest, [each for each in attacks if each not in likeliest]
