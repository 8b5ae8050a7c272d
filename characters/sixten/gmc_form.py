from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.forms import NameField, NumberField
from characters.sixten.form_parts import NO_LONGER_OFFERED, CharacterForm, LinesField, TicksField
from characters.sixten.sheets import NOT_IN_RULES, SLOT_TITLES
from rules.sixten import gmcs
from rules.sixten.sheet import Flaw, Gmc, Sheet
from rules.sixten.skills import FIELDS, MAX_SKILL, MAX_SLOTS, MAX_STAT, Skill, Stat
from rules.sixten.thresholds import Threshold, Track

FEELINGS = (Skill.LOVE, Skill.HATE)
BROAD_FLAWS = {str(Flaw(skill)): Flaw(skill) for skill in Skill if skill not in FEELINGS}
NARROW_FLAWS = {
    str(Flaw(skill, kind)): Flaw(skill, kind) for skill, kinds in FIELDS.items() for kind in kinds
}
TRAIT_FIELDS = {Stat.ACTION: "deed", Stat.COMPOSURE: "feeling", Stat.INTUITION: "thought"}


class GmcForm(CharacterForm):
    flaws = TicksField(
        choices=[(name, name) for name in BROAD_FLAWS],
        required=False,
        help_text="With a Flaw, a GMC pulls one entry at most.",
    )
    narrow_flaws = TicksField(
        label="Flaws in one category",
        required=False,
        error_messages={"invalid_choice": NO_LONGER_OFFERED},
    )
    situational_flaw = NameField(
        required=False, help_text="Such as “when alone”. You switch it on in play."
    )

    def add_fields(self) -> None:
        self.offer_flaws(self.initial.get("held_flaws", ()))
        for threshold in Threshold:
            stat = threshold.skill.stat
            self.fields[TRAIT_FIELDS[stat]] = NumberField(1, MAX_STAT, label=stat.trait, initial=2)
            self.fields[threshold.value] = forms.CharField(
                label=threshold.label,
                required=False,
                widget=forms.TextInput({"placeholder": f"{gmcs.USUAL}x", "autocomplete": "off"}),
            )
        for skill in FEELINGS:
            self.fields[f"{skill}_slots"] = LinesField(MAX_SLOTS[skill], label=SLOT_TITLES[skill])
            self.fields[f"{skill}_rating"] = NumberField(
                1, MAX_SKILL, required=False, help_text="If empty, the same as Feeling."
            )

    def offer_flaws(self, held: Iterable[Flaw]) -> None:
        """One that is `held` can be kept, though its house category has gone."""
        house = (Flaw(each.skill, each) for each in self.rulebook.house.categories)
        offered = NARROW_FLAWS | {flaw.key: flaw for flaw in house}
        kept = {flaw.key: flaw for flaw in held if flaw.field and flaw.key not in offered}
        self.flaws_by_key = BROAD_FLAWS | offered | kept
        field = self.fields["narrow_flaws"]
        assert isinstance(field, TicksField)
        field.choices = [
            *((key, str(flaw)) for key, flaw in offered.items()),
            *((key, f"{flaw}, {NOT_IN_RULES}") for key, flaw in kept.items()),
        ]

    def clean(self) -> None:
        for name in Threshold:
            with self.refusals():
                gmcs.threshold_size(self.cleaned_data.get(name, ""), name, trait=1)

    @property
    def traits(self) -> list[forms.BoundField]:
        return self.fields_for(TRAIT_FIELDS[each.skill.stat] for each in Threshold)

    @property
    def thresholds(self) -> list[forms.BoundField]:
        return self.fields_for(Threshold)

    @property
    def feelings(self) -> list[forms.BoundField]:
        return self.fields_for(
            f"{skill}_{part}" for part in ("slots", "rating") for skill in FEELINGS
        )

    @property
    def uses_extras(self) -> bool:
        return any(field.value() for field in (self["narrow_flaws"], *self.feelings))

    @classmethod
    def values_of(cls, sheet: Sheet, slots: dict[Skill, list[str]]) -> dict[str, Any]:
        assert isinstance(sheet, Gmc)
        return (
            super().values_of(sheet, slots)
            | {TRAIT_FIELDS[stat]: rating for stat, rating in sheet.stats.items()}
            | {name.value: str(track.most) for name, track in sheet.thresholds.items()}
            | {f"{skill}_rating": sheet.ratings.get(skill) for skill in FEELINGS}
            | {
                "flaws": [str(flaw) for flaw in sheet.flaws if not flaw.field],
                "narrow_flaws": [flaw.key for flaw in sheet.flaws if flaw.field],
                "held_flaws": sheet.flaws,
                "situational_flaw": sheet.situational_flaw,
            }
        )

    def applied(self, sheet: Sheet, values: dict[str, Any]) -> Sheet:
        now = self.values_of(sheet, {skill: [] for skill in MAX_SLOTS}) | values
        traits = {stat: now[TRAIT_FIELDS[stat]] for stat in Stat}
        flaws = {flaw.key: flaw for flaw in now["held_flaws"]} | self.flaws_by_key
        edited = sheet.but(
            stats=traits,
            thresholds={
                name: track.resized(gmcs.threshold_size(now[name], name, traits[name.skill.stat]))
                for name, track in sheet.thresholds.items()
            },
            flaws=tuple(flaws[key] for key in now["flaws"] + now["narrow_flaws"]),
            situational_flaw=now["situational_flaw"],
            ratings={skill: now[f"{skill}_rating"] for skill in FEELINGS if now[f"{skill}_rating"]},
        )
        return super().applied(edited, values)

    def sheet(self) -> Sheet:
        blank = Gmc(stats={}, thresholds=dict.fromkeys(Threshold, Track(0, 0)))
        return self.applied(blank, self.cleaned_data)
