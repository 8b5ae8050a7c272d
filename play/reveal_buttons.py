"""What `scenes/_reveal.html` needs, for a part of a page that is remembered."""

from dataclasses import dataclass

from scenes.models import Appearance


@dataclass(frozen=True)
class Mask:
    """Part of an `Appearance`, as plain data."""

    pk: int
    character: str
    entered: int | None
    is_masked: bool
    hidden: bool
    alias: str

    @classmethod
    def of(cls, appearance: Appearance) -> "Mask":
        return cls(
            pk=appearance.pk,
            character=appearance.character.name,
            entered=appearance.entered,
            is_masked=appearance.is_masked,
            hidden=appearance.hidden,
            alias=appearance.alias,
        )
