"""What a fighter is asked for, as the page's query string would have it."""

from django.http import HttpRequest, QueryDict

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.responses import number_in
from encounters.step.actions import moment
from encounters.step.forms import ModifiersForm
from encounters.step.options import Cards
from encounters.step.panels import Panel, panel
from rules.step.combat.state import CombatSnapshot


def requested_panel(
    request: HttpRequest, fight: CombatSnapshot, who: int, viewpoint: Viewpoint, cards: Cards
) -> Panel | None:
    """With the weapon that the query string picks, and its modifiers for this one action."""
    picked = request.GET if number_in(request, "for") == who else QueryDict()
    form = ModifiersForm(fight.tables, picked)
    is_current = picked.get("at") == moment(fight, who)
    modifiers = form.modifiers if is_current and form.is_valid() else ()
    return panel(fight, who, viewpoint, picked.get("weapon", ""), modifiers, is_current, cards)
