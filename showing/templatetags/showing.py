from django import template

from campaigns.models import Campaign, Seat

register = template.Library()


@register.simple_tag
def show_buttons(campaign: Campaign, kind: str, pk: int, style: str = "") -> str:
    return ""


@register.simple_tag
def prepared_for_scene(campaign: Campaign, scene_id: int) -> str:
    return ""


@register.simple_tag
def on_show_for_gm(campaign: Campaign, scene_id: int = 0) -> str:
    return ""


@register.simple_tag
def read_aloud_switch(campaign: Campaign, scene_id: int) -> str:
    return ""


@register.simple_tag
def on_the_tv(campaign: Campaign) -> str:
    return ""


@register.simple_tag
def on_show_line(seat: Seat) -> str:
    return ""


@register.simple_tag
def read_aloud(seat: Seat, scene_id: int) -> str:
    return ""
