"""Fighters written as the cases write them, and rounds played with the faces that are named."""

from rules.sixten.dice import Set
from rules.sixten.fight import aiming, counting, declaring
from rules.sixten.fight.state import Fight, Fighter, Stance, Use
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.sheet import Flaw, Gear, Gmc, Pc, Slot, Weapon
from rules.sixten.skills import Skill, Stat
from rules.sixten.thresholds import Threshold, Track

PROFILES = {profile.label: profile for profile in Profile}


def sheet(**spec):
    get = spec.get
    ratings = {Skill.LOVE: get("love", 1), Skill.HATE: get("hate", 1)}
    common = {
        "stats": {
            Stat.ACTION: get("action") or get("deed", 1),
            Stat.INTUITION: get("intuition") or get("thought", 1),
            Stat.COMPOSURE: 1,
        },
        "thresholds": {each: Track(get(each, 10), get(each, 10)) for each in Threshold},
        "mood": Mood(get("mood", "bold")),
        "gear": Gear(Weapon(get("weapon", "none")), "", get("sheathed", False), get("armor", 0)),
        "slots": {
            Skill.LOVE: tuple(Slot(name) for name in get("loves", ())),
            Skill.HATE: tuple(Slot(name) for name in get("hates", ())),
        },
    }
    if "deed" in spec:
        return Gmc(**common, ratings=ratings, flaws=(Flaw(Skill.BATTLE),) if get("flaw") else ())
    skills = dict.fromkeys(Skill, 1) | ratings | {Skill.BATTLE: get("battle", 1)}
    return Pc(**common, skills=skills, gifts=get("gifts", ()))


def cast(**specs):
    fighters = []
    for number, (name, spec) in enumerate(specs.items(), 1):
        made = sheet(**spec)
        profile = PROFILES[spec.get("profile", "The Smooth")] if "deed" in spec else None
        fighters.append(Fighter(number, name, made, Stance.opening(made), profile=profile))
    return Fight(tuple(fighters))


def named(fight, name):
    return next(fighter for fighter in fight.cast if fighter.name == name)


def aimed(fight, name, at):
    fighter = aiming.declare_target(fight, named(fight, name), named(fight, at).id)
    return fight.with_fighter(fighter)


def intent(fight, name, text):
    """'3/7 attack', or '3/7 attack Bree' for another target than the declared one."""
    dice, use, *target = text.split()
    target = named(fight, target[0]).id if target else None
    return aiming.intend(fight, named(fight, name), Set.parse(dice), Use(use), target)


def shown(fight, **sets):
    fight = aiming.with_default_targets(fight)
    return declaring.show_sets(
        fight,
        {
            named(fight, name).id: [intent(fight, name, text) for text in texts]
            for name, texts in sets.items()
        },
    )


def counted_up(fight, mishaps=None):
    while not fight.over:
        fight = counting.resolve_beat(fight, mishaps)
    return fight
