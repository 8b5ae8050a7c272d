from django import template

from campaigns.qr_codes import qr_code
from campaigns.web import addresses, view_as

register = template.Library()
register.filter("seen_by", view_as.address)
register.simple_tag(qr_code.__wrapped__)  # a link that resets a password is not kept in memory


@register.simple_tag(takes_context=True)
def shared_origin(context: template.RequestContext) -> str:
    return addresses.shared_origin(context["request"])[0]


@register.simple_tag(takes_context=True)
def shared_links(context: template.RequestContext, path: str) -> list[tuple[str, str]]:
    """Each with whom it is for."""
    near = shared_origin(context)
    far = addresses.public_origin()
    links = [("On this network", near + path)]
    return [*links, ("Through the tunnel", far + path)] if far not in ("", near) else links


@register.simple_tag(takes_context=True)
def address_menu(context: template.RequestContext) -> list[tuple[addresses.Address, bool]]:
    return addresses.menu(context["request"])
