from django import template

from campaigns import addresses

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_origin(context: template.RequestContext) -> str:
    return addresses.shared_origin(context["request"])[0]
