"""Step characters, and a combat that rolls only the faces that a test names."""

from rules.sides import Side
from rules.step import dice, sheet_text
from rules.step.combat import blows, flow, order, rounds
from rules.step.combat.events import Defence
from rules.step.combat.state import Combat, Combatant, CombatSnapshot, Grouping, Settings
from rules.step.sheet import StepSheet
from rules.step.tables import DEFAULTS, Attribute

ASH, BREE, GOB, HOB = 1, 2, 3, 4


def sheet(skills="", weapons="", armor="", shield="", **more):
    """3 in every Attribute."""
    return StepSheet(
        attributes={each: more.pop(each.value, 3) for each in Attribute},
        skills=sheet_text.skills(skills, DEFAULTS),
        weapons=sheet_text.weapons(weapons, DEFAULTS),
        armor=sheet_text.armor(armor, DEFAULTS),
        shield=sheet_text.shield(shield, DEFAULTS),
        **more,
    )


def thrown(step, faces):
    return dice.read(faces, DEFAULTS.dice(step))


def house(**options):
    return DEFAULTS.but(options=DEFAULTS.options.but(**options))


class Scrap:
    """Everyone has real dice, so that it stops at every roll."""

    def __init__(
        self, ash=None, gob=None, bree=None, hob=None, tables=DEFAULTS, ambush=None, **settings
    ):
        ash, gob = ash or sheet(weapons="Sword"), gob or sheet(weapons="Sword")
        cast = {ASH: ash, BREE: bree, GOB: gob, HOB: hob}
        fighters = tuple(
            Combatant(
                who,
                each.but(is_gmc=who >= GOB),
                Side.FOES if who >= GOB else Side.PARTY,
                "goblin",
                real_dice=True,
            )
            for who, each in cast.items()
            if each
        )
        settings = Settings(**{"declaring": False, "grouping": Grouping.EACH, **settings})
        self.fight = CombatSnapshot(Combat(settings), tables, fighters)
        self.does(rounds.begin, ambush)

    def does(self, deed, *arguments):
        self.fight = flow.advance(deed(self.fight, *arguments), lambda who: None)
        return self

    @property
    def need(self):
        return flow.needs(self.fight)[0]

    @property
    def asks(self):
        return self.need.character, self.need.purpose, self.need.step.number

    def rolls(self, *throws):
        for faces in throws:
            self.does(flow.supply, self.need, dice.read(str(faces), self.need.step.dice))
        return self

    def in_cast_order(self):
        """Rolls Reflexes so that they act as they were cast."""
        for total in range(len(flow.needs(self.fight)) + 1, 1, -1):
            self.does(flow.supply, self.need, dice.Throw((20,), (total,)))
        return self

    def defends(self, defence):
        return self.does(blows.defend, Defence(defence))

    def takes_it(self):
        return self.defends("none") if flow.choice(self.fight) else self

    def next_round(self):
        return self.does(rounds.next_round).in_cast_order()

    @property
    def options(self):
        return {each.defence: each for each in blows.options(self.fight, flow.choice(self.fight))}

    @property
    def acting(self):
        return [each.id for each in order.to_act(self.fight)]

    @property
    def last(self):
        return self.fight.combat.recent[-1]

    def sheet(self, who):
        return self.fight[who].sheet
