"""A scene's kind, place, date and backdrop. They can be set right after it is played, too."""

from typing import Any

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from notes import access
from notes import actions as notes
from notes.models import Note, PageKind
from rules.errors import RuleError
from scenes.events import SceneFact, SceneSet
from scenes.game import scenes_of
from scenes.models import Scene


def set_kind(seat: Seat, scene: Scene, kind: str) -> None:
    if kind and kind not in scenes_of(seat.campaign).kinds:
        raise RuleError("This game has no scenes of that kind.")
    with write(seat) as transaction:
        _set(transaction, scene, SceneFact.KIND, kind=kind)


def set_backdrop(seat: Seat, scene: Scene, backdrop: str) -> None:
    with write(seat) as transaction:
        _set(transaction, scene, SceneFact.BACKDROP, backdrop=backdrop)


def set_date(seat: Seat, scene: Scene, moment: int | None) -> None:
    with write(seat) as transaction:
        _set(transaction, scene, SceneFact.DATE, dated=moment)


def set_place(seat: Seat, scene: Scene, place: Note | None) -> None:
    with write(seat) as transaction:
        if place:
            kind = access.titled(seat).filter(pk=place.pk).values_list("page_kind", flat=True)
            if not kind:
                raise Stale("That place is in the bin.")
            if kind[0] != PageKind.PLACE:
                raise RuleError(f"“{place}” is not a place.")
        _set(transaction, scene, SceneFact.PLACE, place_id=place.pk if place else None)


def set_new_place(seat: Seat, scene: Scene, title: str) -> Note:
    """Undo takes the scene out of it, and leaves the place."""
    with write(seat) as transaction:
        place = notes.add(transaction, seat, title, "")
        Note.objects.filter(pk=place.pk).update(page_kind=PageKind.PLACE)
        _set(transaction, scene, SceneFact.PLACE, place_id=place.pk)
        return place


def _set(transaction: CampaignTransaction, scene: Scene, fact: SceneFact, **value: Any) -> None:
    transaction.update(transaction.fresh(scene), **value)
    if not transaction.changes:
        raise Stale("That is so already.")
    transaction.log(SceneSet(scene.pk, fact), secret=True)
