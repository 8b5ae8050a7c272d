from typing import Any

from django import template

from campaigns.history import undo
from campaigns.models import Campaign

register = template.Library()


@register.inclusion_tag("campaigns/_undo.html")
def undo_buttons(campaign: Campaign, only: str = "") -> dict[str, Any]:
    """`only` names kinds of log event, for a page where Undo must not reach back into play."""
    options = campaign.once("steps", lambda: undo.undo_options(campaign))
    if only:
        options = {name: it for name, it in options.items() if it and it.kind in only.split()}
    return {"campaign_id": campaign.pk, "only": only, **options}
