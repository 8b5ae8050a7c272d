from django import template

from campaigns.web import addresses, view_as

register = template.Library()
register.filter("seen_by", view_as.address)


@register.simple_tag(takes_context=True)
def shared_origin(context: template.RequestContext) -> str:
    return addresses.shared_origin(context["request"])[0]


@register.simple_tag(takes_context=True)
def address_menu(context: template.RequestContext) -> list[tuple[addresses.Address, bool]]:
    return addresses.menu(context["request"])
