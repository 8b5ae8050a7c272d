from django import template

from rules.sixten import gift_use

register = template.Library()
register.filter("gift_terms", gift_use.in_words)
