from typing import Any

from django import template

from campaigns import images
from campaigns.pictures import formats

register = template.Library()


@register.inclusion_tag("pictures/_picker_button.html", takes_context=True)
def picture_picker(
    context: template.Context,
    post_to: str,
    label: str,
    for_map: bool = False,
    removable: bool = False,
    classes: str = "",
) -> dict[str, Any]:
    """A button that offers the library or an upload. `notes.pictures.chosen` reads the choice."""
    return {
        "campaign_id": context.get("campaign_id") or context["seat"].campaign_id,
        "post_to": post_to,
        "label": label,
        "for_map": for_map,
        "removable": removable,
        "classes": classes,
    }


@register.inclusion_tag("campaigns/_picture_input.html")
def picture_input(
    label: str = "", multiple: bool = False, field_id: str = "picture"
) -> dict[str, Any]:
    """It offers, and says, just what this install can read."""
    return {
        "label": label,
        "multiple": multiple,
        "field_id": field_id,
        "accept": ",".join(each.accept for each in formats.readable().values()),
        "kinds": formats.named(),
        "megabytes": images.MAX_MEGABYTES,
        "megapixels": images.MAX_MEGAPIXELS,
    }


@register.simple_tag
def picture_megabytes() -> int:
    return images.MAX_MEGABYTES
