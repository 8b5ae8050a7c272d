"""How much a set does to someone."""

from rules.sixten import slots
from rules.sixten.fight.outcomes import Blow
from rules.sixten.fight.state import Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gifts import Gift
from rules.sixten.house.options import UNSET, Options
from rules.sixten.sheet import MAX_ARMOR, Pc, force
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold


def is_uncapped(use: Use, armed: bool) -> bool:
    if use in (Use.ATTACK, Use.BLUDGEON):
        return armed
    return use not in (Use.PUMMEL, Use.HURL)


def blow(attacker: Fighter, victim: Fighter, intent: Intent) -> Blow:
    d6 = intent.set.d6
    struck = force(d6, is_uncapped(intent.use, attacker.armed))
    hate = attacker.feels(Skill.HATE, victim) if attacker.is_gmc else 0
    gift = cruel_eye(attacker, intent)
    damage = struck + hate + gift
    armor = min(victim.sheet.gear.armor, MAX_ARMOR, damage)
    dodged = min(victim.stance.dodge, damage - armor)
    return Blow(d6, capped=d6 - struck, hate=hate, cruel_eye=gift, armor=armor, warded=dodged)


def cruel_eye(attacker: Fighter, intent: Intent) -> int:
    return 1 if intent.use is Use.SHOOT and intent.set.d6 == 6 and _has_cruel_eye(attacker) else 0


def _has_cruel_eye(archer: Fighter) -> bool:
    sheet = archer.sheet
    return isinstance(sheet, Pc) and Gift.CRUEL_EYE in sheet.gifts and not archer.stance.gift


def point(
    speaker: Fighter,
    listener: Fighter,
    intent: Intent,
    threshold: Threshold,
    options: Options = UNSET,
) -> Blow:
    """Histrionics is paid for only if the set costs Eq by itself, and there is more to take."""
    d6 = intent.set.d6
    sways = threshold is Threshold.EQ and (speaker.is_gmc or not options.only_gmcs_sway_by_love)
    love = listener.feels(Skill.LOVE, speaker) if sways else 0
    memories = min(listener.stance.memories or 0, slots.memory_armor(listener.sheet), d6 + love)
    warded = min(listener.ward(threshold), d6 + love - memories)
    made = Blow(d6, love=love, memories=memories, warded=warded)
    leaves_some = 0 < made.damage < listener.sheet.thresholds[threshold].now
    can_pay = speaker.sheet.thresholds[Threshold.EQ].now > 0
    if intent.use is Use.HISTRIONICS and leaves_some and can_pay:
        return made.but(histrionics=1)
    return made
