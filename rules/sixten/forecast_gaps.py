"""What could bear on a fight, but takes a choice that a forecast cannot make."""

from collections.abc import Iterator

from rules.sixten import gift_use, slots
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.gifts import AnyGift, Gift, GiftMoment, HouseGift
from rules.sixten.sheet import Gmc, Pc
from rules.sixten.skills import Skill
from rules.wording import listed

# The book's Gifts that a player can turn to in any round, whatever the attack.
WHATEVER_THE_ROLL = (Gift.DELIBERATE_MADNESS, Gift.RED_MIST, Gift.PASSION)


def gaps(fight: Fight) -> Iterator[str]:
    """Of a fight in which everyone has declared."""
    for fighter in fight.standing:
        sheet = fighter.sheet
        name = fighter.name
        if isinstance(sheet, Pc):
            if gifts := listed(each.label for each in _chosen_gifts(fighter, sheet)):
                yield f"{name}’s {gifts}: the player chooses when."
            if any(sheet.herbs.values()) or sheet.house_herbs:
                yield f"{name}’s herbs."
            if any(slots.filled(sheet, Skill.LOVE)) and not fight.conflict.is_argument:
                yield f"{name}’s Love dice for protecting someone."
        if isinstance(sheet, Gmc) and sheet.situational_flaw and not fighter.visit.in_situation:
            yield f"{name}’s Flaw, “{sheet.situational_flaw}”: you say when it applies."
        if fight.conflict.is_argument and slots.memory_armor(sheet):
            yield f"{name}’s memories: you say which of them count."


def _chosen_gifts(fighter: Fighter, sheet: Pc) -> list[AnyGift]:
    trial = fighter.trial
    attached = gift_use.attached(sheet, trial) if trial else []
    return [
        gift
        for gift in sheet.gifts
        if _suits_any_roll(gift) or (gift in attached and not _comes_by_itself(gift))
    ]


def _suits_any_roll(gift: AnyGift) -> bool:
    if isinstance(gift, HouseGift):
        return gift.moment is GiftMoment.ANY_TIME
    return gift in WHATEVER_THE_ROLL


def _comes_by_itself(gift: AnyGift) -> bool:
    if isinstance(gift, HouseGift):
        return gift.moment is not GiftMoment.BEFORE_ROLL and gift_use.is_free(gift)
    is_chosen = gift in gift_use.DECLARED or gift is Gift.HISTRIONICS
    return gift_use.is_free(gift) and not is_chosen
