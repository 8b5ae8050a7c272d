"""The ways in which a spreadsheet reaches the import page."""

from base64 import b64decode

from django import forms

from campaigns.forms import Form
from characters import import_source, spreadsheets

DAMAGED = "That preview is damaged. Choose the file again."

KINDS = "CSV"
ACCEPT = ".csv,.tsv,.txt,text/csv"
if import_source.reads_workbooks():
    KINDS = f"Excel (.xlsx or .xls), OpenDocument (.ods) or {KINDS}"
    ACCEPT = f".xlsx,.xlsm,.xls,.ods,{ACCEPT}"


class UploadForm(Form):
    file = forms.FileField(
        label="A spreadsheet file",
        help_text=f"{KINDS}, up to {spreadsheets.MAX_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ACCEPT, "data-megabytes": spreadsheets.MAX_MEGABYTES}),
        error_messages={"required": "Choose a file.", "empty": "That file is empty."},
    )


class PasteForm(Form):
    cells = forms.CharField(
        label="Or cells from a spreadsheet",
        help_text="Select your table with its headings, copy it, and paste it here.",
        strip=False,  # a first cell may be empty
        widget=forms.Textarea(
            {"rows": 4, "spellcheck": "false", "data-megabytes": spreadsheets.MAX_MEGABYTES}
        ),
        error_messages={"required": "Paste some cells."},
    )


class RereadForm(Form):
    """A file comes back from its preview, to be read in another encoding or from another sheet."""

    source = forms.CharField()
    encoding = forms.ChoiceField(choices=spreadsheets.ENCODING_CHOICES, required=False)
    sheet = forms.CharField(required=False, strip=False)

    def clean_source(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["source"], validate=True)
        except ValueError:
            raise forms.ValidationError(DAMAGED) from None
