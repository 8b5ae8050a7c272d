from urllib.parse import urlsplit

from django import forms

from campaigns.forms import Form, NameField, SwitchForm
from webhooks import discord, guard
from webhooks.models import ADDRESS_LENGTH, Subject

NO_ADDRESS = "That is no web address. Paste the whole of it, from https://."


class WebhookForm(Form):
    address = forms.CharField(
        max_length=ADDRESS_LENGTH,
        error_messages=NameField.default_error_messages | {"required": "Paste its address."},
    )
    name = NameField(required=False)
    subjects = forms.MultipleChoiceField(
        choices=Subject, error_messages={"required": "Tick at least one thing to send."}
    )

    def clean_address(self) -> str:
        """A name with no dot is taken too, since a container may have one."""
        address: str = self.cleaned_data["address"].strip("<>")
        try:
            parts = urlsplit(address)
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not (is_sound and address.isprintable() and " " not in address):
            raise forms.ValidationError(NO_ADDRESS)
        if discord.is_its_host(address) and not discord.is_webhook(address):
            raise forms.ValidationError(
                "That is a Discord address, but not a webhook’s. Use “Copy Webhook URL”."
            )
        try:
            guard.check_name(parts.hostname or "")
        except guard.Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return parts._replace(scheme="https").geturl() if discord.is_its_host(address) else address


class SubjectForm(SwitchForm):
    subject = forms.TypedChoiceField(choices=Subject, coerce=Subject)
