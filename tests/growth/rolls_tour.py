"""What follows from System 6-10's rolls outside an encounter, in a scene of its own."""

from characters import actions as characters
from play.sixten.models import SkillRoll
from rules.sixten.dice import Pool
from rules.sixten.gifts import GiftMoment, HouseGift
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.sheet import Flaw, Item
from rules.sixten.skills import Scope, Skill
from scenes.actions import casting, planning, playing
from scenes.models import Appearance
from tests.growth.tour_requests import get, newest, tap
from tests.rules.fighters import sheet
from tests.rules.rollers import adept

MEND = HouseGift(
    id="tour_mend",
    name="Mend",
    skill=Skill.LOVE,
    moment=GiftMoment.ANY_TIME,
    effects=(HouseEffect(EffectKind.POINTS, number=1, on_other=True),),
)
SWORD = Item("Thorn", Pool(d6=1), Scope(skill=Skill.BATTLE))


def follow_ups(table):
    gm, ben = table.gm, table.ben
    fen = characters.create(ben.seat, "Fen", adept(MEND, categories=()).but(items=(SWORD,)))
    poacher = characters.create(gm.seat, "Poacher", sheet(deed=2).but(flaws=(Flaw(Skill.GRACE),)))
    scene = planning.add_scene(gm.seat, "The woods")
    for other in Appearance.objects.filter(scene=scene).exclude(character=fen):
        casting.remove_from_cast(gm.seat, other)
    casting.add_to_cast(gm.seat, scene, poacher)
    playing.start_scene(gm.seat, scene)
    yield get(ben, "character", fen)
    yield tap(ben, "take_in_hand", fen, item=str(SWORD))
    yield get(ben, "gift_target", fen, gift=MEND.id)
    yield tap(ben, "use_gift", fen, gift=MEND.id, target=poacher)
    yield get(ben, "declare", fen, "climb")
    yield tap(ben, "go_untrained", fen, "climb", footing="calm", distance=3)
    role = table.appearance(scene, poacher)
    yield get(gm, "pull_page", role)
    yield tap(gm, "pull_for", role, task="persuade", target=fen, place=role.visit.place)
    yield tap(ben, "roll_task", fen, "forage", faces="5 5 / 7 7")
    forage = newest(SkillRoll)
    yield tap(ben, "use_check", forage)
    yield get(gm, "check", forage)
    yield tap(gm, "start_hunt", forage, name="Elk", deed=2, flees="on")
    yield tap(gm, "settle_hunt", forage, on="on")
    yield tap(gm, "end_scene", scene)
