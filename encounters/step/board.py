"""A combat as the GM or the table sees it."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.step.cards import Card
from encounters.step import narration
from encounters.step.combat_store import CombatStore
from encounters.step.narration import NarratedEvent
from rules.sides import Side
from rules.step.combat import flow, order, situation
from rules.step.combat.state import Combatant, CombatSnapshot, RollPurpose, Turn
from rules.wording import listed

SHOWN = 4


@dataclass(frozen=True)
class FighterRow:
    card: Card
    side: Side
    reflexes: int | None
    intent: str
    tags: tuple[str, ...]
    state: str  # now, done, out or none of them
    hidden: bool


def awaited(fight: CombatSnapshot) -> list[int]:
    """Those whom the combat is waiting for."""
    if choosing := flow.choice(fight) or flow.further_move(fight):
        return [choosing.roller]
    if due := flow.needs(fight):
        return [each.character for each in due]
    queue = order.to_declare(fight) or order.to_act(fight)
    return [queue[0].id] if queue else []


class Board:
    noun = "combat"

    def __init__(self, melee: CombatStore, reader: Viewpoint) -> None:
        fight = melee.fight
        self._fight = fight
        self._appearances = melee.appearances
        self._viewpoint = reader
        self.id = melee.clash.pk
        self.round = fight.combat.round
        ordered = order.acting_order(fight)
        everyone = ordered + [each for each in fight.fighters if each not in ordered]
        pending = [each.actor for each in fight.combat.pending if each.weapon or not each.hazard]
        self._acting = pending[-1:] or awaited(fight)
        self.places = [self._row(each) for each in everyone if reader.sees(each.id)]
        self.headline = self._headline()
        self.news = self._news()

    def _row(self, fighter: Combatant) -> FighterRow:
        turn = self._fight.turn(fighter.id)
        return FighterRow(
            card=Card.of(self._appearances[fighter.id].character, self._viewpoint),
            side=fighter.side,
            reflexes=turn.total if turn.reflexes else None,
            intent=self._intent(turn),
            tags=() if fighter.sheet.helpless else tuple(self._tags(fighter)),
            state=self._state(fighter, turn),
            hidden=fighter.hidden,
        )

    def _intent(self, turn: Turn) -> str:
        declaration = turn.declaration
        if turn.done:
            return "✓ Done"
        if declaration is None:
            return ""
        if not declaration.secret:
            return narration.declared(declaration, self._viewpoint)
        words = narration.declared(declaration, self._viewpoint) if self._viewpoint.is_gm else ""
        return f"in secret: {words}" if words else "in secret"

    def _tags(self, fighter: Combatant) -> Iterator[str]:
        stance = self._fight.stance(fighter.id)
        if stance.turn.shocked:
            yield "Shocked"
        if stance.turn.fallen:
            yield "Fallen"
        if stance.turn.dodge is not None:
            yield f"Dodge {stance.turn.dodge}"
        if stance.aim:
            yield f"Aim +{stance.aim.rounds}"
        if situation.is_moving(self._fight, fighter.id):
            yield "Moving"
        if self._viewpoint.is_gm:
            if stance.unaware:
                yield "Unaware"
            yield from (each.name for each in self._fight.cover(fighter.id))
            if paired := narration.paired(situation.paired(self._fight, fighter)):
                yield paired

    def _state(self, fighter: Combatant, turn: Turn) -> str:
        if fighter.id in self._acting:
            return "now"
        if fighter.sheet.helpless:
            return "out"
        if turn.done or order.why_no_action(self._fight, fighter):
            return "done"
        return ""

    def _headline(self) -> str:
        fight = self._fight
        viewpoint = self._viewpoint
        waiting = awaited(fight)
        if not waiting:
            return "The round is over"
        names = listed(viewpoint.character(who) for who in waiting if viewpoint.sees(who))
        if not names:
            return "The GM’s move"
        if blow := flow.choice(fight):
            return f"{viewpoint.character(blow.actor)} attacks {names}. Dodge, Parry or Block?"
        if flow.further_move(fight):
            return f"{names} may run further"
        if due := flow.needs(fight):
            purpose = due[0].purpose
            verb = "rolls" if len(due) == 1 else "roll"
            what = "against surprise" if purpose is RollPurpose.SURPRISE else purpose.label
            return f"{names} {verb} {what}"
        return f"{names} {'declares' if order.to_declare(fight) else 'acts'}"

    def _news(self) -> list[NarratedEvent]:
        """The latest first."""
        hidden = set() if self._viewpoint.is_gm else self._unseen()
        events = [
            each
            for each in self._fight.combat.recent
            if not narration.is_about_someone_unseen(each, hidden)
        ]
        return [narration.narrate(each, self._viewpoint) for each in reversed(events[-SHOWN:])]

    def _unseen(self) -> set[int]:
        """Also those who have left without being revealed."""
        return {who for who in self._fight.combat.stances if not self._viewpoint.sees(who)}
