"""An encounter's rows as a `CombatSnapshot`, and back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random

from campaigns import games
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Seat
from characters.abilities import remind
from characters.dice import dice_for
from characters.models import Character
from characters.step.house_tables import tables_of
from encounters.step import events, narration
from encounters.step.models import StepCombat
from rules.step import ability_moments
from rules.step.combat import beats, flow
from rules.step.combat.events import Threatened
from rules.step.combat.state import Combat, Combatant, CombatSnapshot, Settings, Telling
from scenes.models import Appearance


def rolls_real_dice(character: Character) -> bool:
    return bool(character.player and character.player.real_dice)


def combatant_of(appearance: Appearance, settings: Settings) -> Combatant:
    character = appearance.character
    for_all = settings.real_for_gmcs if character.is_gmc else settings.real_for_pcs
    return Combatant(
        id=character.pk,
        sheet=character.step,
        side=appearance.side,
        group=re.sub(r" \d+$", "", character.name).casefold(),
        hidden=appearance.hidden,
        real_dice=bool(for_all) or rolls_real_dice(character),
    )


def usual_settings(campaign: Campaign) -> Settings:
    """Those of its last combat."""
    last = StepCombat.objects.filter(encounter__scene__campaign=campaign).order_by("pk").last()
    return last.combat.settings if last else Settings()


class CombatStore:
    def __init__(self, campaign: Campaign, clash: StepCombat) -> None:
        cast = Appearance.of(campaign).filter(
            scene=clash.encounter.scene_id, present=True, onlooker=False
        )
        cast = cast.select_related("character__seat", "character__lent_to")
        self.clash = clash
        self.appearances = {each.character_id: each for each in cast}
        fighters = self.fighters(clash.combat.settings)
        self.fight = CombatSnapshot(clash.combat, tables_of(campaign), fighters).tidied()

    def fighters(self, settings: Settings) -> tuple[Combatant, ...]:
        return tuple(combatant_of(each, settings) for each in self.appearances.values())

    @property
    def hidden(self) -> set[int]:
        return {each.id for each in self.fight.fighters if each.hidden}


class CombatChange(CombatStore):
    """A combat inside a transaction. Replace `fight`, and `save` writes the rows and the log."""

    def __init__(
        self, transaction: CampaignTransaction, clash: StepCombat, stack: ExitStack
    ) -> None:
        super().__init__(transaction.campaign, clash)
        self.transaction = transaction
        self.stack = stack
        self.before = self.fight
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
        transaction = self.transaction
        fight = flow.advance(self.fight, self.dice_of)
        self.stack.close()
        fallen = []
        for fighter in fight.fighters:
            character = self.appearances[fighter.id].character
            if fighter.sheet.helpless and fighter.sheet.wounds > character.step.wounds:
                fallen.append(character)
            if fighter.sheet != character.sheet:
                transaction.update(character, sheet=fighter.sheet)
        for event in fight.events:
            transaction.log(
                events.CombatEventLogged(event, self.clash.encounter.scene_id),
                secret=narration.is_about_someone_unseen(event, self.hidden),
            )
            self._rely_on(getattr(event, name, None) for name in ("character", "target"))
        transaction.update(self.clash, combat=self._as_told(fight))
        remind(transaction, ability_moments.in_events(fight))
        for character in fallen:
            games.of(transaction.campaign).play.on_helpless(transaction, character)
        if transaction.changes and not transaction.entries:
            self.note(None, "The combat goes on")

    def _as_told(self, fight: CombatSnapshot) -> Combat:
        hidden = self.hidden
        seen = [e for e in fight.events if not narration.is_about_someone_unseen(e, hidden)]
        threatens = bool(flow.choice(fight)) and any(
            isinstance(event, Threatened) for event in seen
        )
        before = fight.combat.telling or Telling()
        telling = beats.after(before, seen, threatens)
        return fight.combat if telling == before else fight.combat.but(telling=telling)

    def _rely_on(self, characters: Iterable[int | None]) -> None:
        """So that a fighter's entrance cannot be undone from under what happened since."""
        for who in filter(None, characters):
            self.transaction.rely_on(self.appearances[who], "present")


@contextmanager
def changing_combat(transaction: CampaignTransaction, clash: StepCombat) -> Iterator[CombatChange]:
    clash = transaction.fresh(clash)
    if clash.encounter.ended or clash.encounter.paused:
        raise Stale(f"The combat is {'over' if clash.encounter.ended else 'paused'}.")
    with ExitStack() as stack:
        change = CombatChange(transaction, clash, stack)
        yield change
        change.save()


@contextmanager
def write_combat(seat: Seat, clash: StepCombat) -> Iterator[CombatChange]:
    with write(seat) as transaction, changing_combat(transaction, clash) as change:
        yield change
