import re
from collections.abc import Mapping

from campaigns.web.responses import cleaned
from encounters.actions import Lineup
from scenes.forms import SideForm


def lineup(data: Mapping[str, object]) -> Lineup:
    """From a field `side-<appearance>` for each GMC."""
    named = (re.fullmatch(r"side-([0-9]{1,18})", name) for name in data)
    sides = {
        int(name[1]): cleaned(SideForm({"side": data[name[0]]}))["side"] for name in named if name
    }
    return Lineup(sides, is_among_the_party=bool(data.get("no_foes")))
