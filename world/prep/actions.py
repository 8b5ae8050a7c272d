from campaigns.history.transaction import write
from campaigns.models import Seat
from notes import actions as notes
from notes.models import Note, PageKind
from scenes.models import Scene, SceneTie
from world.events import PageTied


def tie_new_page(seat: Seat, scene: Scene, kind: PageKind, title: str) -> Note:
    """An empty handout or thread, to be written later. Undo takes back only the tie."""
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        note = notes.add(transaction, seat, title, "")
        Note.objects.filter(pk=note.pk).update(page_kind=kind)
        transaction.create(SceneTie(scene=scene, note=note))
        transaction.log(PageTied(scene.pk, title, is_tied=True), secret=True)
        return note
