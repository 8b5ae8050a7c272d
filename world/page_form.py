"""The editor of a page: its text, and the details that place it in the world.

The form carries the details as it showed them. Only those that were changed are saved, so that a
second GM's changes to the others stand.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

import msgspec
from django import forms

from campaigns.clock import clock_of
from campaigns.forms import NameField
from campaigns.models import Backdrop
from notes import icons, nesting, passages
from notes.actions import EditConflict
from notes.forms import NoteForm
from notes.links import LinkIndex, is_linkable
from notes.models import Note, ThreadStatus
from notes.stored import Property
from rules import story_dates
from rules.calendar import MAX_MONTHS, Date
from rules.errors import RuleError
from rules.state import State
from world import kinds, property_field
from world.forms import IdField
from world.outline import Outline
from world.property_field import PropertiesField, PropertyRows

MAX_ALIASES = 20
# The form's field for each of the note's, where their names differ.
FIELDS = {"page_kind": "kind", "parent_id": "parent", "dated": "day"}


class TypedDate(NamedTuple):
    day: int | None = None
    month: int | None = None
    year: int | None = None


class Shown(State, frozen=True):
    """By the names of the note's fields."""

    page_kind: str
    parent_id: int | None
    subtitle: str
    icon: str
    backdrop: str
    aliases: tuple[str, ...]
    properties: tuple[Property, ...]
    status: str
    dated: int | None
    date: TypedDate  # on the calendar of that time


DETAILS = [name for name in Shown.__struct_fields__ if name != "date"]


class AliasesField(forms.CharField):
    widget = forms.Textarea({"rows": 2})

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.stored: Sequence[str] = ()  # which a file may have brought in, past any limit

    def to_python(self, value: Any) -> Any:
        lines = [line.strip() for line in (value or "").splitlines() if line.strip()]
        if lines == list(self.stored):
            return tuple(lines)
        if len(lines) > max(MAX_ALIASES, len(self.stored)):
            raise forms.ValidationError(f"A page takes at most {MAX_ALIASES} other names.")
        names = [line if line in self.stored else NameField().clean(line) for line in lines]
        for name in names:
            if name not in self.stored and not is_linkable(name):
                raise forms.ValidationError(f"No link can say “{name}”: leave out [ ] | and %%.")
        return tuple(dict.fromkeys(names))


class PageForm(NoteForm):
    kind = forms.ChoiceField(
        choices=[(kind.value, kind.label) for kind in kinds.PLURALS], required=False
    )
    parent = IdField(label="Inside", required=False)
    subtitle = NameField(
        label="What it is", required=False, help_text="Shown over the title, such as “Market town”."
    )
    icon = forms.ChoiceField(choices=icons.CHOICES, required=False)
    backdrop = forms.ChoiceField(choices=Backdrop, required=False)
    aliases = AliasesField(label="Other names")
    properties = PropertiesField()
    status = forms.ChoiceField(choices=ThreadStatus, required=False)
    day = forms.IntegerField(required=False)
    month = forms.IntegerField(required=False, min_value=0, max_value=MAX_MONTHS)
    year = forms.IntegerField(required=False)
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, index: LinkIndex, outline: Outline, note: Note, data: Any = None) -> None:
        self.outline = outline
        self.clock = clock_of(index.seat.campaign)
        self.may_move = not note.pk or nesting.may_move(index.seat, note.author_id)
        now = self._as_it_is(note)
        initial = {FIELDS.get(name, name): getattr(now, name) for name in DETAILS}
        initial |= now.date._asdict() | {
            "title": note.title,
            "tags": ", ".join(note.tags),
            "aliases": "\n".join(now.aliases),
            "properties": property_field.as_rows(now.properties),
            "shown": msgspec.json.encode(now).decode(),
        }
        super().__init__(index, {"text": note}, data, initial=initial)
        self.was = now
        with suppress(msgspec.DecodeError):
            self.was = msgspec.json.decode(self.data.get("shown", ""), type=Shown)
        self.is_new = not note.pk
        self.details: dict[str, Any] = {}  # those to be saved, once the form is clean
        cast(AliasesField, self.fields["aliases"]).stored = note.aliases
        cast(PropertiesField, self.fields["properties"]).stored = note.properties

    def _as_it_is(self, note: Note) -> Shown:
        values = {name: getattr(note, name) for name in DETAILS}
        if note.pk:
            node = self.outline.nodes.get(note.pk)  # none if it is in the bin
            values["parent_id"] = node.parent if node else None
        return Shown(**values, date=self._typed(note.dated))

    def _typed(self, moment: int | None) -> TypedDate:
        if moment is None:
            return TypedDate()
        return TypedDate(*story_dates.date_of(self.clock.calendar, moment))

    @property
    def property_rows(self) -> list[property_field.Row]:
        return PropertyRows().rows(self["properties"].value())

    def clean_subtitle(self) -> str:
        subtitle: str = self.cleaned_data["subtitle"]
        if passages.MARK in subtitle and subtitle != self.was.subtitle:
            raise forms.ValidationError("This line keeps no %%secret%%. Put that in the text.")
        return subtitle

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        for name in DETAILS:
            field = FIELDS.get(name, name)
            if name != "dated" and field in values and self._is_sent(field):
                self._note_change(name, values[field])
        if "day" in self.data and all(name in values for name in TypedDate._fields):
            with self.refusals():
                self._read_date(TypedDate(*(values[name] for name in TypedDate._fields)))
        return values

    def _is_sent(self, field: str) -> bool:
        if field in ("kind", "status"):  # which cannot be empty
            return bool(self.data.get(field))
        return field in self.data or f"{field}-0-name" in self.data

    def _note_change(self, name: str, value: Any) -> None:
        was = getattr(self.was, name)
        if name == "properties":
            is_changed = property_field.as_rows(value) != property_field.as_rows(was)
        else:
            is_changed = value != was
        if is_changed or self.is_new:
            self.details[name] = value

    def _read_date(self, typed: TypedDate) -> None:
        if typed == self.was.date and not self.is_new:
            return
        if typed.day is not None:
            date = Date(typed.day, typed.month, typed.year)
            moment = story_dates.moment_of(self.clock.calendar, date, self.clock.now)
            self._note_change("dated", moment)
        elif typed.year is None or self.was.dated is not None:
            self._note_change("dated", None)
        else:
            raise RuleError("Give the day too, or empty the year for no date.", "day")

    @property
    def seen(self) -> dict[str, Any]:
        return super().seen | {name: getattr(self.was, name) for name in DETAILS}

    def _show(self, conflict: EditConflict) -> None:
        newer = {name: value for name, value in conflict.fields.items() if name in DETAILS}
        others = {name: value for name, value in conflict.fields.items() if name not in newer}
        super()._show(EditConflict(conflict.notes, others))
        for name, value in newer.items():
            words = self._in_words(name, value)
            what = f"changed this to “{words}”" if words else "emptied this"
            message = f"Not saved yet. Someone {what} meanwhile. Save again for yours."
            self.add_error(FIELDS.get(name, name), message)
        if newer:
            self._restamp("shown", msgspec.json.encode(self.was.but(**newer)).decode())

    def _in_words(self, name: str, value: Any) -> str:
        match name:
            case "properties":
                return property_field.in_words(value)
            case "aliases":
                return ", ".join(value)
            case "parent_id":
                return self.outline.nodes[value].title if value in self.outline.nodes else ""
            case "dated":
                return "" if value is None else story_dates.in_words(self.clock.calendar, value)
        return str(icons.CHOICES.get(value, value) if name == "icon" else value)
