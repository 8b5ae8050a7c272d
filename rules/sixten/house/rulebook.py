"""The book's lists, each with a campaign's own entries after it."""

from rules.sixten.conditions import HouseCondition
from rules.sixten.gifts import AnyGift, Gift, HouseGift
from rules.sixten.herbs import AnyHerb, Herb, HouseHerb
from rules.sixten.house.options import UNSET, Options
from rules.sixten.profiles import AnyProfile, HouseProfile, Profile
from rules.sixten.skills import FIELDS, AnyCategoryKind, HouseCategory, Skill
from rules.state import State


class HouseEntries(State, frozen=True, kw_only=True):
    gifts: tuple[HouseGift, ...] = ()
    herbs: tuple[HouseHerb, ...] = ()
    profiles: tuple[HouseProfile, ...] = ()
    categories: tuple[HouseCategory, ...] = ()
    conditions: tuple[HouseCondition, ...] = ()


class Rulebook(State, frozen=True):
    """What there is to choose from. Play itself needs only the `options`."""

    options: Options = UNSET
    house: HouseEntries = HouseEntries()

    @property
    def gifts(self) -> tuple[AnyGift, ...]:
        return (*Gift, *self.house.gifts)

    @property
    def herbs(self) -> tuple[AnyHerb, ...]:
        return (*Herb, *self.house.herbs)

    @property
    def profiles(self) -> tuple[AnyProfile, ...]:
        return (*Profile, *self.house.profiles)

    def categories(self, skill: Skill) -> tuple[AnyCategoryKind, ...]:
        own = (each for each in self.house.categories if each.skill is skill)
        return (*FIELDS.get(skill, ()), *own)


BOOK = Rulebook()
