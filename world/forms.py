"""The World's small forms. The editor's is in `page_form`."""

from typing import Any

from django import forms
from django.db.models import BigIntegerField

from campaigns.forms import Form, IdsField
from notes.models import Audience, PageKind, ThreadStatus

MOST_AT_ONCE = 100


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=BigIntegerField.MAX_BIGINT, **options)


class StatusForm(Form):
    status = forms.TypedChoiceField(choices=ThreadStatus, coerce=ThreadStatus)


class SceneForm(Form):
    scene = IdField(error_messages={"required": "Choose a scene."})


class MoveForm(Form):
    parent = IdField(required=False)
    kind = forms.TypedChoiceField(
        choices=PageKind, coerce=PageKind, required=False, empty_value=None
    )


class SortForm(MoveForm):
    pages = IdsField(error_messages={"required": "Tick at least one page."})
    with_inside = forms.BooleanField(required=False)

    def clean_pages(self) -> list[int]:
        pages: list[int] = self.cleaned_data["pages"]
        if len(pages) > MOST_AT_ONCE:
            raise forms.ValidationError(f"Tick at most {MOST_AT_ONCE} pages at once.")
        return pages


class BranchForm(Form):
    audience = forms.TypedChoiceField(choices=Audience, coerce=Audience)
    readers = IdsField(required=False)
    seen = forms.CharField(required=False)  # a digest of the pages that were listed
