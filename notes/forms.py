import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django import forms
from django.urls import reverse

from campaigns.forms import Form, IdsField, NameField
from campaigns.search_text import fold
from notes import actions, derived, exposure, markup, passages
from notes.actions import Edit, EditConflict
from notes.links import LinkIndex
from notes.models import MAX_TEXT, Audience, Note, Part

MAX_TAGS = 20
DOUBTS_SHOWN = 12


class LongTextField(forms.CharField):
    default_error_messages = {
        "max_length": "That is %(show_value)d characters long, and the limit is %(limit_value)d."
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, strip=False, max_length=MAX_TEXT, **options)
        self.widget.attrs.pop("maxlength", None)  # which would cut a pasted text short, unasked

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class TagsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        tag = NameField(required=False, max_length=40)
        typed = (tag.clean(each.strip().lstrip("#")) for each in (value or "").split(","))
        tags = list({fold(each): each.lower() for each in typed if each}.values())
        if len(tags) > MAX_TAGS:
            raise forms.ValidationError(f"A page takes at most {MAX_TAGS} tags.")
        return tags


def _is_cut_down(text: str, before: str, keeps_secrets: bool) -> bool:
    """A stored text that is past a limit need not be brought within it in one go."""
    return len(text) <= len(before) and bool(markup.fault(before, keeps_secrets))


@dataclass(frozen=True)
class Doubts:
    """Why a text that others read may give a secret away."""

    lines: list[str]

    @classmethod
    def about(cls, note: Note, text: str) -> "Doubts | None":
        if not exposure.may_be_read(note):
            return None
        exposed = exposure.exposed(note.text, text)
        lines = [f"Words of this secret would now be public: “{each}”" for each in exposed]
        lines += passages.suspicious(text)
        return cls(lines) if lines else None

    @property
    def shown(self) -> list[str]:
        more = len(self.lines) - DOUBTS_SHOWN
        return self.lines if more <= 0 else [*self.lines[:DOUBTS_SHOWN], f"And {more} more."]

    @property
    def stamp(self) -> str:
        """Saving again confirms these, and no others."""
        return sha256("\n".join(self.lines).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Pane:
    """One text's editor."""

    note: Note
    field: forms.BoundField
    stamp: forms.BoundField
    newer: Note | None
    doubts: Doubts | None
    keeps_secrets: bool

    @property
    def is_for_players(self) -> bool:
        """Whether players may ever get a part of it."""
        return self.keeps_secrets and self.note.part != Part.NOTES


class LongTextForm(Form):
    """An editor for each of `notes`, by field name. A newer text is shown beside the one sent."""

    def __init__(
        self, index: LinkIndex, notes: Mapping[Any, Note], data: Any = None, **options: Any
    ) -> None:
        super().__init__(None if data is None else data.copy(), **options)
        self.index = index
        self.notes = notes
        self.newer: dict[str, Note] = {}
        self._doubts: dict[str, Doubts] = {}
        self._began: dict[str, str] = {}
        names = reverse("link_names", args=[index.seat.campaign_id])
        for name, note in notes.items():
            shown = index.editable(note)
            rows = 6 if note.part == "aloud" else 14
            widget = forms.Textarea({"rows": rows, "data-names": names})
            label = note.get_part_display() or "Text"
            self.fields[name] = LongTextField(label=label, initial=shown, widget=widget)
            self.fields[f"{name}_stamp"] = forms.CharField(
                widget=forms.HiddenInput, initial=actions.stamp(note, shown), required=False
            )

    def clean(self) -> dict[str, Any]:
        """Here, before the campaign is locked, is where a text is parsed and read."""
        for name, note in self.notes.items():
            text = self.cleaned_data.get(name)
            if text is None or text == self.fields[name].initial:
                continue
            keeps_secrets = self.index.seat.is_gm and note.is_gms
            fault = markup.fault(text, keeps_secrets)
            if fault and not _is_cut_down(text, self.fields[name].initial, keeps_secrets):
                self.add_error(name, fault)
            else:
                derived.of(text, keeps_secrets)
                if keeps_secrets and (doubts := Doubts.about(note, text)):
                    self._point_out(name, doubts)
        return self.cleaned_data

    def _point_out(self, name: str, doubts: Doubts) -> None:
        self._doubts[name] = doubts
        if self.data.get(f"{self.add_prefix(name)}_checked") != doubts.stamp:
            self.add_error(
                name,
                "Not saved yet. Players may read this text, so check its secrets. "
                "If it is as you mean it, save again.",
            )

    def histories(self) -> list[Note]:
        """The texts that have earlier versions."""
        return [note for note in self.notes.values() if note.version > 1]

    def editors(self) -> Iterator[tuple[forms.BoundField, forms.BoundField, Note | None]]:
        for name in self.notes:
            yield self[name], self[f"{name}_stamp"], self.newer.get(name)

    def panes(self) -> Iterator[Pane]:
        for field, stamp, newer in self.editors():
            note = self.notes[field.name]
            keeps_secrets = self.index.seat.is_gm and note.is_gms
            yield Pane(note, field, stamp, newer, self._doubts.get(field.name), keeps_secrets)

    @property
    def edits(self) -> dict[Any, Edit]:
        values = self.cleaned_data
        return {name: Edit(values[name], values[f"{name}_stamp"]) for name in self.notes}

    def changed(self, name: str) -> Any:
        """None if it was left as it was shown, so that someone else's change stands."""
        return self.cleaned_data[name] if name in self.changed_data else None

    @property
    def seen(self) -> dict[str, Any]:
        """The title and the like, as they stood when the editor was opened."""
        seen = {}
        for bound in self:
            if bound.field.show_hidden_initial and bound.html_initial_name in self.data:
                with suppress(forms.ValidationError):
                    seen[bound.name] = bound.field.to_python(self.data[bound.html_initial_name])
        return seen

    @property
    def began(self) -> str:
        """For a draft: the stamps as they were sent, or leaving a conflict would settle it."""
        return json.dumps(self._began)

    @contextmanager
    def saving(self) -> Iterator[None]:
        with self.refusals():
            try:
                yield
            except EditConflict as overtaken:
                self._show(overtaken)

    def _show(self, conflict: EditConflict) -> None:
        """With the newer stamps, so that saving again is a considered choice."""
        for note in conflict.notes:
            name = note.part or "text"
            self.newer[name] = note
            self._restamp(f"{name}_stamp", actions.stamp(note, self.index.editable(note)))
            self.add_error(
                name, "Not saved yet. Work in what you want of the newer text, then save."
            )
        for name, value in conflict.fields.items():
            newer = self.fields[name].prepare_value(value)
            self._restamp(self[name].html_initial_name, newer)
            what = f"changed this to “{newer}”" if newer else "emptied this"
            self.add_error(name, f"Not saved yet. Someone {what} meanwhile. Save again for yours.")

    def _restamp(self, name: str, stamp: str) -> None:
        self._began[name] = self.data.get(name, "")
        self.data[name] = stamp  # type: ignore[index]


class NoteForm(LongTextForm):
    title = NameField(
        error_messages={"required": "Give the page a title."}, show_hidden_initial=True
    )
    tags = TagsField(
        required=False,
        show_hidden_initial=True,
        help_text="With commas between: lore, rumour, act two.",
    )


class ShareForm(Form):
    audience = forms.TypedChoiceField(choices=Audience, coerce=Audience)
    readers = IdsField(required=False)


class VersionForm(Form):
    version = forms.IntegerField(error_messages={"required": "Choose a version."})
