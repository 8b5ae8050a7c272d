"""The sample campaign of the Step rules."""

from django.db import transaction

from accounts.models import User
from archives import sample_world
from campaigns.actions import create_campaign
from campaigns.models import Campaign, Game
from characters import actions as characters
from characters import roster_import
from rules.step.creation import PATTERNS
from rules.step.goods import StepGoods
from rules.step.tables import DEFAULTS
from scenes.actions import casting, extras, masks, planning, playing, sessions
from scenes.models import Appearance

PARTY = {
    "Hadda": ("Soldier", "A discharge paper, much folded"),
    "Wren": ("Archer", "Twenty arrows"),
    "Tobit": ("Thief", "Lockpicks"),
    "Gorm": ("Brawler", "Half a cheese"),
    "Ysolde": ("Scholar", "A book of old charters"),
    "Perrin": ("Envoy", "The abbot’s letter"),
}
GMCS = """Name,Reflexes,Coordination,Physique,Will,Size,Move,Skills,Weapons,Armor,Shield
Black Maud,4,4,3,4,,,Melee Weapon 2; Shield 2; Leadership 3,Axe,Chain,Round shield
Lookout,3,3,2,2,,,Ranged 1; Notice 2,Bow; Dagger,,
Old Grumble,2,3,7,3,5,12,Melee Weapon 1,Claws +1,Thick fur +1,
Brother Anselm,2,2,2,5,,,Lore 3; Beg 3,,,
"""
SCENES = {
    "Ambush on the goat track": ["Lookout"],
    "The bear in the undercroft": ["Old Grumble"],
    "The top of the tower": ["Black Maud", "Brother Anselm"],
}


@transaction.atomic
def add_sample(user: User) -> Campaign:
    """It opens on an ambush that is yet to be sprung."""
    gm = create_campaign(user, "The Bell of Harrow Tor", Game.STEP, is_sample=True)
    cast = {
        name: characters.create(gm, name, PATTERNS[preset].sheet(DEFAULTS).with_item(item))
        for name, (preset, item) in PARTY.items()
    }
    lines, _ = roster_import.preview(gm, GMCS)
    gmcs = roster_import.add(gm, [line.entry for line in lines if line.entry])
    cast |= {gmc.name: gmc for gmc in gmcs}
    session = sessions.add_session(gm)
    sessions.rename_session(gm, session, "Up the tor")
    planned = [planning.add_scene(gm, title, session) for title in SCENES]
    track, _, top = planned
    for scene in planned:
        for name in SCENES[scene.title]:
            casting.add_to_cast(gm, scene, cast[name])
    extras.add(gm, track, extras.ExtrasRequest(3, "Robber", "ruffian", casting.Entrance()))
    extras.add(gm, top, extras.ExtrasRequest(2, "Robber", "soldier", casting.Entrance()))
    monk = Appearance.objects.get(scene=top, character=cast["Brother Anselm"])
    masks.mask(gm, monk, hidden=False, alias="A hooded prisoner")
    world = sample_world.build(gm, __package__, cast, planned, StepGoods)
    world.hand_out(gm)
    sample_world.set_clock(gm, 12, "Leaffall", "09:00")
    playing.start_scene(gm, track)
    return gm.campaign
