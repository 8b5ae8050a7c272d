from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import new_token
from campaigns.web.once import FIELD

register = template.Library()


@register.simple_tag
def once() -> SafeString:
    """For every form that is posted as a whole page."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, new_token())
