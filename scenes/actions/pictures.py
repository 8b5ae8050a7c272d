"""A scene's pictures. Each is the GM's alone, except while it is on show in a started scene."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Picture, Seat
from notes.pictures.access import check_still_there
from rules.errors import RuleError
from scenes import events
from scenes.models import Illustration, Scene

MAX_PICTURES = 12


def add(seat: Seat, scene: Scene, encoded: list[bytes]) -> list[Illustration]:
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        check_room(scene, len(encoded))
        transaction.log(events.ScenePrepared(scene.pk, "given a picture"), secret=True)
        pictures = [
            Picture.objects.create(campaign=transaction.campaign, jpeg=each) for each in encoded
        ]
        return [transaction.create(Illustration(scene=scene, picture=each)) for each in pictures]


def take_from_library(seat: Seat, scene: Scene, picture: Picture) -> Illustration:
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        check_still_there(picture)
        if Illustration.objects.filter(scene=scene, picture=picture).exists():
            raise Stale("The scene has that picture already.")
        check_room(scene, 1)
        transaction.log(events.ScenePrepared(scene.pk, "given a picture"), secret=True)
        return transaction.create(Illustration(scene=scene, picture=picture))


def check_room(scene: Scene, more: int) -> None:
    if Illustration.objects.filter(scene=scene).count() + more > MAX_PICTURES:
        raise RuleError(f"A scene holds at most {MAX_PICTURES} pictures.", "picture")


def show(seat: Seat, illustration: Illustration, on: bool) -> None:
    with write(seat) as transaction:
        illustration = transaction.fresh(illustration)
        scene = transaction.fresh(illustration.scene)
        if on != (scene.picture_id == illustration.picture_id):
            transaction.update(scene, picture_id=illustration.picture_id if on else None)
            transaction.log(events.PictureShown(scene.pk, on), secret=True)


def set_deleted(seat: Seat, illustration: Illustration, deleted: bool) -> None:
    with write(seat) as transaction:
        scene = transaction.fresh(illustration.scene)
        if deleted:
            transaction.delete(transaction.fresh(illustration))
            if scene.picture_id == illustration.picture_id:
                transaction.update(scene, picture_id=None)
        else:
            if not Illustration.everything.filter(pk=illustration.pk, erased_at=None).exists():
                raise RuleError("That picture has been erased from the bin, for good.")
            check_room(scene, 1)
            transaction.restore(illustration)
        how = "left with a picture less" if deleted else "given a picture back"
        transaction.log(events.ScenePrepared(scene.pk, how), secret=True)
