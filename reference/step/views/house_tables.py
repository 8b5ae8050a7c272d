"""The GM's editor for a house table."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.access import GM, seated
from campaigns.errors import Stale
from campaigns.forms import EnumField, NameField, NumberField
from campaigns.models import Seat
from campaigns.web.responses import posted, seated_page
from characters.step import house_tables
from rules.errors import RuleError
from rules.step.dice import Dice, notation, parse_dice, usual_dice
from rules.step.house_tables import (
    LAYOUTS,
    MAX_NAME,
    MAX_ROWS,
    HouseTableLayout,
    is_default,
    rows_of,
)
from rules.step.tables import DEFAULTS, Rung

SPARE_ROWS = 3


class DiceField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return notation(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> Dice:
        text = super().clean(value)
        try:
            return parse_dice(text) if text else ()
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


def _row_form(layout: HouseTableLayout) -> type[forms.Form]:
    declared = {each.name: each for each in msgspec.structs.fields(layout.row)}
    fields: dict[str, forms.Field] = {
        "was": forms.CharField(required=False, widget=forms.HiddenInput)
    }
    for column in layout.columns:
        kind, usual = declared[column.field].type, declared[column.field].default
        if kind is str:
            field: forms.Field = NameField(max_length=MAX_NAME)
        elif kind is bool:
            field = forms.BooleanField(required=False)
        elif kind is int:
            field = NumberField(column.lowest, column.highest)
        elif kind == Dice:
            field = DiceField(required=False)
        else:
            field, usual = EnumField(kind), next(iter(kind))
        field.label, field.initial = column.heading, None if usual is msgspec.NODEFAULT else usual
        fields[column.field] = field
    return type("RowForm", (forms.Form,), fields)


def _rungs(formset: Any) -> list[Rung]:
    """An empty one has the usual dice, so that none changes its Step."""
    given = [form.cleaned_data.get("dice", ()) for form in formset]
    last = max((step for step, dice in enumerate(given, 1) if dice), default=0)
    return [Rung(dice or usual_dice(step)) for step, dice in enumerate(given[:last], 1)]


def _rows(layout: HouseTableLayout, formset: Any) -> tuple[list[Any], dict[str, Any]]:
    """Also gives those that were renamed, by their old names."""
    if layout.row is Rung:
        return _rungs(formset), {}
    rows, renamed = [], {}
    for values in (form.cleaned_data for form in formset):
        if values and not values.get("DELETE"):
            rows.append(layout.row(**{c.field: values[c.field] for c in layout.columns}))
            if values["was"] and values["was"] != values.get("name"):
                renamed[values["was"]] = rows[-1]
    return rows, renamed


def _shown(row: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(row) | {"was": getattr(row, "name", "")}


@seated(GM)
def edit(request: HttpRequest, seat: Seat, table: str) -> HttpResponse:
    if (layout := LAYOUTS.get(table)) is None:
        raise Http404
    tables = house_tables.tables_of(seat.campaign)
    kind = forms.formset_factory(
        _row_form(layout),
        extra=0 if layout.fixed else SPARE_ROWS,
        can_delete=not (layout.fixed or layout.row is Rung),
        can_delete_extra=False,
        max_num=MAX_ROWS,
        absolute_max=2 * MAX_ROWS,
    )
    data = posted(request)
    formset = kind(data, initial=None if data else [*map(_shown, rows_of(tables, table))])
    stamp, refusal = request.POST.get("stamp", house_tables.stamp(tables, table)), ""
    if "reset" in request.POST or formset.is_valid():
        try:
            if "reset" in request.POST:
                house_tables.change(seat, table, rows_of(DEFAULTS, table))
            else:
                rows, renamed = _rows(layout, formset)
                house_tables.change(seat, table, rows, stamp, renamed)
            messages.success(request, f"Saved: {layout.title}. Undo is on the Play page.")
            return redirect(f"{reverse('rules', args=[seat.campaign_id])}#table-{table}")
        except RuleError as error:
            refusal = str(error)
            stamp = house_tables.stamp(tables, table) if isinstance(error, Stale) else stamp
    context = {
        "layout": layout,
        "layouts": LAYOUTS,
        "key": table,
        "formset": formset,
        "stamp": stamp,
        "refusal": refusal or " ".join(map(str, formset.non_form_errors())),
        "changed": not is_default(tables, table),
    }
    return seated_page(request, seat, "reference/step/editor.html", "rules", context)
