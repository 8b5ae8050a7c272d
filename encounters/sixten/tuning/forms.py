"""What the GM asks of a fight."""

from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from campaigns.forms import EnumField, IdsField, NumberField
from encounters.sixten.forecast import SetupForm
from encounters.sixten.tuning.extras import Kind
from encounters.sixten.tuning.tuner import Wish
from rules.sixten.tuning.aims import MOST_ROUNDS, Aim, Difficulty
from scenes.models import MAX_CAST


class WishForm(SetupForm):
    difficulty = EnumField(
        Difficulty,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "Choose easy, close or desperate."
        ),
    )
    rounds = NumberField(1, MOST_ROUNDS, label="About how many rounds?", required=False)
    frightening = forms.BooleanField(label="With a frightening start", required=False)
    kept = IdsField(required=False)

    def __init__(
        self,
        kinds: Sequence[Kind],
        data: QueryDict | None = None,
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=initial)
        self.kinds = kinds
        self.fields["rounds"].widget.attrs["placeholder"] = "Any"
        for kind in kinds:
            for end, usual in zip(("fewest", "most"), kind.usual_limits, strict=True):
                field = NumberField(0, MAX_CAST, initial=usual, required=False)
                field.widget.attrs["aria-label"] = f"{kind.name}: the {end}"
                self.fields[f"{end}_{kind.key}"] = field

    @property
    def limit_fields(self) -> list[tuple[Kind, BoundField, BoundField]]:
        return [(it, self[f"fewest_{it.key}"], self[f"most_{it.key}"]) for it in self.kinds]

    def clean(self) -> None:
        for kind in self.kinds:
            fewest, most = self._limits(kind)
            if most < fewest:
                self.add_error(
                    f"most_{kind.key}", f"The most cannot be below the fewest, {fewest}."
                )

    def _limits(self, kind: Kind) -> tuple[int, int]:
        """An empty box gives way to the other."""
        usual_fewest, usual_most = kind.usual_limits
        fewest = self.cleaned_data.get(f"fewest_{kind.key}")
        most = self.cleaned_data.get(f"most_{kind.key}")
        if most is None:
            most = max(usual_most, fewest or 0)
        return min(usual_fewest, most) if fewest is None else fewest, most

    def wish(self, gmcs: Collection[int]) -> Wish:
        values = self.cleaned_data
        return Wish(
            aim=Aim(values["difficulty"], values["rounds"], values["frightening"]),
            conflict=values["conflict"],
            party=values["party"],
            others=values["others"],
            rested=values["rested"],
            kept=tuple(pk for pk in gmcs if pk in values["kept"]),
            limits={kind.key: self._limits(kind) for kind in self.kinds},
        )
