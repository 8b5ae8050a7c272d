from typing import Any

from django import forms

from campaigns.forms import Form, NameField
from characters.models import WANTS_LENGTH
from people.ends import End

USUAL_LABELS = (
    *("member of", "leads", "serves", "lives in", "works at", "owns"),
    *("parent of", "child of", "sister of", "brother of", "married to"),
    *("friend of", "ally of", "rival of", "distrusts", "fears", "owes", "spies on"),
)


class EndField(forms.Field):
    def to_python(self, value: Any) -> End | None:
        if not value:
            return None
        end = End.read(str(value))
        if end is None:
            raise forms.ValidationError("There is no such person or page.")
        return end

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(initial or "") != (data or "")


class RelationForm(Form):
    """Each field carries what it showed, so that an edit leaves a second GM's change standing."""

    source = EndField(error_messages={"required": "Choose who or what."}, show_hidden_initial=True)
    label = NameField(
        label="How they are related",
        error_messages={"required": "Say how they are related, as in “sister of”."},
        widget=forms.TextInput({"list": "labels", "placeholder": "sister of, member of, owes…"}),
        show_hidden_initial=True,
    )
    target = EndField(error_messages={"required": "Choose who or what."}, show_hidden_initial=True)
    known = forms.BooleanField(
        label="The table knows of it",
        help_text="Until then only you see it. A player also needs to know of both ends.",
        required=False,
        show_hidden_initial=True,
    )
    outsider = forms.BooleanField(
        label="Not a member, and not found there",
        help_text="For a relation with a faction or a place, such as “banished from”.",
        required=False,
        show_hidden_initial=True,
    )

    def changes(self) -> dict[str, Any]:
        """As `actions.edit` takes them."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        if "known" in changed:
            changed["secret"] = not changed.pop("known")
        return changed


class DescribeForm(Form):
    role = NameField(required=False)
    wants = NameField(required=False, max_length=WANTS_LENGTH)
