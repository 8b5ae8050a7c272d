"""The campaign's ships, and other things whose repair will not last."""

from rules.clock import duration
from rules.sixten.dice import Pool
from rules.state import LabelledEnum, State


class Damage(LabelledEnum):
    """From best to worst. Anything but a ship is only ever sound or damaged."""

    SOUND = "sound"
    DAMAGED = "damaged"
    BATTERED = "battered"
    SUNK = "sunk"

    @property
    def label(self) -> str:
        return "Badly damaged" if self is Damage.BATTERED else self.value.title()

    @property
    def level(self) -> int:
        return list(Damage).index(self)

    @property
    def dice(self) -> Pool:
        """On Sailing rolls."""
        return {Damage.DAMAGED: Pool(d6=-1), Damage.BATTERED: Pool(d10=-1)}.get(self, Pool())


def worst(*damages: Damage) -> Damage:
    return max(damages, key=lambda damage: damage.level)


class Repairable(State, frozen=True):
    name: str
    is_ship: bool = True
    damage: Damage = Damage.SOUND
    holds: int = 0  # the minutes until its repair gives way
    relapse: Damage = Damage.SOUND  # what that repair covers
    code: str = ""  # names it in a roll, through a rename or an archive; empty until it is saved

    @property
    def needs_repair(self) -> bool:
        return self.damage is not Damage.SOUND or self.holds > 0

    @property
    def status(self) -> str:
        if self.damage is Damage.SOUND and self.holds:
            return "Patched"
        return "Broken" if self.needs_repair and not self.is_ship else self.damage.label

    @property
    def notes(self) -> str:
        dice = self.damage.dice.as_modifier if self.is_ship else ""
        penalty = f"{dice} to Sailing." if dice else ""
        lapse = f"The repair gives way in {duration(self.holds)}." if self.holds else ""
        return f"{penalty} {lapse}".strip()

    @property
    def damages(self) -> list[tuple[Damage, str]]:
        """Those that the GM can set, each with its name."""
        if self.is_ship:
            return [(each, each.label) for each in Damage]
        return [(Damage.SOUND, "Mended for good"), (Damage.DAMAGED, "Broken")]

    def with_damage(self, damage: Damage) -> "Repairable":
        """For good: no earlier repair will give way."""
        return self.but(damage=damage, holds=0, relapse=Damage.SOUND)

    def damaged(self) -> "Repairable":
        if self.damage in (Damage.BATTERED, Damage.SUNK):
            return self.with_damage(Damage.SUNK)
        return self.but(damage=list(Damage)[self.damage.level + 1])

    def patched(self, minutes: int) -> "Repairable":
        relapse = worst(self.damage, self.relapse)
        return self.but(damage=Damage.SOUND, holds=minutes, relapse=relapse)

    def after(self, minutes: int) -> "Repairable":
        if self.holds > minutes:
            return self.but(holds=self.holds - minutes)
        return self.with_damage(worst(self.damage, self.relapse))
