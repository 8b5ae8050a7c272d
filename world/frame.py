"""What every World page has around it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.live.pages import Page
from campaigns.models import Seat
from campaigns.web.context import Context
from notes.icons import icon_of
from world import kinds, last_change
from world.last_change import Offer
from world.outline import Outline
from world.tree import Tree, cookie_name, tree_for

SCRIPTS = ("js/world_tree.js",)
STYLES = ("css/world_tree.css", "css/world.css")


@dataclass(frozen=True)
class Frame(Context):
    tree: Tree
    tree_cookie: str
    new_kinds: list[tuple[str, str, str]]  # each with its label and icon
    last_change: Offer | None


def frame_for(
    request: HttpRequest, seat: Seat, outline: Outline, current: int | None = None
) -> Frame:
    return Frame(
        tree=tree_for(request, seat, outline, current),
        tree_cookie=cookie_name(seat.campaign_id),
        new_kinds=[(kind.value, kind.label, icon_of(kind)) for kind in kinds.PLURALS],
        last_change=last_change.offer(request, seat),
    )


def world_page(
    title: str,
    template: str,
    context: Context,
    scripts: Sequence[str] = (),
    styles: Sequence[str] = (),
) -> Page:
    return Page(
        title,
        "notes",
        template,
        context,
        scripts=[*dict.fromkeys([*SCRIPTS, *scripts])],
        styles=[*dict.fromkeys([*STYLES, *styles])],
    )
