"""For the pages of apps below this one."""

from typing import Any

from django import template

from campaigns.models import Seat
from characters.models import Character
from maps.panels import on_person

register = template.Library()


@register.inclusion_tag("maps/_on_person.html")
def pinned_on(seat: Seat, character: Character) -> dict[str, Any]:
    return {"pinned_on": on_person(seat, character)}
