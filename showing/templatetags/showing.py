"""For the pages of other apps. Those that take a campaign, but `on_the_tv`, are for GMs only."""

from typing import Any

from django import template
from django.db.models import QuerySet

from campaigns.access import the_table
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Seat
from loot import panels as loot_panels
from loot.game import has_loot
from notes.links import LinkIndex
from showing import access, blocks, contents, controls, inbox, prepared_list
from showing.cards import card_for
from showing.controls import Control
from showing.models import SentScript, Sort
from showing.subjects import Choice, Kind

register = template.Library()

ON_THE_FRONT_PAGE = 5

Values = dict[str, Any]


@register.inclusion_tag("showing/_buttons.html")
def show_buttons(campaign: Campaign, kind: str, pk: int, style: str = "") -> Values:
    """`small` ones, for a list, cost no query each and do not say how it stands.

    `page` ones say that they are for the page, as they stand near those of its map.
    """
    choice = Choice(Kind(kind), pk)
    control: Control | None
    if style == "small":
        control = Control(choice, controls.phones_of(campaign))
    else:
        control = controls.control_for(campaign, choice)
    return {"campaign_id": campaign.pk, "control": control, "style": style}


@register.inclusion_tag("showing/_prepared.html")
def prepared_for_scene(campaign: Campaign, scene_id: int) -> Values:
    loot = None
    if has_loot(campaign):
        loot = loot_panels.in_play(campaign, prepared_list.scene_of(campaign, scene_id))
    rows = prepared_list.rows_of(campaign, scene_id)
    return {"campaign_id": campaign.pk, "rows": rows, "panel": loot}


@register.inclusion_tag("showing/_on_show.html")
def on_show_for_gm(campaign: Campaign, scene_id: int = 0) -> Values:
    """Unless the scene's own list has it."""
    on_tv = contents.on_screen(campaign)
    if on_tv and scene_id:
        is_listed = any(row.control.on_tv for row in prepared_list.rows_of(campaign, scene_id))
        on_tv = None if is_listed else on_tv
    return {"campaign_id": campaign.pk, "on_tv": on_tv}


@register.simple_tag
def is_map_on_tv(campaign: Campaign, note_id: int) -> bool:
    slide = access.current_slide(campaign)
    return slide is not None and (slide.sort, slide.note_id) == (Sort.MAP, note_id)


@prepared
def _sent(campaign_id: int) -> QuerySet[SentScript, int]:
    return access.sent_scripts(campaign_id).values_list("scene", flat=True)


def _is_sent(campaign: Campaign, scene_id: int) -> bool:
    return scene_id in campaign.once("sent scripts", _sent, campaign.pk)


@register.inclusion_tag("showing/_aloud_switch.html")
def read_aloud_switch(campaign: Campaign, scene_id: int) -> Values:
    is_sent = _is_sent(campaign, scene_id)
    return {"campaign_id": campaign.pk, "scene_id": scene_id, "is_sent": is_sent}


@register.inclusion_tag("showing/_tv.html")
def on_the_tv(campaign: Campaign) -> Values:
    return {"campaign_id": campaign.pk, "shown": contents.on_screen(campaign)}


@register.inclusion_tag("showing/_line.html")
def on_show_line(seat: Seat) -> Values:
    campaign = seat.campaign
    slide = access.current_slide(campaign)
    if slide is None:
        return {}
    table = the_table(campaign)
    return {"card": campaign.once("slide's card", card_for, table, slide.subject)}


@register.inclusion_tag("showing/_aloud.html")
def read_aloud(seat: Seat, scene_id: int) -> Values:
    if seat.is_gm or not _is_sent(seat.campaign, scene_id):
        return {}
    text = access.scripts_for(seat).filter(subject=scene_id).first()
    return {"blocks": blocks.of_note(LinkIndex(seat), text) if text else (), "scene_id": scene_id}


@register.simple_tag
def has_unread(seat: Seat) -> bool:
    return access.waiting_for(seat).has_unread


@register.simple_tag
def unread_pages(seat: Seat) -> list[str]:
    """Their ids, as the rows of the tree spell them."""
    return sorted({str(each.note_id) for each in inbox.unread_subjects(seat) if each.note_id})


@register.inclusion_tag("showing/_mark_read.html")
def mark_read(seat: Seat, kind: str, pk: int) -> Values:
    """The page says that it is being read. A GM who looks through the player's eyes does not."""
    unread = [] if seat.previewed else inbox.unread_subjects(seat)
    ids = (each.character_id if kind == Kind.PERSON else each.note_id for each in unread)
    return {"campaign_id": seat.campaign_id, "kind": kind, "pk": pk, "is_unread": pk in ids}


@register.inclusion_tag("showing/_shown_to_you.html")
def shown_to_you(seat: Seat) -> Values:
    received = list(inbox.received(seat).items())
    return {
        "campaign_id": seat.campaign_id,
        "lines": inbox.lines(seat, received[:ON_THE_FRONT_PAGE]),
        "total": len(received),
    }
