"""The sample campaign, built through the same actions that the pages use."""

from django.db import transaction

from accounts.models import User
from archives import sample_world
from archives.sixten.sample_image import salt_ford
from campaigns.actions import create_campaign
from campaigns.models import Campaign, Seat
from characters import actions as characters
from characters.models import Character
from characters.sixten.actions import fill_slot
from encounters.actions import end_scene
from notes import actions as notes
from notes.models import Audience, Note
from rules.sixten.creation import PACKAGES, SPREADS, from_chart
from rules.sixten.gifts import Gift
from rules.sixten.goods import SixTenGoods
from rules.sixten.herbs import Herb
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.sheet import Flaw, Gear, Gmc, Item, Sheet, Slot, WeaponQuality
from rules.sixten.skills import Skill, Stat
from rules.sixten.thresholds import Threshold, Track
from scenes.actions import casting, masks, pictures, planning, playing, sessions
from scenes.models import Appearance, Scene
from scenes.sixten.actions import moods, profiles

SPREAD = {spread.name: d6 for d6, spread in SPREADS.items()}
PACKAGE = {package.name: d10 for d10, package in PACKAGES.items()}


def _gmc(traits: tuple[int, int, int], sizes: tuple[int, int, int], gear: Gear) -> Gmc:
    """Deed, Thought and Feeling; then HP, Skep and Eq."""
    return Gmc(
        stats=dict(zip((Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE), traits, strict=True)),
        thresholds={name: Track(size, size) for name, size in zip(Threshold, sizes, strict=True)},
        gear=gear,
    )


FOLLOWER = from_chart(SPREAD["Vigorous"], PACKAGE["Follower"])
SCHEMER = from_chart(SPREAD["Unusual"], PACKAGE["Schemer"])
VARRS_DEBT = Slot("Captain Varr", reason="He burned her first caravan", known=True)
ISOLTS_DEBT = Slot("Bram", reason="He pulled her from the fire", known=True)
RAIDER = _gmc((1, 1, 1), (6, 4, 4), Gear(WeaponQuality.PLAIN, "Salt hook"))

CAST: dict[str, Sheet] = {
    "Isolt": from_chart(SPREAD["Decisive"], PACKAGE["Warrior"])
    .but(entries={Skill.LOVE: (ISOLTS_DEBT,), Skill.HATE: (VARRS_DEBT,)}, gift=Gift.BIDE_YOUR_TIME)
    .finish()
    .but(gear=Gear(WeaponQuality.PLAIN, "Caravan guard’s sword", armor=2), shells=6),
    "Bram": FOLLOWER.but(
        categories=tuple(
            each.but(subject="Marsh cant") if each.field.takes_subject else each
            for each in FOLLOWER.categories
        ),
        entries={Skill.LOVE: (Slot("Isolt", known=True), Slot("Duchess the mule", known=True))},
        gift=Gift.BRACE_YOURSELF,
    )
    .finish()
    .but(
        gear=Gear(WeaponQuality.PLAIN, "Wagon mallet", armor=1), items=(Item("Forty feet of rope"),)
    ),
    "Keth": SCHEMER.but(
        skills=SCHEMER.skills | {Skill.BATTLE: 3},
        entries={Skill.OBSERVATION: (Slot("The forged seal on the toll writ"),)},
        gift=Gift.DOWN_TO_EARTH,
    )
    .finish()
    .but(gear=Gear(WeaponQuality.GOOD, "Ivory-hilted knife"), herbs={Herb.SOPORIFIC: 2}, shells=14),
    "Oona": from_chart(SPREAD["Unusual"], PACKAGE["Genius"])
    .but(entries={Skill.LOVE: (Slot("Elder Sunniva", known=True),)}, gift=Gift.PRIDE_IN_HELP)
    .finish()
    .but(
        gear=Gear(WeaponQuality.PLAIN, "Surveyor’s staff", armor=1),
        herbs={Herb.BLOOD_CLEANSER: 2, Herb.PAINKILLER: 3},
    ),
    "Captain Varr": _gmc(
        (3, 2, 3), (18, 10, 12), Gear(WeaponQuality.PLAIN, "Toll sabre", armor=1)
    ).but(
        situational_flaw="When his raiders are all down",
        slots={Skill.HATE: (Slot("Isolt", known=True),), Skill.LOVE: (Slot("Marsh hound"),)},
    ),
    "Raider 1": RAIDER,
    "Raider 2": RAIDER,
    "Raider 3": RAIDER.but(gear=Gear(WeaponQuality.PLAIN, "Boat axe", armor=1)),
    "Raider 4": RAIDER.but(gear=Gear()),
    "Marsh hound": _gmc((2, 1, 1), (7, 3, 5), Gear()).but(flaws=(Flaw(Skill.REASON),)),
    "Elder Sunniva": _gmc((1, 4, 3), (4, 28, 18), Gear()).but(flaws=(Flaw(Skill.BATTLE),)),
}

TOWNSFOLK = {
    "Marl": _gmc((1, 2, 1), (5, 8, 4), Gear()),
    "Tansy": _gmc((1, 2, 2), (6, 8, 10), Gear()),
    "Pim": _gmc((1, 1, 1), (3, 3, 4), Gear()),
}

SCENES = {
    "Market day": ["Captain Varr", "Elder Sunniva"],
    "Ambush at the salt ford": [
        "Captain Varr", "Raider 1", "Raider 2", "Raider 3", "Raider 4", "Marsh hound",
    ],
    "Varr’s camp": ["Captain Varr", "Raider 1", "Raider 2", "Marsh hound"],
    "A light on the causeway": ["Elder Sunniva"],
    "Parley at the pans": ["Captain Varr", "Elder Sunniva"],
}  # fmt: skip

PREVIOUSLY = (
    "[[Captain Varr]] showed his writ in [[Brinemarket]], and asked for a third of the load. The "
    "party refused. [[Pim]] slipped [[Oona]] a knotted string, and the wagons rolled for the ford."
)

VARR = {
    "Market day": (Mood.SMUG, Profile.THE_SMOOTH),
    "Ambush at the salt ford": (Mood.SMUG, Profile.THE_UNRELIABLE),
    "Varr’s camp": (Mood.ENRAGED, Profile.THE_CRESCENDO),
    "Parley at the pans": (Mood.SULLEN, Profile.THE_HULK),
}


@transaction.atomic
def add_sample(user: User) -> Campaign:
    """One game session is over, and the next has opened on an ambush: one tap starts the Battle."""
    gm = create_campaign(user, "The Salt Road", is_sample=True)
    cast = {name: characters.create(gm, name, sheet) for name, sheet in CAST.items()}
    market, ambush, camp, causeway, _ = planned = _plan(gm, cast)
    masks.mask(gm, _part(camp, cast["Marsh hound"]), hidden=True, alias="")
    masks.mask(gm, _part(causeway, cast["Elder Sunniva"]), hidden=False, alias="Lantern-bearer")
    for openly in (market, planned[-1]):
        masks.mask(gm, _part(openly, cast["Elder Sunniva"]), hidden=False, alias="")
    [picture] = pictures.add(gm, ambush, [salt_ford()])
    pictures.show(gm, picture, on=True)
    for name, sheet in TOWNSFOLK.items():
        cast[name] = characters.create(gm, name, sheet)
        casting.add_to_cast(gm, market, cast[name])
    world = sample_world.build(gm, __package__, cast, planned, SixTenGoods)

    sample_world.set_clock(gm, 9, "Harvest", "18:00")
    playing.start_scene(gm, market)
    world.hand_out(gm)
    writ = world.pages["The toll writ"]
    fill_slot(gm, cast["Keth"], Skill.OBSERVATION, Slot(writ.title, note=writ.pk))
    end_scene(gm, market)
    party = [each for each in cast.values() if not each.is_gmc]
    recap = Note.objects.get(pk=sessions.end_session(gm, market.session, party, xp=1))
    edit = notes.Edit(f"{PREVIOUSLY}\n\n{recap.text}", notes.stamp(recap, recap.text))
    notes.edit(gm, recap, edit, title=None, tags=None)
    notes.share(gm, recap, Audience.EVERYONE)
    sample_world.set_clock(gm, 10, "Harvest", "18:30")
    playing.start_scene(gm, ambush)
    return gm.campaign


def _part(scene: Scene, character: Character) -> Appearance:
    return Appearance.objects.get(scene=scene, character=character)


def _plan(gm: Seat, cast: dict[str, Character]) -> list[Scene]:
    first = sessions.add_session(gm)
    second = sessions.add_session(gm)
    sessions.rename_session(gm, first, "The toll")
    sessions.rename_session(gm, second, "The ford")
    planned: list[Scene] = []
    for title, gmcs in SCENES.items():
        planned.append(scene := planning.add_scene(gm, title, second if planned else first))
        for name in gmcs:
            casting.add_to_cast(gm, scene, cast[name])
        if title in VARR:
            moods.plan_mood(gm, _part(scene, cast["Captain Varr"]), VARR[title][0], forced=False)
            profiles.pin(gm, _part(scene, cast["Captain Varr"]), VARR[title][1])
    profiles.deal_profiles(gm)
    return planned
