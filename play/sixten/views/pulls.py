"""The page on which the GM has a GMC pull for a task."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Region
from campaigns.web.responses import action, cleaned
from characters.models import Character
from play.sixten import task_menus
from play.sixten.actions import pulls
from play.sixten.forms import PullForForm
from play.sixten.gm_rows import COMING_ENTRIES
from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import Task
from scenes.models import Appearance


@dataclass(frozen=True)
class PullPage(Region):
    template = "play/sixten/pull.html"

    appearance: Appearance
    coming: tuple[Set | None, ...]
    tasks: list[tuple[Skill, list[Task]]]
    targets: list[Character]


def _others(appearance: Appearance) -> list[Character]:
    cast = Appearance.objects.filter(scene=appearance.scene_id, present=True)
    others = cast.exclude(pk=appearance.pk).select_related("character")
    return [each.character for each in others.order_by("character__is_gmc", "pk")]


@live(GM)
def pull_page(request: HttpRequest, seat: Seat, appearance_id: int) -> Page:
    appearance = access.get(seat, Appearance, appearance_id)
    profile = appearance.sixten_plan.profile if appearance.present else None
    house = task_menus.house_categories(seat.campaign, [appearance.character])
    region = PullPage(
        appearance=appearance,
        coming=profile.pull(appearance.sixten_visit.place, COMING_ENTRIES) if profile else (),
        tasks=task_menus.by_skill(house),
        targets=_others(appearance),
    )
    return Page(f"Pull for {appearance.character}", "call", region.template, region)


@action(GM)
def pull_for(request: HttpRequest, seat: Seat, appearance_id: int) -> str:
    appearance = access.get(seat, Appearance, appearance_id)
    house = task_menus.house_categories(seat.campaign, [appearance.character])
    values = cleaned(PullForForm(request.POST, house))
    target = next((each for each in _others(appearance) if each.pk == values["target"]), None)
    if values["target"] and target is None:
        raise RuleError("Choose someone else who is in the scene.", "target")
    return pulls.pull_for(seat, appearance, values["task"], target, values["place"])
