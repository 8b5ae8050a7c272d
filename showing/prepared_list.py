"""What is prepared for a scene, on the GM's Play page."""

from dataclasses import replace

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Campaign
from notes.models import PageKind
from scenes.models import Illustration, Scene, SceneTie
from showing import controls
from showing.controls import Row
from showing.subjects import Choice, Kind


@prepared
def _handouts(scene_id: int) -> QuerySet[SceneTie, int]:
    ties = SceneTie.objects.filter(scene=scene_id).exclude(note__page_kind=PageKind.THREAD)
    return ties.values_list("note", flat=True)


@prepared
def _pictures(scene_id: int) -> QuerySet[Illustration, tuple[int, str]]:
    pictures = Illustration.objects.filter(scene=scene_id, picture__deleted_at=None)
    return pictures.values_list("picture", "picture__name")


@prepared
def _scene(scene_id: int) -> QuerySet[Scene]:
    return Scene.everything.filter(pk=scene_id)


def scene_of(campaign: Campaign, scene_id: int) -> Scene:
    return campaign.once(("scene", scene_id), _scene, scene_id)[0]


def _rows(campaign: Campaign, scene_id: int) -> list[Row]:
    names = dict(_pictures(scene_id))
    choices = [Choice(Kind.NOTE, pk) for pk in _handouts(scene_id)]
    choices += [Choice(Kind.PICTURE, pk) for pk in names]

    def named(row: Row) -> Row:
        choice = row.control.choice
        name = names[choice.id] if choice.kind is Kind.PICTURE else ""
        return replace(row, card=replace(row.card, title=name)) if name else row

    def placed(row: Row) -> Row:
        """The table sees the scene's own picture without its being shown."""
        control = row.control
        if control.state or control.choice.kind is not Kind.PICTURE:
            return row
        if control.choice.id != scene_of(campaign, scene_id).picture_id:
            return row
        return replace(row, control=replace(control, state="behind the scene"))

    return [placed(named(each)) for each in controls.rows_for(campaign, choices)]


def rows_of(campaign: Campaign, scene_id: int) -> list[Row]:
    return campaign.once(("prepared", scene_id), _rows, campaign, scene_id)
