from collections.abc import Iterable
from typing import Any

from django import forms
from msgspec import UNSET

from campaigns.forms import EnumField, Form, NameField, NumberField
from encounters.step.actions import Push
from rules.sides import Side
from rules.step.combat.events import ActionDeclaration, ActionKind, Defence
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import Grouping, Guard, Settings
from rules.step.house_tables import MAX_DIFFICULTY
from rules.step.rows import original
from rules.step.tables import Attribute, StepModifier, Tables
from rules.step.tasks import StepTask

TYPED = "The situation"  # the name of a modifier that is typed in


def with_cover(tables: Tables, cover: Iterable[StepModifier]) -> Tables:
    """A modifier that is on a fighter stays on offer for them, even if the table has lost it."""
    lost = (each for each in cover if each.name != TYPED and not original(tables.modifiers, each))
    return tables.but(modifiers=(*tables.modifiers, *lost))


class ModifiersForm(Form):
    """Those of the campaign's table, and any that are typed."""

    harder = NumberField(-20, 20, required=False)
    steps = NumberField(-9, 9, required=False)

    def __init__(self, tables: Tables, data: Any) -> None:
        super().__init__(data)
        self.tables = tables
        names = [(each.name, each.name) for each in tables.modifiers]
        self.fields["modifiers"] = forms.MultipleChoiceField(choices=names, required=False)

    @property
    def modifiers(self) -> tuple[StepModifier, ...]:
        values = self.cleaned_data
        ticked = [each for each in self.tables.modifiers if each.name in values["modifiers"]]
        typed = StepModifier(TYPED, values["harder"] or 0, values["steps"] or 0)
        if typed.difficulty or typed.steps:
            ticked.append(typed)
        return tuple(ticked)


class TaskForm(ModifiersForm):
    trait = NameField(required=False)
    attribute = EnumField(Attribute, required=False)
    difficulty = NumberField(1, MAX_DIFFICULTY, required=False)
    typed = NumberField(1, MAX_DIFFICULTY, required=False)
    text = NameField(required=False)

    @property
    def task(self) -> StepTask:
        values = self.cleaned_data
        return StepTask(
            trait=values["trait"] or Attribute.WILL.label,
            attribute=values["attribute"],
            difficulty=values["typed"] or values["difficulty"],
            modifiers=self.modifiers,
            note=values["text"],
        )


class SeenForm(Form):
    seen = forms.CharField(required=False)


class ActForm(TaskForm, SeenForm):
    """With no `deed`, the fighter's turn ends."""

    deed = EnumField(ActionKind, required=False)
    target = forms.IntegerField(required=False)
    weapon = NameField(required=False)
    yards = NumberField(1, 999, required=False)
    far = NumberField(1, 999, required=False)  # yards that were typed
    last = forms.BooleanField(required=False)


class DeclareForm(SeenForm):
    deed = EnumField(ActionKind, required=False)
    target = forms.IntegerField(required=False)
    text = NameField(required=False)
    secret = forms.BooleanField(required=False)

    @property
    def declaration(self) -> ActionDeclaration:
        values = self.cleaned_data
        implied = ActionKind.ATTACK if values["target"] else ActionKind.OTHER
        return ActionDeclaration(
            deed=values["deed"] or implied,
            target=values["target"],
            text=values["text"],
            secret=values["secret"],
        )


class DefendForm(SeenForm):
    defence = EnumField(Defence)


class RunOnForm(SeenForm):
    further = forms.BooleanField(required=False)


class StrayForm(SeenForm):
    target = forms.IntegerField(error_messages={"required": "Choose whom it hits."})


class PairingForm(Form):
    attribute = EnumField(Attribute, required=False)
    trait = NameField(required=False)
    lasting = forms.BooleanField(required=False)


class FacesForm(SeenForm):
    faces = forms.CharField(required=False, max_length=200)
    real = forms.BooleanField(required=False)

    @property
    def real_faces(self) -> str | None:
        return str(self.cleaned_data["faces"]) if self.cleaned_data["real"] else None


class PushForm(SeenForm):
    how = forms.ChoiceField(choices=[(each.value, each.value) for each in Push])


class SettingsForm(Form):
    grouping = EnumField(Grouping)
    guard = EnumField(Guard)
    declaring = forms.BooleanField(required=False)
    announced = forms.BooleanField(required=False)
    real_for_pcs = forms.BooleanField(required=False)
    real_for_gmcs = forms.BooleanField(required=False)

    @property
    def settings(self) -> Settings:
        values = self.cleaned_data
        return Settings(
            grouping=values["grouping"],
            declaring=values["declaring"],
            guard=values["guard"],
            announced=values["announced"],
            real_for_pcs=values["real_for_pcs"] or UNSET,
            real_for_gmcs=values["real_for_gmcs"] or UNSET,
        )


class AmbushForm(Form):
    ambush = EnumField(Side, required=False)
    surprise = NumberField(1, MAX_DIFFICULTY, required=False)
    typed = NumberField(1, MAX_DIFFICULTY, required=False)

    @property
    def sprung(self) -> Ambush | None:
        values = self.cleaned_data
        if not values["ambush"]:
            return None
        return Ambush(by=values["ambush"], difficulty=values["typed"] or values["surprise"])


class ExposeForm(ModifiersForm):
    unaware = forms.BooleanField(required=False)
