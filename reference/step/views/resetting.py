"""Resetting a house table, and asking first about any row whose origin was never stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import seated_page
from characters.step import house_tables
from play.step import table_changes
from rules.step.house_tables import LAYOUTS
from rules.step.row_ids import Doubt
from rules.wording import listed


class OriginsForm(forms.Form):
    def __init__(self, doubts: Sequence[Doubt], data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.rows = {f"origin-{place}": doubt.row for place, doubt in enumerate(doubts)}
        for name, doubt in zip(self.rows, doubts, strict=True):
            choices = [("", "One that we added")]
            choices += [(each.key, f"{each.name}, renamed") for each in doubt.candidates]
            self.fields[name] = forms.ChoiceField(
                label=f"What is {doubt.row.name}?", choices=choices, required=False
            )

    @property
    def origins(self) -> dict[str, str]:
        return {self.rows[name].key: key for name, key in self.cleaned_data.items() if key}

    def clean(self) -> None:
        if len(set(self.origins.values())) < len(self.origins):
            raise forms.ValidationError("Two rows cannot have been the same one.")


@dataclass(frozen=True)
class OriginsPage(Context):
    key: str  # of the table
    title: str
    form: OriginsForm
    stamp: str  # of the table that is asked about


def reset(request: HttpRequest, seat: Seat, table: str) -> HttpResponse:
    tables = house_tables.tables_of(seat.campaign)
    stamp = house_tables.stamp(tables, table)
    origins = {}
    if doubts := table_changes.doubts(tables, table):
        form = OriginsForm(doubts, request.POST if request.POST.get("asked") == stamp else None)
        if not form.is_valid():
            context = OriginsPage(table, LAYOUTS[table].title, form, stamp)
            return seated_page(request, seat, "reference/step/origins.html", "rules", context)
        origins = form.origins
    return saved(request, seat, table, table_changes.reset(seat, table, origins))


def saved(
    request: HttpRequest, seat: Seat, table: str, renames: Sequence[tuple[str, str]] = ()
) -> HttpResponse:
    renamed = listed(f"{old} is now {new}" for old, new in renames)
    sentences = [f"Saved: {LAYOUTS[table].title}", renamed, "Undo is on the Play page."]
    messages.success(request, ". ".join(filter(None, sentences)))
    return redirect(f"{reverse('rules', args=[seat.campaign_id])}#table-{table}")
