"""Tying a thread or a handout to the scenes that it bears on."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from notes import access
from notes.models import Note, PageKind
from rules.errors import RuleError
from scenes.models import Scene, SceneTie
from world.events import PageTied

TIED_KINDS = (PageKind.THREAD, PageKind.HANDOUT)


def tie(seat: Seat, scene: Scene, note: Note) -> SceneTie:
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        found = access.titled(seat).filter(pk=note.pk).only("title", "page_kind", "author").first()
        if found is None:
            raise Stale("That page is in the bin.")
        if found.page_kind not in TIED_KINDS or not found.is_gms:
            raise RuleError("Only a GM’s thread or handout can be tied to a scene.")
        if SceneTie.objects.filter(scene=scene, note=found).exists():
            raise Stale(f"“{found}” is tied to “{scene}” already.")
        transaction.log(PageTied(scene.pk, found.title, is_tied=True), secret=True)
        return transaction.create(SceneTie(scene=scene, note=found))


def untie(seat: Seat, scene: Scene, note: Note) -> None:
    with write(seat) as transaction:
        ties = list(SceneTie.objects.filter(scene=scene, note=note))
        if not ties:
            raise Stale(f"“{note}” is not tied to “{scene}”.")
        for each in ties:  # an Undo can have brought back a second
            transaction.delete(each)
        transaction.log(PageTied(scene.pk, note.title, is_tied=False), secret=True)
