"""An encounter's rows as a `Fight`, and back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Seat
from characters.dice import dice_for
from characters.models import Character
from characters.step.house_tables import tables_of
from encounters.step import events, narration
from encounters.step.models import StepCombat
from rules.step.combat import flow
from rules.step.combat.state import Combatant, CombatSnapshot
from scenes.models import Appearance


def rolls_real_dice(character: Character) -> bool:
    return bool(character.player and character.player.real_dice)


def _fighter(appearance: Appearance) -> Combatant:
    character = appearance.character
    group = re.sub(r" \d+$", "", character.name).casefold()
    real = rolls_real_dice(character)
    return Combatant(character.pk, character.step, appearance.side, group, appearance.hidden, real)


class CombatStore:
    def __init__(self, campaign: Campaign, clash: StepCombat) -> None:
        cast = Appearance.of(campaign).filter(scene=clash.encounter.scene_id, present=True)
        cast = cast.select_related("character__seat", "character__lent_to")
        self.clash, self.appearances = clash, {each.character_id: each for each in cast}
        fighters = tuple(map(_fighter, self.appearances.values()))
        self.fight = CombatSnapshot(clash.combat, tables_of(campaign), fighters).tidied()

    @property
    def hidden(self) -> set[int]:
        return {each.id for each in self.fight.fighters if each.hidden}


class CombatChange(CombatStore):
    """A combat inside the write door. Change `fight`, and the rest follows when the door closes."""

    def __init__(
        self, transaction: CampaignTransaction, clash: StepCombat, stack: ExitStack
    ) -> None:
        super().__init__(transaction.campaign, clash)
        self.transaction, self.stack, self.before = transaction, stack, self.fight
        self.dice: dict[int, Random] = {}

    def dice_of(self, who: int) -> Random:
        if who not in self.dice:
            self.dice[who] = self.stack.enter_context(
                dice_for(self.transaction, self.appearances[who].character)
            )
        return self.dice[who]

    def note(self, who: int | None, what: str, secret: bool = False) -> None:
        self.transaction.log(events.CombatNoted(who, what), secret or who in self.hidden)

    def save(self) -> None:
        fight, transaction = flow.advance(self.fight, self.dice_of), self.transaction
        self.stack.close()
        for fighter in fight.fighters:
            character = self.appearances[fighter.id].character
            if fighter.sheet != character.sheet:
                transaction.update(character, sheet=fighter.sheet)
        for event in fight.events:
            transaction.log(
                events.CombatEventLogged(event),
                narration.is_about_someone_unseen(event, self.hidden),
            )
            self._rely_on(getattr(event, name, None) for name in ("character", "target"))
        transaction.update(self.clash, combat=fight.combat)
        if transaction.changes and not transaction.entries:
            self.note(None, "The combat goes on")

    def _rely_on(self, characters: Iterable[int | None]) -> None:
        """So that her entrance cannot be undone from under what she has done since."""
        for who in filter(None, characters):
            self.transaction.rely_on(self.appearances[who], "present")


@contextmanager
def changing_combat(transaction: CampaignTransaction, clash: StepCombat) -> Iterator[CombatChange]:
    clash = transaction.fresh(clash)
    if clash.encounter.ended or clash.encounter.paused:
        raise Stale(f"The combat is {'over' if clash.encounter.ended else 'paused'}.")
    with ExitStack() as stack:
        move = CombatChange(transaction, clash, stack)
        yield move
        move.save()


@contextmanager
def write_combat(seat: Seat, clash: StepCombat) -> Iterator[CombatChange]:
    with write(seat) as transaction, changing_combat(transaction, clash) as move:
        yield move
