from play.sixten.models import SkillRoll
from play.step.models import StepRoll
from tests.areas import Area
from tests.growth.tour_requests import get, newest, tap


def tour(table, size, scene, ash, villain):
    gm = table.gm
    place = table.note("The weir", "Deep water.", kind="place")
    opened = (
        f"notes/{place.pk}/",
        f"people/{villain.pk}/",
        f"characters/{ash.pk}/",
        f"characters/{villain.pk}/",
        f"scenes/{scene.pk}/",
        "rules/?q=roll",
        "search/?q=weir",
        "call/",
        "notes/0/",
    )
    for address in opened:
        yield get(gm, "play", drawer=address)
    if table.campaign.game == "step":
        for what in ("will", "contest", "damage"):
            yield get(gm, "call_page", what=what)
        yield tap(gm, "call_task", who=[ash], kind="task", trait="Notice", text="A glint", steps=1)
        yield get(table.ana, "play")
        yield tap(gm, "drop_attempt", newest(StepRoll))
    else:
        yield get(gm, "call_page", find="sneak", rival=villain, d6=1)
        yield tap(gm, "call", who=[ash], task="notice", reason="A glint", d6=1, d10=0)
        yield get(table.ana, "play")
        yield tap(table.ana, "pass_up", newest(SkillRoll))


AREA = Area(tour=tour)
