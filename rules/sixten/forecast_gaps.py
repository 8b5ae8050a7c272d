"""What could bear on a fight, but takes a choice that a forecast cannot make."""

from collections.abc import Callable, Iterator

from rules.sixten import gift_use, slots
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.gifts import AnyGift, Gift, GiftMoment, HouseGift
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import Skill
from rules.wording import listed

# The book's Gifts that a player can turn to in any round, whatever the attack.
WHATEVER_THE_ROLL = (Gift.DELIBERATE_MADNESS, Gift.RED_MIST, Gift.PASSION)


def gaps(fight: Fight) -> Iterator[str]:
    """Of a fight in which everyone has declared."""
    for fighter in fight.standing:
        sheet = fighter.sheet
        if isinstance(sheet, Pc):
            if gifts := listed(each.label for each in _chosen_gifts(fighter, sheet)):
                yield f"{fighter.name}’s {gifts}: the player chooses when."
        elif sheet.situational_flaw and not fighter.visit.in_situation:
            yield f"{fighter.name}’s Flaw, “{sheet.situational_flaw}”: you say when it applies."

    def those_with(has: Callable[[Sheet], object]) -> str:
        return listed(each.name for each in fight.standing if has(each.sheet))

    if fight.conflict.is_argument:
        if names := those_with(slots.memory_armor):
            yield f"The memories of {names}: you say which of them count."
    elif names := those_with(lambda it: isinstance(it, Pc) and slots.filled(it, Skill.LOVE)):
        yield f"The Love dice of {names}, for protecting someone."
    if names := those_with(_has_herbs):
        yield f"The herbs of {names}."


def _has_herbs(sheet: Sheet) -> bool:
    return isinstance(sheet, Pc) and (any(sheet.herbs.values()) or bool(sheet.house_herbs))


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
