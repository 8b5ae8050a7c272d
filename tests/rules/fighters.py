"""Fighters written as the cases write them, and rounds played with the faces that are named."""

from rules.sixten.dice import Set
from rules.sixten.fight import beat, declaring, planning, rounds, targeting
from rules.sixten.fight.state import Fight, Fighter, FighterState
from rules.sixten.fight.uses import Use
from rules.sixten.house.options import Options
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.scene import Side
from rules.sixten.sheet import Flaw, Gear, Gmc, Pc, Slot, WeaponQuality
from rules.sixten.skills import Category, CategoryKind, Skill, Stat
from rules.sixten.thresholds import Threshold, Track

PROFILES = {profile.label: profile for profile in Profile}


def sheet(**spec):
    get = spec.get
    ratings = {Skill.LOVE: get("love", 1), Skill.HATE: get("hate", 1)}
    common = {
        "stats": {
            Stat.ACTION: get("action") or get("deed", 1),
            Stat.INTUITION: get("intuition") or get("thought", 1),
            Stat.COMPOSURE: get("composure", 1),
        },
        "thresholds": {each: Track(get(each, 10), get(each, 10)) for each in Threshold},
        "mood": Mood(get("mood", "bold")),
        "gear": Gear(
            WeaponQuality(get("weapon", "none")),
            get("weapon_name", ""),
            get("sheathed", False),
            get("armor", 0),
            missiles=get("missiles", 0),
        ),
        "slots": {
            Skill.LOVE: tuple(Slot(name) for name in get("loves", ())),
            Skill.HATE: tuple(Slot(name) for name in get("hates", ())),
            Skill.OBSERVATION: tuple(Slot(text) for text in get("memories", ())),
        },
    }
    if "deed" in spec:
        flaws = (Flaw(Skill.BATTLE),) if get("flaw") else get("flaws", ())
        return Gmc(**common, ratings=ratings, flaws=flaws)
    skills = {skill: get(skill, 1) for skill in Skill}
    categories = tuple(
        Category(Skill(skill), CategoryKind(field))
        for skill, field in (each.split(":") for each in get("can", "").split())
    )
    return Pc(**common, skills=skills, gifts=get("gifts", ()), categories=categories)


def cast(**specs):
    fighters = []
    for number, (name, spec) in enumerate(specs.items(), 1):
        made = sheet(**spec)
        profile = PROFILES[spec.get("profile", "The Smooth")] if "deed" in spec else None
        side = Side(spec.get("side") or Side.usual(made))
        stance, hidden = FighterState.opening(made), spec.get("hidden", False)
        fighters.append(
            Fighter(number, name, made, stance=stance, side=side, profile=profile, hidden=hidden)
        )
    return Fight(tuple(fighters))


def with_options(fight, **options):
    return fight.but(options=Options(**options))


def named(fight, name):
    return next(fighter for fighter in fight.cast if fighter.name == name)


def aimed(fight, name, at):
    fighter = targeting.declare_target(fight, named(fight, name), named(fight, at).id)
    return fight.with_fighter(fighter)


def doing(fight, **approaches):
    for name, key in approaches.items():
        fight = fight.with_fighter(declaring.declare_approach(fight, named(fight, name), key))
    return fight


def points(fight, name):
    """HP, Skep and Eq."""
    return tuple(named(fight, name).sheet.thresholds[each].now for each in Threshold)


def results(fight):
    return [outcome.result for beat in fight.beats for outcome in beat.outcomes]


def intent(fight, name, text):
    """'3/7 attack', or '3/7 attack Bree' for another target than the declared one.

    A task or a category that shares the roll follows a colon: '3/7 task:preen'.
    """
    dice, use, *target = text.split()
    target = named(fight, target[0]).id if target else None
    use, _, purpose = use.partition(":")
    fighter = named(fight, name)
    return planning.intend(fight, fighter, Set.parse(dice), Use(use), target, purpose=purpose)


def shown(fight, **sets):
    fight = declaring.with_defaults(fight, {each.id: each.stance.approach for each in fight.cast})
    return rounds.show_sets(
        fight,
        {
            named(fight, name).id: [intent(fight, name, text) for text in texts]
            for name, texts in sets.items()
        },
    )


def counted_up(fight, mishaps=None):
    while not fight.over:
        fight = beat.resolve_beat(fight, mishaps)
    return fight


def played(fight, **sets):
    return counted_up(shown(fight, **sets))
