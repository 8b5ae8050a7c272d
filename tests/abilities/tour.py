"""The requests of abilities, for the tours of both games."""

from campaigns.models import Game
from tests.abilities.cast import waiting
from tests.growth.tour_requests import get, submit, tap

EFFECTS = {
    Game.SIXTEN: {"who": "target", "does": "regains", "amount": 1, "threshold": "hp"},
    Game.STEP: {"who": "other", "does": "heal", "number": 1},
}


def wound(table, gmc, times):
    if table.campaign.game == Game.STEP:
        return tap(table.gm, "set_wounds", gmc, level=times)
    return tap(table.gm, "adjust", gmc, threshold="hp", amount=-1)


def abilities(table, scene, pc, gmc):
    """The two are in the open scene. The GMC is left as it was."""
    gm = table.gm
    before = table.sheet(gmc)
    effect = {f"effect1-{name}": value for name, value in EFFECTS[table.campaign.game].items()}
    words = {"name": "Sweet sap", "text": "It seeps from every cut.", "moment": "on_being_wounded"}
    yield get(gm, "edit_ability", gmc)
    yield submit(gm, "edit_ability", gmc, **words, **effect, stops="on")
    yield get(gm, "edit_ability", gmc, name="Sweet sap")
    yield get(gm, "character", gmc)
    yield get(gm, "print_session", scene.session)
    yield tap(gm, "use_ability", gmc, name="Sweet sap", other=pc, seen=1)
    yield wound(table, gmc, 1)
    yield get(gm, "play")
    yield tap(gm, "apply_reminders", reminder=waiting(), other=pc)
    yield wound(table, gmc, 2)
    yield tap(gm, "skip_reminders", reminder=waiting())
    yield tap(gm, "remove_ability", gmc, name="Sweet sap")
    type(gmc).objects.filter(pk=gmc.pk).update(sheet=before)
