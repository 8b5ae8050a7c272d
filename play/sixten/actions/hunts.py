"""The beast that a forager finds."""

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.actions import check_room
from encounters.sixten.actions.setup import EncounterSetup, begin_encounter
from play.sixten import events
from play.sixten.actions.effects import affect
from play.sixten.models import SkillRoll
from play.sixten.stored import EffectBundle
from rules.errors import RuleError
from rules.sides import Side
from rules.sixten.fight.state import Chase, Conflict
from rules.sixten.tasks import foraging
from scenes.actions import casting, extras
from scenes.actions.casting import Entrance
from scenes.models import Appearance, Scene
from scenes.sixten.presence import Presence

# In feet: it is come upon at 10 yards, and is gone once it is past a bow's reach.
LEAD = 30
ESCAPE = 93


def _unsettled(transaction: CampaignTransaction, forage: SkillRoll) -> SkillRoll:
    forage = transaction.fresh(forage)
    if not forage.awaits_hunt:
        raise Stale("That hunt has been settled already.")
    return forage


def _free_side(scene: Scene) -> Side:
    """So that no other GMC in the scene flees with the beast."""
    cast = Appearance.objects.filter(scene=scene, present=True).select_related("character")
    taken = {each.side for each in cast}
    return next((side for side in (Side.FOES, Side.THIRD) if side not in taken), Side.FOURTH)


def start(seat: Seat, forage: SkillRoll, name: str, deed: int, flees: bool) -> None:
    """The beast enters the forager's scene, and an encounter starts there."""
    with write(seat) as transaction:
        hunter = _unsettled(transaction, forage).character
        appearance = Presence(transaction, hunter).appearance
        if appearance is None:
            raise RuleError(f"A hunt is an encounter, so first start a scene with {hunter} in it.")
        scene = appearance.scene
        check_room(transaction, 1)
        casting.check_room(transaction, scene, 1)
        side = _free_side(scene)
        extras.bring_in(transaction, scene, 1, name, foraging.beast(deed), Entrance(side=side))
        chase = Chase(side, LEAD, ESCAPE)
        setting = EncounterSetup(Conflict.CHASE, chase) if flees else EncounterSetup()
        begin_encounter(transaction, scene, setting)


def settle(seat: Seat, forage: SkillRoll, killed: bool) -> None:
    with write(seat) as transaction:
        forage = _unsettled(transaction, forage)
        transaction.update(forage, awaits_hunt=False)
        transaction.log(events.HuntSettled(forage.character_id, killed), forage.secret)
        if killed:
            bundle = EffectBundle("The hunt", (foraging.A_KILL,), secret=forage.secret)
            affect(transaction, forage.character, bundle)
