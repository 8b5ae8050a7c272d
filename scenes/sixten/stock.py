from campaigns.models import Campaign
from characters.models import Character
from rules.errors import RuleError
from rules.sixten import gmcs
from rules.sixten.sheet import Gmc, Sheet


def fresh_extra(campaign: Campaign, name: str, like: Sheet) -> Character:
    if not isinstance(like, Gmc):
        raise RuleError("Extras can be like a GMC, but not like a PC.")
    sheet = gmcs.fresh_copy(like)
    return Character(campaign=campaign, name=name, is_gmc=True, is_extra=True, sheet=sheet)
