"""The GM's editor for a house table."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import GM, seated
from campaigns.errors import Stale
from campaigns.forms import EnumField, NameField, NumberField
from campaigns.large_work import large_work
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import posted, seated_page
from characters.step import house_tables
from play.step import table_changes
from reference.step.views.resetting import reset, saved
from rules.errors import RuleError
from rules.step.dice import Dice, notation, parse_dice, usual_dice
from rules.step.house_tables import (
    LAYOUTS,
    MAX_NAME,
    MAX_ROWS,
    HouseTableColumn,
    HouseTableLayout,
    is_default,
    rows_of,
)
from rules.step.tables import Rung, Tables

SPARE_ROWS = 3


@dataclass(frozen=True)
class EditorPage(Context):
    key: str  # of this table
    layout: HouseTableLayout
    layouts: Mapping[str, HouseTableLayout]
    formset: Any
    stamp: str  # of the table that the editor started from
    began: str  # for a draft: that stamp as it was sent, or leaving a conflict would settle it
    refusal: str
    changed: bool  # from the defaults


class DiceField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return notation(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> Dice:
        text = super().clean(value)
        try:
            return parse_dice(text) if text else ()
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


def _cell_field(column: HouseTableColumn, declared: msgspec.structs.FieldInfo) -> forms.Field:
    initial = None if declared.default is msgspec.NODEFAULT else declared.default
    field: forms.Field
    if declared.type is str:
        field = NameField(max_length=MAX_NAME)
    elif declared.type is bool:
        field = forms.BooleanField(required=False)
    elif declared.type is int:
        field = NumberField(column.lowest, column.highest)
    elif declared.type == Dice:
        field = DiceField(required=False)
    else:
        field = EnumField(declared.type)
        initial = next(iter(declared.type))
    field.label = column.heading
    field.initial = initial
    return field


def _row_form(layout: HouseTableLayout) -> type[forms.Form]:
    declared = {each.name: each for each in msgspec.structs.fields(layout.row)}
    fields: dict[str, forms.Field] = {
        "was": forms.CharField(required=False, widget=forms.HiddenInput)
    }
    for column in layout.columns:
        fields[column.field] = _cell_field(column, declared[column.field])
    return type("RowForm", (forms.Form,), fields)


def _formset(request: HttpRequest, tables: Tables, table: str) -> Any:
    layout = LAYOUTS[table]
    formset_class = forms.formset_factory(
        _row_form(layout),
        extra=0 if layout.fixed else SPARE_ROWS,
        can_delete=not (layout.fixed or layout.row is Rung),
        can_delete_extra=False,
        max_num=MAX_ROWS,
        absolute_max=2 * MAX_ROWS,
    )
    data = posted(request)
    initial = None if data else [_initial(row) for row in rows_of(tables, table)]
    return formset_class(data, initial=initial)


def _rungs(formset: Any) -> list[Rung]:
    """A rung left empty gets the usual dice, so that the later ones keep their Steps."""
    given = [form.cleaned_data.get("dice", ()) for form in formset]
    last = max((step for step, dice in enumerate(given, 1) if dice), default=0)
    return [Rung(dice or usual_dice(step)) for step, dice in enumerate(given[:last], 1)]


def _rows(layout: HouseTableLayout, formset: Any) -> tuple[list[Any], dict[str, Any]]:
    """Also gives those that were there before, by their ids."""
    if layout.row is Rung:
        return _rungs(formset), {}
    rows = []
    renamed = {}
    for form in formset:
        values = form.cleaned_data
        if not values or values.get("DELETE"):
            continue
        row = layout.row(**{column.field: values[column.field] for column in layout.columns})
        rows.append(row)
        if values["was"]:
            renamed[values["was"]] = row
    return rows, renamed


def _initial(row: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(row) | {"was": getattr(row, "key", "")}


@seated(GM)
@large_work()
def edit(request: HttpRequest, seat: Seat, table: str) -> HttpResponse:
    if (layout := LAYOUTS.get(table)) is None:
        raise Http404
    tables = house_tables.tables_of(seat.campaign)
    formset = _formset(request, tables, table)
    stamp = request.POST.get("stamp", house_tables.stamp(tables, table))
    began = json.dumps({"stamp": stamp}) if request.method == "POST" else ""
    refusal = ""
    if "reset" in request.POST or formset.is_valid():
        try:
            if "reset" in request.POST:
                return reset(request, seat, table)
            rows, renamed = _rows(layout, formset)
            table_changes.change(seat, table, rows, stamp, renamed)
            return saved(request, seat, table)
        except RuleError as error:
            refusal = str(error)
            if isinstance(error, Stale):  # the GM has been warned, so saving again goes through
                stamp = house_tables.stamp(tables, table)
    context = EditorPage(
        key=table,
        layout=layout,
        layouts=LAYOUTS,
        formset=formset,
        stamp=stamp,
        began=began,
        refusal=refusal or " ".join(map(str, formset.non_form_errors())),
        changed=not is_default(tables, table),
    )
    return seated_page(request, seat, "reference/step/editor.html", "rules", context)
