from django import template

from campaigns.database import condition

register = template.Library()


@register.inclusion_tag("campaigns/storage_warning.html")
def storage_warning() -> dict[str, object]:
    """For the host alone, since it names folders on the server."""
    return {"damage": condition.damage, "backup_fault": condition.backup_fault}
