"""What each Option changes, what the book says of it, and its choices."""

from rules.sixten.house.options import USUAL, CollisionPrice, Options, SlotGrowth
from rules.state import State

OptionValue = bool | int | CollisionPrice | SlotGrowth


class Choice(State, frozen=True):
    value: OptionValue
    label: str
    rule: str  # the rule, as it then stands


class Option(State, frozen=True):
    key: str  # a field of `Options`
    title: str
    changes: str
    book: str
    article: str  # the slug of the reference's article on it
    choices: tuple[Choice, ...]  # the usual one first

    def chosen(self, options: Options) -> Choice:
        value = getattr(options, self.key)
        listed = next((each for each in self.choices if each.value == value), None)
        return listed or _session_xp(value)

    def is_usual(self, options: Options) -> bool:
        return bool(getattr(options, self.key) == getattr(USUAL, self.key))

    @property
    def takes_any_number(self) -> bool:
        return len(self.choices) == 1


def _session_xp(xp: int) -> Choice:
    return Choice(xp, f"{xp} XP", f"A game session earns {xp} XP.")


OPTIONS = (
    Option(
        "collision_price",
        "A collision’s usual price",
        "What a collision in an encounter costs its owner, unless the GM picks something else.",
        "A collision is a disaster whatever its number. It sets a price only for a few tasks.",
        "a-round-of-battle",
        (
            Choice(CollisionPrice.THREE, "3 points", "A collision usually costs 3 points."),
            Choice(
                CollisionPrice.FACE, "Its face", "A collision usually costs the number it shows."
            ),
            Choice(
                CollisionPrice.HALF,
                "Half of what is left",
                "A collision usually costs half of the points that are left.",
            ),
            Choice(CollisionPrice.ASK, "Always ask", "The GM names each collision’s price."),
        ),
    ),
    Option(
        "collision_loses_sets",
        "A collision’s other sets",
        "Whether the successes in a roll still count when that roll also holds a collision.",
        "Nothing, either way.",
        "collisions",
        (
            Choice(False, "Survive", "The other sets of a roll survive its collision."),
            Choice(True, "Are lost", "A roll with a collision loses its other sets."),
        ),
    ),
    Option(
        "slots",
        "Love and Hate slots",
        "How many a PC has. Switching adds any that a sheet lacks, and never takes one away.",
        "Five to a Skill in one place, one for each point in another, and 1 XP each in a third.",
        "slots",
        (
            Choice(
                SlotGrowth.EACH_POINT,
                "One for each point",
                "A point of Love or Hate that is bought brings a slot with it.",
            ),
            Choice(
                SlotGrowth.XP_ONLY,
                "By XP only",
                "After creation, a Love or Hate slot comes only by buying it.",
            ),
            Choice(
                SlotGrowth.FIVE,
                "Five from the start",
                "Love and Hate each start with five slots, whatever their ratings.",
            ),
        ),
    ),
    Option(
        "higher_d10_wins",
        "The d10 in an opposed tie",
        "Who wins an opposed roll when the best d6s are equal.",
        "The d10s settle it. It does not say which way.",
        "opposed-rolls",
        (
            Choice(False, "Lower wins", "With equal d6s, the lower d10 wins."),
            Choice(True, "Higher wins", "With equal d6s, the higher d10 wins."),
        ),
    ),
    Option(
        "every_loved_hit_hurts",
        "A loved one’s blow costs Eq",
        "Whether it still hurts the heart when armor or a dodge stops all of the damage.",
        "It does so with “every hit”.",
        "skill-love",
        (
            Choice(False, "If it wounds", "A loved one’s blow costs Eq only if it takes HP."),
            Choice(True, "On every hit", "A loved one’s blow costs Eq even if it takes no HP."),
        ),
    ),
    Option(
        "only_gmcs_sway_by_love",
        "A loved one’s Persuasion hurts more",
        "Whether a PC whom you love takes the extra Eq from you, as a GMC does.",
        "It speaks only of a GMC who is in a Love slot.",
        "skill-love",
        (
            Choice(False, "Anyone’s", "Anyone whom you love persuades you more strongly."),
            Choice(True, "A GMC’s only", "Only a GMC whom you love persuades you more strongly."),
        ),
    ),
    Option(
        "strict_pulls",
        "A GMC’s pulls",
        "Whether a mood, a weapon or a condition changes how many entries a GMC pulls.",
        "As many as the Trait, though a Grapple can take one away.",
        "traits-and-flaws",
        (
            Choice(False, "Follow each ±1d10", "Each d10 that a GMC gains or loses is a pull."),
            Choice(True, "Strictly the Trait", "No bonus or penalty changes a GMC’s pulls."),
        ),
    ),
    Option(
        "random_place",
        "A GMC’s place in the profile",
        "Where the pulls begin in a new scene. At random, nobody can learn a profile’s opening.",
        "Take the entries in order, and go round again at the end. It names no start.",
        "traits-and-flaws",
        (
            Choice(False, "Starts at the top", "A GMC starts each scene at the profile’s top."),
            Choice(True, "Starts at random", "A GMC starts each scene anywhere in the profile."),
        ),
    ),
    Option(
        "weapon_dice_for_all",
        "A weapon’s dice",
        "Which rolls get the +1d6 of a good weapon, or the +1d10 of a legendary one.",
        "They join “your pool”, in a passage that is about Battle.",
        "weapons-and-armor",
        (
            Choice(False, "Battle only", "A weapon’s dice are for Battle only."),
            Choice(
                True,
                "Also Archery, Pummel and Throw",
                "A weapon’s dice are for Archery, Pummel and Throw too.",
            ),
        ),
    ),
    Option(
        "dodge_stops_own_beat",
        "A dodge against a blow of its own beat",
        "Whether a 3/7 dodge takes anything off a 3/7 attack.",
        "A dodge serves only against attacks that come after it.",
        "a-round-of-battle",
        (
            Choice(False, "Is too late", "A dodge is too late for a blow with the same dice."),
            Choice(True, "Counts", "A dodge counts against a blow with the same dice."),
        ),
    ),
    Option(
        "thresholds_follow",
        "Thresholds when a Stat or Skill rises",
        "Whether a point of Action or Battle also raises HP, and so on. "
        "Switching raises any that lag, and never lowers one.",
        "It gives the sums for where they start, and sells further points for XP.",
        "thresholds",
        (
            Choice(False, "Stay", "Thresholds stay as they are when a Stat or Skill rises."),
            Choice(True, "Follow", "A threshold rises when its Stat or Skill is raised with XP."),
        ),
    ),
    Option(
        "skill_cap",
        "A Skill’s cap",
        "How far XP and collisions can raise a Skill. One that is above it already stays.",
        "None starts above 5. It sets no limit after that.",
        "stats-and-skills",
        (Choice(10, "10", "A Skill stops at 10."), Choice(5, "5", "A Skill stops at 5.")),
    ),
    Option(
        "session_xp",
        "XP for a game session",
        "What each PC is offered when a game session ends.",
        "One point.",
        "experience",
        (_session_xp(1),),
    ),
)
BY_KEY = {option.key: option for option in OPTIONS}


def switched(before: Options, after: Options) -> list[Option]:
    return [option for option in OPTIONS if option.chosen(before) != option.chosen(after)]
