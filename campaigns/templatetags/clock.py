from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.clock import clock_of
from campaigns.models import Campaign
from rules.clock import part_of_day, time_of_day

register = template.Library()


@register.simple_tag
def clock(campaign: Campaign) -> SafeString:
    """The date and time. Every frame has it, so it is worded once for all who watch."""
    return campaign.once("clock face", _face, campaign)


def _face(campaign: Campaign) -> SafeString:
    row = clock_of(campaign)
    part, light = part_of_day(row.now)
    return format_html(
        '<span class="clock"><i class="sky sky-{}" role="img" aria-label="{}"></i>'
        "<b>{}</b> <span>{}</span></span>",
        light,
        part,
        row.calendar.date_in_words(row.now),
        time_of_day(row.now),
    )
