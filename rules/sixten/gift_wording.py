"""What a house Gift does, in words. The book's Gifts say it in their text."""

from rules.sixten.dice import Pool
from rules.sixten.gifts import AnyGift, GiftMoment, GiftPrice, HouseGift
from rules.sixten.house.applying import in_words
from rules.sixten.thresholds import Threshold
from rules.wording import listed

WHEN = {
    GiftMoment.BEFORE_ROLL: "Before you roll {}",
    GiftMoment.AFTER_SUCCESS: "After a success on {}",
    GiftMoment.AFTER_SIX: "After a set on {} whose d6 shows 6",
    GiftMoment.AFTER_TEN: "After a set on {} whose d10 shows 10",
    GiftMoment.AFTER_PERFECT: "After a 6/10 on {}",
    GiftMoment.AFTER_COLLISION: "After a collision on {}",
    GiftMoment.ANY_TIME: "At any time",
}


def gift_terms(gift: AnyGift) -> str:
    if not isinstance(gift, HouseGift):
        return ""
    rolled = f"{gift.skill.label} ({gift.field.label})" if gift.field else gift.skill.label
    when = WHEN[gift.moment].format(rolled)
    if price := _price(gift.price):
        when += f", for {price}"
    if gift.once_a_scene:
        when += ", once a scene"
    does = [gift.dice.as_modifier] if gift.dice != Pool() else []
    for effect in gift.effects:
        does.append(in_words(effect) + (" for the target" if effect.on_other else ""))
    return f"{when}: {'; '.join(does)}." if does else f"{when}."


def _price(price: GiftPrice) -> str:
    costs = [(price.xp, "XP"), *((getattr(price, each), each.short) for each in Threshold)]
    return listed(f"{number} {unit}" for number, unit in costs if number)
