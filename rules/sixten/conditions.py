"""Named modifiers and bans that last a roll, a scene, a term, or until they are cleared."""

from rules.sixten.dice import Pool
from rules.sixten.moods import Mood
from rules.sixten.skills import Field, Scope, Skill, Stat
from rules.state import Named, State
from rules.wording import counted

HOUR = 60
DAY = 24 * HOUR


class Kind(Named):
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
    DEAD = "dead"
    RETIRED = "retired"

    @property
    def label(self) -> str:
        return TERMS[self].name


FATES = (Kind.DEAD, Kind.RETIRED)


class Lasts(Named):
    ROLL = "roll"  # until the first roll that it touches
    SCENE = "scene"
    ON = "on"  # for its term, if it has one, or else until it is cleared


class Terms(State, frozen=True):
    name: str
    text: str
    scopes: tuple[Scope, ...] = ()
    dice: Pool = Pool()
    bans: bool = False  # no rolls in its scopes
    holds: Mood | None = None  # forced on each scene that starts while it lasts
    lasts: Lasts = Lasts.ON
    herbal: bool = False  # an emetic gets rid of it
    stacks: bool = False


ALL = (Scope(),)
ACTION = (Scope(stat=Stat.ACTION),)
SAILING = (Scope(field=Field.SAILING),)
FOLLOW_UPS = (
    Scope(field=Field.HERBALISM),
    Scope(skill=Skill.OBSERVATION),
    Scope(field=Field.CRAFT),
)

# fmt: off
TERMS = {
    Kind.CUSTOM: Terms("Condition", "", stacks=True),
    Kind.ALLURING: Terms("Alluring", "Lost on anyone who hates you.",
                         (Scope(skill=Skill.PERSUASION),)),
    Kind.GUIDED: Terms("Guided by the land", "For the follow-up roll.", FOLLOW_UPS,
                       lasts=Lasts.ROLL),
    Kind.WELL_THROWN: Terms("A good throw", "For catching it.", (Scope(field=Field.CATCH),),
                            lasts=Lasts.ROLL),
    Kind.SPENT: Terms("Spent", "You must rest.", (Scope(skill=Skill.ATHLETICS),), bans=True),
    Kind.ADRIFT: Terms("Out of your depth", "Two rounds to find a way out, or be rescued."),
    Kind.DROWNING: Terms("Drowning", "Each round costs 5 HP."),
    Kind.MISERABLE: Terms("Ill and miserable", "Bedridden until you recover.", ACTION, bans=True,
                          holds=Mood.SULLEN),
    Kind.UNWELL: Terms("Ill and unwell", "A couple of hours of light work a day.", ACTION,
                       bans=True),
    Kind.UPRIGHT: Terms("Ill but upright",
                        "A scene with an Action roll costs 1 Eq, and makes the next one Sullen."),
    Kind.SHIP_DAMAGED: Terms("Ship damaged", "Until it is repaired.", SAILING, Pool(d6=-1)),
    Kind.SHIP_BATTERED: Terms("Ship badly damaged", "Once more and it sinks.", SAILING,
                              Pool(d10=-1)),
    Kind.SHIP_SUNK: Terms("Ship sunk", "Clear this when you have another.", SAILING, bans=True),
    Kind.FEVER_DOSE: Terms("Fever Reducer", "A dose is ready for a fever.",
                           (Scope(task="treat_illness"),), Pool(d10=1), lasts=Lasts.ROLL,
                           stacks=True),
    Kind.BLOOD_DOSE: Terms("Blood Cleanser", "A dose is ready for a wound.",
                           (Scope(task="first_aid"),), Pool(d6=1), lasts=Lasts.ROLL),
    Kind.AMUSED: Terms("Amused", "Everything is a little funny.", herbal=True),
    Kind.QUEASY: Terms("Queasy", "Keep it down with Stamina, or let it come.", herbal=True),
    Kind.PURGED: Terms("Purged", "Weak from vomiting.", ACTION, Pool(d10=-1)),
    Kind.DISORIENTED: Terms("Seeing horrors", "Nothing is where it should be.",
                            (Scope(stat=Stat.INTUITION),), Pool(d6=-1), herbal=True),
    Kind.EUPHORIC: Terms("Euphoric", "A Sullen hour will follow.", holds=Mood.RHAPSODIC,
                         herbal=True),
    Kind.COMING_DOWN: Terms("Coming down", "", holds=Mood.SULLEN, herbal=True),
    Kind.SLIPPING: Terms("Slipping away", "Roll Stamina now, or seem to die.", herbal=True),
    Kind.FIGHTING_THE_TRANCE: Terms("Fighting the trance",
                                    "Roll Stamina every 2–3 hours. Medicine ends it.", ACTION,
                                    Pool(d10=-1), herbal=True),
    Kind.DEATH_TRANCE: Terms("Death trance", "You seem dead, and are only asleep.", ALL, bans=True,
                             herbal=True),
    Kind.DROWSY: Terms("Drowsy", "Roll to stay awake, or sleep.", herbal=True),
    Kind.ASLEEP: Terms("Asleep", "", ALL, bans=True, herbal=True),
    Kind.WIRED: Terms("Wired", "Lose your temper, or pay to keep it.", herbal=True),
    Kind.HALLUCINATING: Terms("Hallucinating", "A d6 decides how you come back.", herbal=True),
    Kind.SPIRIT_SIGHT: Terms("Spirit sight", "You can see and speak with any spirits here.",
                             lasts=Lasts.SCENE, herbal=True),
    Kind.POISONED: Terms("Poisoned, first hour", "Roll Stamina, or lose half your HP.",
                         herbal=True),
    Kind.CRAMPING: Terms("Poisoned, second hour",
                         "Without Medicine or Herbalism, you lose half your HP.", herbal=True),
    Kind.TREATED: Terms("Poisoned, but treated", "The second hour will cost no HP.", herbal=True),
    Kind.FAILING: Terms("Poisoned, third hour", "It will cost 1d6 HP, and kill below 0.", ALL,
                        Pool(-1, -1), herbal=True),
    Kind.KEEN: Terms("Keen-sensed", "", (Scope(skill=Skill.OBSERVATION),), Pool(d10=1),
                     lasts=Lasts.SCENE, herbal=True),
    Kind.MUZZY: Terms("Muzzy", "A second dose brings sleep.", lasts=Lasts.SCENE, herbal=True),
    Kind.DEAD: Terms("Dead", "Out of all coming scenes, rest and XP.", ALL, bans=True),
    Kind.RETIRED: Terms("Retired", "Out of all coming scenes, rest and XP.", ALL, bans=True),
}
# fmt: on


class Condition(State, frozen=True, omit_defaults=True):
    """`name`, `scope`, `dice` and `lasts`, where given, take the place of its kind's."""

    kind: Kind
    minutes: int = 0
    dice: Pool | None = None
    name: str = ""
    scope: Scope | None = None
    lasts: Lasts | None = None

    @property
    def terms(self) -> Terms:
        terms = TERMS[self.kind]
        return terms.but(
            name=self.name or terms.name,
            scopes=(self.scope,) if self.scope else terms.scopes,
            dice=self.dice or terms.dice,
            lasts=self.lasts or terms.lasts,
        )

    @property
    def term(self) -> str:
        days, rest = divmod(self.minutes, DAY)
        hours, minutes = divmod(rest, HOUR)
        parts = ((days, "day"), (hours, "hour"), (minutes, "minute"))
        timed = " ".join(counted(number, unit) for number, unit in parts if number)
        untimed = {Lasts.ROLL: "one roll", Lasts.SCENE: "this scene"}
        return timed or untimed.get(self.terms.lasts, "")

    @property
    def effect(self) -> str:
        terms = self.terms
        rolls = " or ".join(map(str, terms.scopes))
        parts = []
        if terms.dice.as_modifier:
            parts.append(f"{terms.dice.as_modifier} to {rolls} rolls")
        if terms.bans:
            parts.append("No rolls" if terms.scopes == ALL else f"No {rolls} rolls")
        if terms.holds:
            parts.append(f"{terms.holds.label} throughout")
        return ". ".join(parts)
