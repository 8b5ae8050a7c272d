"""The sample campaign, built through the same actions that the pages use."""

from django.db import transaction

from accounts.models import User
from campaigns.actions import create_campaign
from campaigns.models import Campaign
from characters import actions as characters
from encounters.actions import end_scene
from rules.sixten.creation import PACKAGES, SPREADS, Point, make_pc
from rules.sixten.gifts import Gift
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.sheet import Flaw, Gear, Gmc, Sheet, Slot, Weapon
from rules.sixten.skills import Field, Skill, Stat
from rules.sixten.thresholds import Threshold, Track
from scenes import actions as scenes
from scenes.models import Appearance
from scenes.sixten import actions as plans

SPREAD = {spread.name: spread for spread in SPREADS.values()}
PACKAGE = {package.name: package for package in PACKAGES.values()}


def _gmc(traits: tuple[int, int, int], sizes: tuple[int, int, int], gear: Gear) -> Gmc:
    """Deed, Thought and Feeling; then HP, Skep and Eq."""
    return Gmc(
        stats=dict(zip((Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE), traits, strict=True)),
        thresholds={name: Track(size, size) for name, size in zip(Threshold, sizes, strict=True)},
        gear=gear,
    )


RAIDER = _gmc((1, 1, 1), (6, 4, 4), Gear(Weapon.PLAIN, "Salt hook"))

CAST: dict[str, Sheet] = {
    "Isolt": make_pc(
        SPREAD["Decisive"],
        PACKAGE["Warrior"],
        Gift.BIDE_YOUR_TIME,
        entries={Skill.LOVE: [Slot("Bram")], Skill.HATE: [Slot("Captain Varr")]},
    ).but(gear=Gear(Weapon.PLAIN, "Caravan guard’s sword", armor=2)),
    "Bram": make_pc(
        SPREAD["Vigorous"],
        PACKAGE["Follower"],
        Gift.BRACE_YOURSELF,
        subjects={Field.LANGUAGE: "Marsh cant"},
        entries={Skill.LOVE: [Slot("Isolt"), Slot("His mule, Duchess")]},
    ).but(gear=Gear(Weapon.PLAIN, "Wagon mallet", armor=1)),
    "Keth": make_pc(
        SPREAD["Unusual"],
        PACKAGE["Schemer"],
        Gift.DOWN_TO_EARTH,
        spare=Point(Skill.BATTLE),
        entries={Skill.OBSERVATION: [Slot("The forged seal on the toll writ")]},
    ).but(gear=Gear(Weapon.GOOD, "Ivory-hilted knife")),
    "Oona": make_pc(
        SPREAD["Unusual"],
        PACKAGE["Genius"],
        Gift.PRIDE_IN_HELP,
        entries={Skill.LOVE: [Slot("Elder Sunniva")]},
    ).but(gear=Gear(Weapon.PLAIN, "Surveyor’s staff", armor=1)),
    "Captain Varr": _gmc((3, 2, 3), (18, 10, 12), Gear(Weapon.PLAIN, "Toll sabre", armor=1)).but(
        situational_flaw="When his raiders are all down", slots={Skill.HATE: (Slot("Isolt"),)}
    ),
    "Raider 1": RAIDER,
    "Raider 2": RAIDER,
    "Raider 3": RAIDER.but(gear=Gear(Weapon.PLAIN, "Boat axe", armor=1)),
    "Raider 4": RAIDER.but(gear=Gear()),
    "Marsh hound": _gmc((2, 1, 1), (7, 3, 5), Gear()).but(flaws=(Flaw(Skill.REASON),)),
    "Elder Sunniva": _gmc((1, 4, 3), (4, 28, 18), Gear()).but(flaws=(Flaw(Skill.BATTLE),)),
}

SCENES = {
    "Market day": ["Captain Varr", "Elder Sunniva"],
    "Ambush at the salt ford": [
        "Captain Varr", "Raider 1", "Raider 2", "Raider 3", "Raider 4", "Marsh hound",
    ],
    "Varr’s camp": ["Captain Varr", "Raider 1", "Raider 2", "Marsh hound"],
    "Parley at the pans": ["Captain Varr", "Elder Sunniva"],
}  # fmt: skip

VARR = {
    "Market day": (Mood.SMUG, Profile.THE_SMOOTH),
    "Ambush at the salt ford": (Mood.SMUG, Profile.THE_UNRELIABLE),
    "Varr’s camp": (Mood.ENRAGED, Profile.THE_CRESCENDO),
    "Parley at the pans": (Mood.SULLEN, Profile.THE_HULK),
}


@transaction.atomic
def add_sample(user: User) -> Campaign:
    """One scene is played, and the ambush is open: one tap starts the Battle."""
    gm = create_campaign(user, "The Salt Road")
    cast = {name: characters.create(gm, name, sheet) for name, sheet in CAST.items()}
    planned = []
    for title, gmcs in SCENES.items():
        planned.append(scene := scenes.add_scene(gm, title))
        for name in gmcs:
            scenes.add_to_cast(gm, scene, cast[name])
        varr = Appearance.objects.get(scene=scene, character=cast["Captain Varr"])
        plans.plan_mood(gm, varr, VARR[title][0], forced=False)
        plans.pin(gm, varr, VARR[title][1])
    plans.deal_profiles(gm)
    scenes.start_scene(gm, planned[0])
    end_scene(gm, planned[0])
    scenes.start_scene(gm, planned[1])
    return gm.campaign
