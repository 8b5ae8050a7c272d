from typing import Any

from django import forms

from campaigns.forms import Form, IdsField, NameField, NumberField
from whispers.models import MAX_LENGTH


class WordsForm(Form):
    text = forms.CharField(
        max_length=MAX_LENGTH,
        error_messages={
            "required": "Type a few words first.",
            "max_length": NameField.default_error_messages["max_length"],
        },
    )

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())


class WhichForm(Form):
    number = NumberField(1, 2**31 - 1)


class ReplyForm(WordsForm, WhichForm):
    pass


class JotForm(WordsForm):
    mode = forms.ChoiceField(choices=[("note", "Note"), ("whisper", "Whisper")])
    to = IdsField(required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        values["to"] = [each for each in values.get("to", ()) if each]
        return values
