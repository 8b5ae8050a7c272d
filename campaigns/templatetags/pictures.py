from typing import Any

from django import template

from campaigns import images
from campaigns.pictures import formats

register = template.Library()


@register.inclusion_tag("campaigns/_picture_input.html")
def picture_input(label: str = "", multiple: bool = False) -> dict[str, Any]:
    """It offers, and says, just what this install can read."""
    return {
        "label": label,
        "multiple": multiple,
        "accept": ",".join(each.accept for each in formats.readable().values()),
        "kinds": formats.named(),
        "megabytes": images.MAX_MEGABYTES,
        "megapixels": images.MAX_MEGAPIXELS,
    }
