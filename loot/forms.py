from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from campaigns.forms import Form, IdsField, NameField, NumberField, OnceForm
from campaigns.models import Campaign
from campaigns.search_text import name_order
from loot import amounts, ties
from loot.actions import preparing
from loot.actions.preparing import Details
from loot.game import loot_of
from loot.models import Home, Loot
from notes.forms import LongTextForm
from notes.links import LinkIndex
from notes.models import Audience, Note, PageKind
from rules.errors import RuleError
from rules.loot import MAX_AMOUNT, Money
from scenes.models import Scene, Status

STASH = "stash"  # what a form posts in place of a PC's id


def home_key(home: Home) -> str:
    return f"{'scene' if isinstance(home, Scene) else 'place'}-{home.pk}"


def _notes(campaign: Campaign, kind: PageKind, own: int | None) -> QuerySet[Note]:
    """With the one in use, though it may since have become another kind."""
    notes = Note.objects.filter(campaign=campaign, subject=None).exclude(audience=Audience.PRIVATE)
    return notes.filter(Q(page_kind=kind) | Q(pk=own or 0))


def _by_title(notes: QuerySet[Note]) -> list[tuple[int, str]]:
    return sorted(notes.values_list("pk", "title"), key=lambda each: name_order(each[1]))


def _homes(campaign: Campaign, loot: Loot) -> list[tuple[str, Iterable[tuple[str, str]]]]:
    unplayed = Q(status__in=(Status.PLANNED, Status.OPEN)) | Q(pk=loot.scene_id or 0)
    scenes = Scene.objects.filter(unplayed, campaign=campaign).values_list("pk", "title")
    places = _by_title(_notes(campaign, PageKind.PLACE, loot.place_id))
    return [
        ("Scenes", [(f"scene-{pk}", title) for pk, title in scenes]),
        ("Places", [(f"place-{pk}", title) for pk, title in places]),
    ]


class LootForm(LongTextForm, OnceForm):
    """For loot that is saved already, or for an unsaved one that has only its home."""

    name = NameField(required=False, help_text="Leave it empty for plain money and the like.")
    amount = forms.CharField(
        label="How many",
        required=False,
        help_text="A number, or dice such as 2d6+10, rolled when you give it.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    note = forms.TypedChoiceField(
        label="An item from the world",
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Whoever holds the thing reads that note too, less its secret passages.",
    )
    home = forms.ChoiceField(label="Where it is found", required=False)
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, index: LinkIndex, loot: Loot, data: Any = None) -> None:
        campaign = index.seat.campaign
        home = loot.scene or loot.place
        initial = {
            "name": loot.name,
            "amount": loot.amount,
            "note": loot.note_id,
            "home": home_key(home) if home else "",
            "stamp": preparing.stamp(loot) if loot.pk else "",
        }
        text = ties.as_note(campaign, loot.text, loot.ties)
        super().__init__(index, {"text": text}, data, initial=initial)
        self.campaign = campaign
        self.game = loot_of(campaign)
        self.fields.update(self.game.form_fields(campaign, loot.goods if loot.pk else None))
        self.items = _notes(campaign, PageKind.ITEM, loot.note_id).filter(author=None)
        self._offer("note", [("", "None"), *_by_title(self.items)])
        nowhere = [] if home and not home.deleted_at else [("", "Nowhere")]
        self._offer("home", [*nowhere, *_homes(campaign, loot)])
        self.fields["text"].widget.attrs["rows"] = 5
        self.fields["text"].label = "Its text, for whoever holds it"

    def _offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
        field.error_messages["invalid_choice"] = "That is no longer there. Choose another."

    def details(self) -> Details:
        values = self.cleaned_data
        note = self.items.filter(pk=values["note"]).first() if values["note"] else None
        name = values["name"] or (note.title if note else "")
        goods = self.game.from_form(self.campaign, values | {"name": name})
        description = self.game.describe(self.campaign, goods)
        if not description.name:
            raise RuleError("Type a name.", "name")
        amount = values["amount"].casefold()
        if isinstance(goods, Money):
            amount = amount.removesuffix(self.game.money_name.casefold())
        text = values["text"] if values["text"].strip() else ""
        return Details(goods, name, amounts.checked(amount), text, note)

    def chosen_home(self) -> Home | None:
        kind, _, pk = self.cleaned_data["home"].partition("-")
        if not pk:
            return None
        return Scene.everything.get(pk=pk) if kind == "scene" else Note.everything.get(pk=pk)

    def restamp(self, loot: Loot) -> None:
        """So that saving again is a considered choice."""
        self.data["stamp"] = preparing.stamp(loot)  # type: ignore[index]


class AmountForm(Form):
    number = NumberField(1, MAX_AMOUNT, required=False)  # with none, all


class TakerForm(AmountForm):
    to = forms.RegexField(
        rf"\A(?:{STASH}|[0-9]{{1,17}})\Z",
        error_messages=dict.fromkeys(("required", "invalid"), "Choose who gets it."),
    )

    def clean_to(self) -> int | None:
        return None if self.cleaned_data["to"] == STASH else int(self.cleaned_data["to"])


class SeenForm(Form):
    seen = forms.IntegerField(required=False)


class LotForm(AmountForm):
    lot = forms.CharField(error_messages={"required": "Choose a thing first."})


class GiveForm(TakerForm, SeenForm):
    pass


class SplitForm(AmountForm, SeenForm):
    among = IdsField(error_messages={"required": "Choose who gets a share."})


class MoveForm(LotForm, TakerForm):
    field_order = ["lot"]


class StashSplitForm(LotForm, SplitForm):
    pass


class PurseForm(Form):
    number = NumberField(1, MAX_AMOUNT)
    spend = forms.BooleanField(required=False)


class ArrivalForm(Form):
    newest = NumberField(1, 10**17)
    look = forms.BooleanField(required=False)
