"""The one cast of the tests, in a Step campaign."""

from campaigns.models import Campaign, Game
from characters import actions as characters
from encounters.step import actions
from encounters.step.combat_store import CombatStore
from encounters.step.models import StepCombat
from rules.step.combat import flow
from tests.step.cast import sheet
from tests.table import Table


class StepTable(Table):
    def __init__(self, dice):
        super().__init__()
        Campaign.objects.update(game=Game.STEP)
        self.campaign.game, self.dice = Game.STEP, dice

    def pc(self, name, player=None, **spec):
        return characters.create((player or self.gm).seat, name, sheet(**spec))

    def gmc(self, name, **spec):
        return characters.create(self.gm.seat, name, sheet(is_gmc=True, **spec))

    def combat(self, *gmcs, reflexes=(), **settings):
        scene = self.scene("The fight", *gmcs, start=True)
        self.dice.will_show(*reflexes)
        settings = {"grouping": "each", "guard": "ask", "announced": "on", **settings}
        self.gm.does("start_encounter", scene, **settings)
        return scene

    @property
    def clash(self):
        return StepCombat.objects.latest("pk")

    @property
    def fight(self):
        return CombatStore(Campaign.objects.get(pk=self.campaign.pk), self.clash).fight

    def acts(self, person, who, deed="", **data):
        return person.does(
            "act", self.clash, who, seen=actions.moment(self.fight, who.pk), deed=deed, **data
        )

    def defends(self, person, who, defence):
        person.does("defend", self.clash, who, seen=flow.choice(self.fight).serial, defence=defence)

    def push(self, how):
        self.gm.does("push_combat", self.clash, seen=actions.state_of(self.fight), how=how)

    def rows(self, key):
        """What the editor of a house table would send if nothing were typed."""
        page = self.gm.get("house_table", key).context
        forms = page["formset"].management_form, *page["formset"]
        values = {field.html_name: field.value() for form in forms for field in form}
        return {k: v for k, v in values.items() if v is not None and v is not False} | {
            "stamp": page["stamp"]
        }

    def changes(self, key, **cells):
        data = self.rows(key) | {f"form-{k[1:].replace('_', '-', 1)}": v for k, v in cells.items()}
        return self.gm.post("house_table", key, **data)
