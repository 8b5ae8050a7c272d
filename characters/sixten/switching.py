"""What switching an Option does to the sheets that a campaign has already."""

from campaigns.history.transaction import CampaignTransaction
from characters.models import Character
from characters.sixten import events
from rules.sixten import growth
from rules.sixten.house.options import Options
from rules.sixten.sheet import Pc
from rules.sixten.thresholds import Threshold


def follow_options(transaction: CampaignTransaction, before: Options, after: Options) -> None:
    for pc in Character.objects.filter(campaign=transaction.campaign, is_gmc=False):
        old = pc.sixten
        assert isinstance(old, Pc)
        new = growth.after_switch(old, before, after)
        if new != old:
            transaction.update(pc, sheet=new)
            transaction.log(_topped_up(pc, old, new))


def _topped_up(pc: Character, old: Pc, new: Pc) -> events.SheetToppedUp:
    slots = [
        (skill, len(new.slots.get(skill, ())) - len(old.slots.get(skill, ())))
        for skill in growth.FEELINGS
    ]
    points = [(each, new.thresholds[each].most - old.thresholds[each].most) for each in Threshold]
    return events.SheetToppedUp(
        character=pc.pk,
        slots=tuple((skill, gained) for skill, gained in slots if gained),
        points=tuple((threshold, gained) for threshold, gained in points if gained),
    )
