"""Dropping, picking up and throwing weapons."""

from rules.sixten.dice import Pool
from rules.sixten.fight.outcomes import Weapon
from rules.sixten.fight.state import Fighter, Grip, SpareWeapon
from rules.sixten.fight.uses import Use
from rules.sixten.sheet import WEAPON_DICE, Gear, Item, Pc, WeaponQuality
from rules.sixten.weapons import FOR_BATTLE, left_to_throw

NOTHING = Weapon(WeaponQuality.NONE)


def of(fighter: Fighter) -> Weapon | None:
    """The one on the sheet, in hand or not."""
    gear = fighter.sheet.gear
    return None if gear.weapon is WeaponQuality.NONE else Weapon(gear.weapon, gear.weapon_name)


def label(weapon: Weapon) -> str:
    return Gear(weapon.quality, weapon.name).weapon_label


def with_grip(fighter: Fighter, grip: Grip) -> Fighter:
    bowless = fighter.stance.bowless or fighter.approach.use is Use.SHOOT
    after = fighter.with_stance(grip=grip, bowless=bowless and grip is Grip.DROPPED)
    return _reweighed(fighter, _back_to_the_bow(fighter, after))


def _back_to_the_bow(before: Fighter, after: Fighter) -> Fighter:
    """Battle was the only way to get it back, so the next round does not keep it as a choice.

    With no approach named, the rest of this round is Battle still.
    """
    has_it_back = before.stance.bowless and not after.stance.bowless
    if has_it_back and not after.is_gmc and after.stance.approach == "battle":
        return after.with_stance(approach="")
    return after


def _reweighed(before: Fighter, after: Fighter) -> Fighter:
    """A weapon in hand is one of a swimmer's burdens."""
    travel = after.stance.travel
    if not travel.swimming or before.armed == after.armed:
        return after
    return after.with_travel(burden=max(0, travel.burden + (1 if after.armed else -1)))


def _lies_loose(fighter: Fighter) -> bool:
    grip = fighter.stance.grip
    return grip is Grip.DROPPED or (grip is Grip.IN_HAND and fighter.helpless)


def unattended(fighter: Fighter) -> Weapon | None:
    """The best of the fighter's that anyone could pick up."""
    loose = [each.weapon for each in fighter.stance.spares if each.dropped]
    if (own := of(fighter)) and _lies_loose(fighter):
        loose.insert(0, own)
    return max(loose, key=lambda each: list(WeaponQuality).index(each.quality), default=None)


def could_lose_one(fighter: Fighter) -> bool:
    return bool(of(fighter) or unattended(fighter))


def drawn(fighter: Fighter) -> Fighter | None:
    """With the fighter's own weapon in hand, or a spare if that one is gone. None if in vain."""
    if fighter.could_draw:
        return with_grip(fighter, Grip.IN_HAND)
    if of(fighter) or not fighter.stance.spares:
        return None
    spare = fighter.stance.spares[-1]
    return wielding(_without_spare(fighter, spare), spare.weapon)


def without(owner: Fighter, weapon: Weapon) -> Fighter:
    """Someone else has picked this one up."""
    if weapon == of(owner) and _lies_loose(owner):
        return _reweighed(owner, _with_weapon(owner, NOTHING))
    return _without_spare(owner, SpareWeapon(weapon, dropped=True))


def wielding(fighter: Fighter, weapon: Weapon) -> Fighter:
    """The weapon that the fighter had becomes a spare, which a PC keeps among the belongings."""
    after = fighter
    if had := of(fighter):
        spare = SpareWeapon(had, dropped=fighter.stance.grip is not Grip.SHEATHED)
        after = after.with_stance(spares=(*fighter.stance.spares, spare))
        if isinstance(after.sheet, Pc):
            after = after.but(sheet=after.sheet.but(items=(*after.sheet.items, _as_item(had))))
    after = _with_weapon(after, weapon).with_stance(bowless=False)
    return _reweighed(fighter, _back_to_the_bow(fighter, after))


def _with_weapon(fighter: Fighter, weapon: Weapon) -> Fighter:
    gear = fighter.sheet.gear.but(weapon=weapon.quality, weapon_name=weapon.name)
    if weapon == NOTHING:
        gear = gear.but(sheathed=False)
    return fighter.but(sheet=fighter.sheet.but(gear=gear)).with_stance(grip=Grip.IN_HAND)


def _without_spare(fighter: Fighter, spare: SpareWeapon) -> Fighter:
    spares = list(fighter.stance.spares)
    spares.remove(spare)
    sheet = fighter.sheet
    if isinstance(sheet, Pc) and _as_item(spare.weapon) in sheet.items:
        items = list(sheet.items)
        items.remove(_as_item(spare.weapon))
        sheet = sheet.but(items=tuple(items))
    return fighter.but(sheet=sheet).with_stance(spares=tuple(spares))


def _as_item(weapon: Weapon) -> Item:
    return Item(weapon.name or label(weapon), WEAPON_DICE.get(weapon.quality, Pool()), FOR_BATTLE)


def missiles(fighter: Fighter) -> int:
    """The throwing weapons that are left."""
    return max(0, left_to_throw(fighter.sheet) - fighter.stance.thrown)


def throwable(fighter: Fighter) -> int:
    """Those, and the weapon in hand."""
    return missiles(fighter) + 1 if fighter.armed else missiles(fighter)


def after_a_throw(fighter: Fighter) -> Fighter:
    """The weapon in hand goes last, and lies where anyone can pick it up."""
    if missiles(fighter):
        return fighter.with_stance(thrown=fighter.stance.thrown + 1)
    return with_grip(fighter, Grip.DROPPED).with_stance(bowless=fighter.stance.bowless)
