from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from abilities import actions, forms
from abilities.game import abilities_in
from campaigns import access, games
from campaigns.access import GM, seated
from campaigns.errors import Repeated, Stale
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, posted, seated_page, valid
from characters.models import Character
from rules.abilities import MAX_ABILITIES, MAX_EFFECTS, BaseAbility, abilities_of, named
from rules.errors import RuleError


def _gmc(seat: Seat, character_id: int) -> Character:
    character = access.get(seat, Character, character_id)
    if not character.is_gmc:
        raise RuleError("Only a GMC has abilities.")
    return character


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    """The ability that `name` in the query string names, or else a new one."""
    gmc = access.get(seat, Character, character_id, deleted_too=request.method == "POST")
    if not gmc.is_gmc:
        return redirect(gmc)
    game = abilities_in(seat.campaign)
    old = named(abilities_of(gmc.sheet), request.POST.get("was", request.GET.get("name", "")))
    form = forms.AbilityForm(posted(request), initial=_values(old))
    rows = game.effect_rows(posted(request), old.effects if old else ())
    if form.is_valid() and rows.is_valid():
        values = form.cleaned_data
        ability = form.ability(game.ability_type, rows.effects)
        with form.refusals():
            try:
                actions.save(seat, gmc, ability, values["was"], values["seen"], values["key"])
            except Repeated:
                pass
            except actions.ChangedMeanwhile as changed:
                form.data = {**request.POST.dict(), "seen": actions.stamp(changed.now)}
                raise
            return redirect(f"{gmc.get_absolute_url()}#abilities")
    context = {
        "form": form,
        "effects": rows,
        "gmc": gmc,
        "old": old,
        "is_full": not old and len(abilities_of(gmc.sheet)) >= MAX_ABILITIES,
        "max_abilities": MAX_ABILITIES,
        "max_effects": MAX_EFFECTS,
    }
    template = games.of(seat.campaign).template("abilities/edit.html")
    return seated_page(request, seat, template, "characters", context)


def _values(ability: BaseAbility | None) -> dict[str, object]:
    if ability is None:
        return {}
    own = {name: getattr(ability, name) for name in ("name", "text", "moment", "stops")}
    return own | {"was": ability.name, "seen": actions.stamp(ability)}


@action(GM)
def remove(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.remove(seat, _gmc(seat, character_id), **cleaned(forms.NamedForm(request.POST)))


@action(GM)
def use(request: HttpRequest, seat: Seat, character_id: int) -> str | None:
    gmc = _gmc(seat, character_id)
    form = valid(forms.UseForm(request.POST))
    values = form.cleaned_data
    try:
        return actions.use(seat, gmc, values["name"], values["other"], form.key(gmc.pk))
    except Repeated:
        raise Stale("That has been used just now.") from None


@action(GM)
def apply(request: HttpRequest, seat: Seat) -> str | None:
    values = cleaned(forms.RemindersForm(request.POST))
    return actions.apply(seat, values["reminder"], values["other"])


@action(GM)
def skip(request: HttpRequest, seat: Seat) -> None:
    actions.skip(seat, cleaned(forms.RemindersForm(request.POST))["reminder"])
