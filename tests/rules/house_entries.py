"""House entries for the tests of sheets and dealing."""

from rules.sixten.dice import Pool
from rules.sixten.gifts import GiftPrice, HouseGift
from rules.sixten.profiles import HouseProfile, Profile
from rules.sixten.skills import HouseCategory, Skill

ROW = HouseCategory(id="h_row", name="Row", text="Oars and paddles.", skill=Skill.ATHLETICS)
SEA_LEGS = HouseGift(
    id="h_sea_legs",
    name="Sea Legs",
    text="The deck never throws you.",
    skill=Skill.ATHLETICS,
    field=ROW,
    dice=Pool(d10=1),
    price=GiftPrice(eq=1),
    once_a_scene=True,
)


def house_profiles(number):
    entries = Profile.THE_SMOOTH.entries
    return [
        HouseProfile(id=f"h_{each}", name=f"The Tide {each}", entries=entries)
        for each in range(number)
    ]
