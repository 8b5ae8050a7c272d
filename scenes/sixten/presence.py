from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.transaction import CampaignTransaction
from characters.models import Character
from rules.sixten.effects import EffectTarget
from rules.sixten.scene import Visit
from scenes.models import Appearance


@prepared
def _appearances(character_id: int) -> QuerySet[Appearance]:
    return Appearance.objects.filter(character=character_id, present=True)


class Presence:
    """A freshly loaded character, with the appearance in an open scene if there is one."""

    def __init__(self, transaction: CampaignTransaction, character: Character) -> None:
        self.transaction = transaction
        self.character = transaction.fresh(character)
        self.appearance = next(iter(_appearances(character.pk)), None)

    @property
    def subject(self) -> EffectTarget:
        visit = self.appearance.sixten_visit if self.appearance else Visit()
        return EffectTarget(self.character.sixten, visit)

    @property
    def is_unseen(self) -> bool:
        """Whether what happens to the character is kept from the table."""
        if self.appearance:
            return self.appearance.hidden
        return self.character.is_gmc

    def save(self, subject: EffectTarget) -> None:
        self.transaction.update(self.character, sheet=subject.sheet)
        if self.appearance:
            self.transaction.update(self.appearance, visit=subject.visit)
