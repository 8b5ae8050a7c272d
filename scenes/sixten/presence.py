from campaigns.door import Door
from characters.models import Character
from rules.sixten.effects import Subject
from rules.sixten.scene import Visit
from scenes.models import Appearance


class Presence:
    """A character as she stands now, with her visit to the scene that she is in, if any."""

    def __init__(self, door: Door, character: Character) -> None:
        self.door, self.character = door, door.fresh(character)
        self.appearance = Appearance.objects.filter(character=character, present=True).first()

    @property
    def subject(self) -> Subject:
        return Subject(self.character.sixten, self.appearance.visit if self.appearance else Visit())

    @property
    def is_unseen(self) -> bool:
        """Whether what happens to her is kept from the table."""
        if self.appearance:
            return self.appearance.hidden
        return self.character.is_gmc

    def save(self, subject: Subject) -> None:
        self.door.update(self.character, sheet=subject.sheet)
        if self.appearance:
            self.door.update(self.appearance, visit=subject.visit)
