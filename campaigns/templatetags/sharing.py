from django import template

from campaigns import addresses, previews

register = template.Library()
register.filter("seen_by", previews.address)


@register.simple_tag(takes_context=True)
def shared_origin(context: template.RequestContext) -> str:
    return addresses.shared_origin(context["request"])[0]
