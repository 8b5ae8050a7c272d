"""The one form that makes a PC, point by point or from what a spread and a package fill in."""

from typing import Any

from django import forms

from campaigns.forms import EnumField, NameField
from characters.sixten.form_parts import CharacterForm, categories_from, category_values, slot_for
from characters.sixten.sheets import SLOT_TITLES, summary
from rules.sixten.creation import MAX_STARTING_SKILL, STAT_POINTS, Build
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Sheet
from rules.sixten.skills import FIELDS, GISTS, MAX_SLOTS, SKILLS, Skill, Stat, doubled


def _rating(name: Stat | Skill, most: int) -> forms.Field:
    choices = [(number, number) for number in range(1, most + 1)]
    return forms.TypedChoiceField(
        label=name.label,
        help_text=GISTS[name],
        choices=choices,
        coerce=int,
        widget=forms.RadioSelect,
    )


def filled_in(build: Build, origin: str = "") -> dict[str, list[str]]:
    """The form's data for a build, as a browser would send it."""
    values: dict[Any, Any] = {**build.stats, **build.skills, **category_values(build.categories)}
    unnamed = [each.field.label for each in build.categories if each.field.takes_subject]
    values |= {"gift": build.gift or "", "weapon": "plain", "armor": 0, "origin": origin}
    values["unnamed"] = "".join(unnamed)
    return {
        str(name): [str(each) for each in (value if isinstance(value, list) else [value])]
        for name, value in values.items()
    }


class BuilderForm(CharacterForm):
    gift = EnumField(Gift, required=False)
    origin = NameField(required=False, widget=forms.HiddenInput)
    unnamed = NameField(required=False, widget=forms.HiddenInput)  # a package's Language or Craft

    def add_fields(self) -> None:
        for stat in Stat:
            self.fields[stat.value] = _rating(stat, 1 + STAT_POINTS)
        for skill in Skill:
            self.fields[skill.value] = _rating(skill, MAX_STARTING_SKILL)
        self.add_category_fields()
        for skill, title in SLOT_TITLES.items():
            for place in range(MAX_STARTING_SKILL):
                slot = NameField(required=False)
                slot.widget.attrs |= {"list": "known", "aria-label": f"{title}, slot {place + 1}"}
                self.fields[f"{skill}_slot_{place}"] = slot

    def build(self) -> Build:
        """From whatever is valid so far. A slot beyond its Skill is hidden, and does not count."""
        self.is_valid()
        values = self.cleaned_data
        skills = {skill: values.get(skill, 1) for skill in Skill}
        typed = {
            s: [values.get(f"{s}_slot_{place}") for place in range(skills[s])] for s in MAX_SLOTS
        }
        return Build(
            {stat: values.get(stat, 1) for stat in Stat},
            skills,
            categories_from(values),
            values.get("gift"),
            {s: tuple(slot_for(text, self.seat) for text in typed[s] if text) for s in MAX_SLOTS},
        )

    def sheet(self) -> Sheet:
        return self.applied(self.build().finish(), self.cleaned_data)

    def _unnamed(self, build: Build) -> dict[str, str]:
        field = self.cleaned_data.get("unnamed", "")
        wanted = (
            field and build.picks_left(Skill.EDUCATION) > 0 and not self.data.get(field.lower())
        )
        return {"education_categories": f"Name your {field}"} if wanted else {}

    def layout(self) -> dict[str, Any]:
        build = self.build()
        outline = build.outline
        return {
            "build": build,
            "faults": build.faults | self._unnamed(build),
            "tracks": outline.thresholds.items(),
            "best": summary(outline),
            "slot_errors": any("_slot_" in name for name in self.errors),
            "stats": self.fields_for(Stat),
            "skills": [(stat, [(s, self[s]) for s in each]) for stat, each in SKILLS.items()],
            "categories": [
                (skill, self[f"{skill}_categories"], build.faults.get(f"{skill}_categories"))
                for skill in FIELDS
            ],
            "categories_open": any(map(build.picks_left, FIELDS)),
            "doubled": doubled(build.categories),
            "gifts": [(gift, outline.why_useless(gift)) for gift in Gift],
            "useless": outline.why_useless(build.gift) if build.gift else "",
            "slots": [
                (
                    title,
                    [
                        (self[f"{s}_slot_{n}"], n < build.skills[s])
                        for n in range(MAX_STARTING_SKILL)
                    ],
                )
                for s, title in SLOT_TITLES.items()
            ],
        }
