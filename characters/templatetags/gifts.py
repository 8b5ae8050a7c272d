from django import template

from rules.sixten import gift_use
from rules.sixten.gifts import AnyGift
from rules.sixten.sheet import Pc, Sheet

register = template.Library()
register.filter("gift_in_words", gift_use.in_words)


@register.filter
def any_time_gifts(sheet: Sheet) -> list[tuple[AnyGift, str, bool]]:
    """Each with why not now, or "", and whether it works on someone else."""
    gifts = gift_use.any_time(sheet) if isinstance(sheet, Pc) else {}
    return [(gift, why_not, gift_use.needs_target(gift)) for gift, why_not in gifts.items()]
