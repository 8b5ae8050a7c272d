"""What the drawer shows for an address."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import ResolverMatch, resolve
from django.utils.http import urlencode

from campaigns.models import Seat
from campaigns.web.context import variables
from play.drawer.embedding import embedded
from play.drawer.routes import builders, openable
from play.drawer.trail import Trail

_COVER = re.compile(r'\s*(?:<div[^>]*>\s*)?<header class="banner')


@dataclass(frozen=True)
class Contents:
    title: str
    html: str
    url: str = ""  # of the same thing as a page
    id: str = "drawer-panel"
    scripts: Sequence[str] = ()
    styles: Sequence[str] = ()

    @property
    def has_cover(self) -> bool:
        """It starts with a picture and its own title, over which the drawer's buttons float."""
        return bool(_COVER.match(self.html))


@dataclass(frozen=True)
class Drawer:
    trail: Trail
    opens: str  # a pattern for the addresses that it can show
    contents: Contents | None  # of an address


def drawer_for(request: HttpRequest, seat: Seat) -> Drawer:
    trail = Trail.of(request)
    contents = _contents(request, seat, trail.shown) if trail.is_address else None
    return Drawer(trail, openable(), contents)


def _contents(request: HttpRequest, seat: Seat, address: str) -> Contents:
    """What has been deleted or undone must not take Play with it."""
    located, _, fragment = address.partition("#")
    within, _, query = located.partition("?")
    home = f"/c/{seat.campaign_id}/"
    path = home + within
    if fragment:
        query += f"&{urlencode({'at': fragment})}"
    try:
        match = resolve(path)
        arguments = dict(match.kwargs)
        arguments.pop("campaign_id", None)
        build = builders().get(match.url_name or "")
        if build is None or arguments.pop("game", seat.campaign.game) != seat.campaign.game:
            raise Http404
        page = build(_request_for(request, match, path, query), seat, **arguments)
    except (Http404, PermissionDenied):
        return Contents("No longer there", render_to_string("play/drawer/gone.html"))
    frame = {"campaign": seat.campaign, "campaign_id": seat.campaign_id, "is_gm": True}
    html = render_to_string(
        "play/drawer/page.html", frame | {"region": page.region} | variables(page.context)
    )
    # With ids of its own, one sheet never inherits what was typed into another.
    name = "drawer-" + "-".join(re.findall(r"\w+", within))
    html = embedded(html, prefix=f"{name}-")
    return Contents(
        title=page.title,
        html=html,
        url=home + address,
        id=name,
        scripts=page.scripts,
        styles=page.styles,
    )


def _request_for(request: HttpRequest, match: ResolverMatch, path: str, query: str) -> HttpRequest:
    inner = copy(request)
    inner.path = inner.path_info = path
    inner.resolver_match = match
    inner.META = request.META | {"QUERY_STRING": query}
    inner.GET = QueryDict(query)
    return inner
