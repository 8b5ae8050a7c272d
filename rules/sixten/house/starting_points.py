"""The book's entries as house entries, as nearly as an editor can say them."""

from typing import assert_never

from rules.sixten.conditions import TERMS, ConditionKind, HouseCondition
from rules.sixten.dice import Pool
from rules.sixten.gifts import GIFTS, Gift, GiftMoment, GiftPrice, HouseGift
from rules.sixten.herbs import Herb, HouseHerb
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.written_effect import BOOK_CONDITIONS
from rules.sixten.moods import Mood
from rules.sixten.profiles import HouseProfile, Profile
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold


def _point(threshold: Threshold, number: int = 1, on_other: bool = False) -> HouseEffect:
    return HouseEffect(EffectKind.POINTS, threshold, number, on_other=on_other)


def _next_roll(dice: Pool) -> HouseEffect:
    return HouseEffect(EffectKind.NEXT_ROLL, dice=dice)


def _mood(mood: Mood) -> HouseEffect:
    return HouseEffect(EffectKind.MOOD, mood=mood)


def _gift(moment: GiftMoment, *effects: HouseEffect, **more: object) -> HouseGift:
    return HouseGift(id="", name="", skill=Skill.BATTLE, moment=moment, effects=effects).but(**more)


_GIFTS = {
    Gift.BINDING_INSIGHT: _gift(
        GiftMoment.AFTER_PERFECT, _point(Threshold.SKEP), once_a_scene=True
    ),
    Gift.BRACE_YOURSELF: _gift(
        GiftMoment.BEFORE_ROLL, _point(Threshold.HP), dice=Pool(d6=-1), once_a_scene=True
    ),
    Gift.IRRESISTIBLE: _gift(GiftMoment.AFTER_PERFECT, _next_roll(Pool(d10=1))),
    Gift.PAINS_SWIFT_LESSON: _gift(GiftMoment.AFTER_COLLISION, _next_roll(Pool(d10=1))),
    Gift.CRUEL_EYE: _gift(GiftMoment.AFTER_SIX, _point(Threshold.HP, -1, on_other=True)),
    Gift.DOWN_TO_EARTH: _gift(GiftMoment.AFTER_TEN, _point(Threshold.SKEP), once_a_scene=True),
    Gift.EXHILARATION: _gift(GiftMoment.BEFORE_ROLL, _mood(Mood.BOLD), price=GiftPrice(xp=1)),
    Gift.HISTRIONICS: _gift(
        GiftMoment.AFTER_SUCCESS, _point(Threshold.EQ, -1, on_other=True), price=GiftPrice(eq=1)
    ),
    Gift.BIDE_YOUR_TIME: _gift(GiftMoment.BEFORE_ROLL, _next_roll(Pool(d6=1)), dice=Pool(d6=-1)),
    Gift.PRIDE_IN_HELP: _gift(GiftMoment.AFTER_SIX, _point(Threshold.EQ), once_a_scene=True),
}
_HERBS = {
    Herb.SALAD: (),
    Herb.VALUABLE_SPICES: (),
    Herb.PAINKILLER: (_point(Threshold.HP),),
    Herb.DESERT_STIMULANT: (_mood(Mood.ENRAGED),),
    Herb.DEPRESSANT: (_mood(Mood.SULLEN), HouseEffect(EffectKind.NEXT_MOOD, mood=Mood.SULLEN)),
    Herb.MUZZY_LEAVES: (_point(Threshold.SKEP, -1).but(die=10),),
}


def starting_points(kind: EntryKind) -> list[AnyEntry]:
    """Each has the id and name of the book's, so it cannot be saved as it is."""
    match kind:
        case EntryKind.GIFTS:
            return [_from_gift(gift, like) for gift, like in _GIFTS.items()]
        case EntryKind.HERBS:
            return [_from_herb(herb, effects) for herb, effects in _HERBS.items()]
        case EntryKind.PROFILES:
            return [
                HouseProfile(id=each, name=each.label, entries=each.entries) for each in Profile
            ]
        case EntryKind.CONDITIONS:
            return [_from_condition(each) for each in BOOK_CONDITIONS if _is_plain(each)]
        case EntryKind.CATEGORIES:
            return []
        case _:
            assert_never(kind)


def _from_gift(gift: Gift, like: HouseGift) -> HouseGift:
    terms = GIFTS[gift]
    return like.but(id=gift.value, name=terms.name, skill=terms.skill, field=terms.field)


def _from_herb(herb: Herb, effects: tuple[HouseEffect, ...]) -> HouseHerb:
    lore = herb.lore
    return HouseHerb(
        id=herb.value,
        name=herb.label,
        text="" if effects else lore.text,
        terrain=lore.terrain,
        effects=effects,
        prices=lore.prices,
        medicinal=lore.medicinal,
    )


def _is_plain(kind: ConditionKind) -> bool:
    terms = TERMS[kind]
    return bool(terms.scopes or terms.holds) and not any(each.task for each in terms.scopes)


def _from_condition(kind: ConditionKind) -> HouseCondition:
    terms = TERMS[kind]
    return HouseCondition(
        id=kind.value,
        name=terms.name,
        scopes=terms.scopes,
        dice=terms.dice,
        bans=terms.bans,
        holds=terms.holds,
        lasts=terms.lasts,
    )
