"""How the dice of a Step are drawn."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.templatetags.ui import die
from rules.step.dice import BONUS, Throw
from rules.step.steps import Step
from rules.wording import signed

register = template.Library()


@register.simple_tag
def throw(thrown: Throw) -> SafeString:
    """The dice of a Step, and their total."""
    faces = (die(f"d{sides}", face) for sides, face in thrown.shown)
    return format_html(
        '<span class="throw {}" role="img" aria-label="{}">{}<b data-after-tumble>{}</b></span>',
        _css_class(thrown),
        thrown,
        mark_safe("".join(faces)),
        thrown.total,
    )


def _css_class(thrown: Throw) -> str:
    if thrown.critical:
        return "critical"
    return "botch" if thrown.botch else ""


@register.filter
def faces(step: Step) -> range:
    """Every face that its dice, or a bonus die, can show."""
    return range(1, max(BONUS, *step.dice, 0) + 1)


@register.simple_tag
def step_dice(step: Step) -> SafeString:
    """A small blank die for each that a Step rolls. Its notation says the same in words."""
    blanks = (die(f"d{sides}", "") for sides in step.dice)
    return format_html(
        '<span class="pool-dice" aria-hidden="true">{}</span>', mark_safe("".join(blanks))
    )


@register.filter
def sources(step: Step) -> str:
    """Such as “Coordination 4, Ranged +2, Injured −1”."""
    (first, number), *more = step.parts
    return ", ".join([f"{first} {number}", *(f"{name} {signed(steps)}" for name, steps in more)])
