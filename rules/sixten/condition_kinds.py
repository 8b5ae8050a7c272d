"""The book's conditions, and what each does."""

from rules.sixten.dice import Pool
from rules.sixten.moods import Mood
from rules.sixten.skills import CategoryKind, Scope, Skill, Stat
from rules.state import LabelledEnum, State


class ConditionKind(LabelledEnum):
    CUSTOM = "custom"
    ALLURING = "alluring"
    GUIDED = "guided"
    WELL_THROWN = "well_thrown"
    SPENT = "spent"
    ADRIFT = "adrift"
    DROWNING = "drowning"
    MISERABLE = "miserable"
    UNWELL = "unwell"
    UPRIGHT = "upright"
    SHIP_DAMAGED = "ship_damaged"
    SHIP_BATTERED = "ship_battered"
    SHIP_SUNK = "ship_sunk"
    FEVER_DOSE = "fever_dose"
    BLOOD_DOSE = "blood_dose"
    AMUSED = "amused"
    QUEASY = "queasy"
    PURGED = "purged"
    DISORIENTED = "disoriented"
    EUPHORIC = "euphoric"
    COMING_DOWN = "coming_down"
    SLIPPING = "slipping"
    FIGHTING_THE_TRANCE = "fighting_the_trance"
    DEATH_TRANCE = "death_trance"
    DROWSY = "drowsy"
    ASLEEP = "asleep"
    WIRED = "wired"
    HALLUCINATING = "hallucinating"
    SPIRIT_SIGHT = "spirit_sight"
    POISONED = "poisoned"
    CRAMPING = "cramping"
    TREATED = "treated"
    FAILING = "failing"
    KEEN = "keen"
    MUZZY = "muzzy"
    GUARDED = "guarded"
    DEAD = "dead"
    RETIRED = "retired"
    FEVER_REMEDY = "fever_remedy"
    WOUND_REMEDY = "wound_remedy"
    DOWNCAST = "downcast"
    HOUSE_HERB = "house_herb"
    FLUENT = "fluent"
    OVERLOADED = "overloaded"
    THROWN = "thrown"

    @property
    def label(self) -> str:
        return TERMS[self].name


FATES = (ConditionKind.DEAD, ConditionKind.RETIRED)


class ConditionDuration(LabelledEnum):
    ROLL = "roll"  # until the first roll that it touches
    SCENE = "scene"
    NEXT_SCENE = "next_scene"  # until the end of the character's next scene
    ON = "on"  # for its term, if it has one, or else until it is cleared


UNTIMED = {
    ConditionDuration.ROLL: "one roll",
    ConditionDuration.SCENE: "this scene",
    ConditionDuration.NEXT_SCENE: "through the next scene",
}


class ConditionDefinition(State, frozen=True):
    name: str
    text: str
    scopes: tuple[Scope, ...] = ()
    dice: Pool = Pool()
    bans: bool = False  # no rolls in its scopes
    holds: Mood | None = None  # forced at once, and on each scene that starts while it lasts
    lasts: ConditionDuration = ConditionDuration.ON
    herbal: bool = False  # an emetic gets rid of it
    stacks: bool = False


ALL = (Scope(),)
ACTION = (Scope(stat=Stat.ACTION),)
SAILING = (Scope(field=CategoryKind.SAILING),)
FOLLOW_UPS = (
    Scope(field=CategoryKind.HERBALISM),
    Scope(skill=Skill.OBSERVATION),
    Scope(field=CategoryKind.CRAFT),
    Scope(task="seek_remedy"),
)

TERMS = {
    ConditionKind.CUSTOM: ConditionDefinition("Condition", "", stacks=True),
    ConditionKind.ALLURING: ConditionDefinition(
        "Alluring", "Lost on anyone who hates you.", (Scope(skill=Skill.PERSUASION),)
    ),
    ConditionKind.GUIDED: ConditionDefinition(
        "Guided by the land", "For the follow-up roll.", FOLLOW_UPS, lasts=ConditionDuration.ROLL
    ),
    ConditionKind.WELL_THROWN: ConditionDefinition(
        "A good throw",
        "For catching it.",
        (Scope(field=CategoryKind.CATCH),),
        lasts=ConditionDuration.ROLL,
    ),
    ConditionKind.SPENT: ConditionDefinition(
        "Spent", "You must rest.", (Scope(skill=Skill.ATHLETICS),), bans=True
    ),
    ConditionKind.ADRIFT: ConditionDefinition(
        "Out of your depth", "Two rounds to find a way out, or be rescued."
    ),
    ConditionKind.DROWNING: ConditionDefinition("Drowning", "Each round costs 5 HP."),
    ConditionKind.MISERABLE: ConditionDefinition(
        "Ill and miserable", "Bedridden until you recover.", ACTION, bans=True, holds=Mood.SULLEN
    ),
    ConditionKind.UNWELL: ConditionDefinition(
        "Ill and unwell", "A couple of hours of light work a day.", ACTION, bans=True
    ),
    ConditionKind.UPRIGHT: ConditionDefinition(
        "Ill but upright", "A scene with an Action roll costs 1 Eq, and makes the next one Sullen."
    ),
    ConditionKind.SHIP_DAMAGED: ConditionDefinition(
        "Ship damaged", "Until it is repaired.", SAILING, Pool(d6=-1)
    ),
    ConditionKind.SHIP_BATTERED: ConditionDefinition(
        "Ship badly damaged", "Once more and it sinks.", SAILING, Pool(d10=-1)
    ),
    ConditionKind.SHIP_SUNK: ConditionDefinition(
        "Ship sunk", "Clear this when you have another.", SAILING, bans=True
    ),
    ConditionKind.FEVER_DOSE: ConditionDefinition(
        "Fever Reducer",
        "Ready for the next illness that you treat, or for whoever treats yours.",
        (Scope(task="treat_illness"),),
        Pool(d10=1),
        lasts=ConditionDuration.ROLL,
        stacks=True,
    ),
    ConditionKind.BLOOD_DOSE: ConditionDefinition(
        "Blood Cleanser",
        "Ready for the next first aid that you give or get.",
        (Scope(task="first_aid"),),
        Pool(d6=1),
        lasts=ConditionDuration.ROLL,
    ),
    ConditionKind.AMUSED: ConditionDefinition(
        "Amused", "Everything is a little funny.", herbal=True
    ),
    ConditionKind.QUEASY: ConditionDefinition(
        "Queasy", "Keep it down with Stamina, or let it come.", herbal=True
    ),
    ConditionKind.PURGED: ConditionDefinition(
        "Purged", "Weak from vomiting.", ACTION, Pool(d10=-1)
    ),
    ConditionKind.DISORIENTED: ConditionDefinition(
        "Seeing horrors",
        "Nothing is where it should be.",
        (Scope(stat=Stat.INTUITION),),
        Pool(d6=-1),
        herbal=True,
    ),
    ConditionKind.EUPHORIC: ConditionDefinition(
        "Euphoric", "A Sullen hour will follow.", holds=Mood.RHAPSODIC, herbal=True
    ),
    ConditionKind.COMING_DOWN: ConditionDefinition(
        "Coming down", "", holds=Mood.SULLEN, herbal=True
    ),
    ConditionKind.SLIPPING: ConditionDefinition(
        "Slipping away", "Roll Stamina now, or seem to die.", herbal=True
    ),
    ConditionKind.FIGHTING_THE_TRANCE: ConditionDefinition(
        "Fighting the trance",
        "Roll Stamina every 2–3 hours. Medicine ends it.",
        ACTION,
        Pool(d10=-1),
        herbal=True,
    ),
    ConditionKind.DEATH_TRANCE: ConditionDefinition(
        "Death trance", "You seem dead, and are only asleep.", ALL, bans=True, herbal=True
    ),
    ConditionKind.DROWSY: ConditionDefinition(
        "Drowsy", "Roll to stay awake, or sleep.", herbal=True
    ),
    ConditionKind.ASLEEP: ConditionDefinition("Asleep", "", ALL, bans=True, herbal=True),
    ConditionKind.WIRED: ConditionDefinition(
        "Wired", "Lose your temper, or pay to keep it.", herbal=True
    ),
    ConditionKind.HALLUCINATING: ConditionDefinition(
        "Hallucinating", "A d6 decides how you come back.", herbal=True
    ),
    ConditionKind.SPIRIT_SIGHT: ConditionDefinition(
        "Spirit sight",
        "You can see and speak with any spirits here.",
        lasts=ConditionDuration.SCENE,
        herbal=True,
    ),
    ConditionKind.POISONED: ConditionDefinition(
        "Poisoned, first hour", "Roll Stamina, or lose half your HP.", herbal=True
    ),
    ConditionKind.CRAMPING: ConditionDefinition(
        "Poisoned, second hour",
        "Without Medicine or Herbalism, you lose half your HP.",
        herbal=True,
    ),
    ConditionKind.TREATED: ConditionDefinition(
        "Poisoned, but treated", "The second hour will cost no HP.", herbal=True
    ),
    ConditionKind.FAILING: ConditionDefinition(
        "Poisoned, third hour",
        "It will cost 1d6 HP, and kill below 0.",
        ALL,
        Pool(-1, -1),
        herbal=True,
    ),
    ConditionKind.KEEN: ConditionDefinition(
        "Keen-sensed",
        "",
        (Scope(skill=Skill.OBSERVATION),),
        Pool(d10=1),
        lasts=ConditionDuration.SCENE,
        herbal=True,
    ),
    ConditionKind.MUZZY: ConditionDefinition(
        "Muzzy", "A second dose brings sleep.", lasts=ConditionDuration.SCENE, herbal=True
    ),
    ConditionKind.FEVER_REMEDY: ConditionDefinition(
        "Given a Fever Reducer", "Whoever next treats your illness gets +1d10.", stacks=True
    ),
    ConditionKind.WOUND_REMEDY: ConditionDefinition(
        "Given a Blood Cleanser", "Whoever next gives you first aid gets +1d6."
    ),
    ConditionKind.DOWNCAST: ConditionDefinition(
        "Downcast",
        "A Depressant has made you Sullen.",
        lasts=ConditionDuration.NEXT_SCENE,
        herbal=True,
    ),
    ConditionKind.HOUSE_HERB: ConditionDefinition(
        "A herb at work", "One of the campaign’s own herbs, under its own name.", herbal=True
    ),
    ConditionKind.FLUENT: ConditionDefinition(
        "Fluent", "You can use Composure Skills in that tongue.", lasts=ConditionDuration.SCENE
    ),
    ConditionKind.OVERLOADED: ConditionDefinition(
        "Overloaded", "The load calls for Stamina as time passes."
    ),
    ConditionKind.GUARDED: ConditionDefinition(
        "On guard",
        "From a Dodge, a Resist or a Catch outside an encounter. It lapses with your next roll.",
        lasts=ConditionDuration.SCENE,
    ),
    ConditionKind.THROWN: ConditionDefinition(
        "Weapons thrown",
        "Clear this once they are picked up.",
        lasts=ConditionDuration.SCENE,
    ),
    ConditionKind.DEAD: ConditionDefinition(
        "Dead", "Out of all coming scenes, rest and XP.", ALL, bans=True
    ),
    ConditionKind.RETIRED: ConditionDefinition(
        "Retired", "Out of all coming scenes, rest and XP.", ALL, bans=True
    ),
}
