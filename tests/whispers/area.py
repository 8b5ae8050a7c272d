from tests.areas import Area
from tests.growth.tour_requests import get, newest, tap
from whispers import actions
from whispers.models import Whisper


def tour(table, size, scene, ash, villain):
    gm, ana = table.gm, table.ana
    for number in range(min(size, 15)):
        actions.whisper_to_gm(table.ben.seat, f"Question {number}")
    yield tap(gm, "note_or_whisper", mode="note", text="Ash paid the toll")
    yield tap(
        gm, "note_or_whisper", mode="whisper", to=[ana.seat], text="That is your father’s sabre."
    )
    number = newest(Whisper).number
    yield get(ana, "waiting")
    yield tap(ana, "see_whisper", ana.seat, number=number)
    yield tap(ana, "reply_to_whisper", ana.seat, number=number, text="I say nothing.")
    yield tap(ana, "whisper_to_gm", text="Can I take it?")
    for person in (gm, ana):
        yield get(person, "whispers")
    yield tap(gm, "dismiss_whisper", ana.seat, number=number + 2)
    yield tap(gm, "take_back_whisper", ana.seat, number=number)
    Whisper.objects.update(dismissed=True)


AREA = Area(
    players="waiting whispers whisper_to_gm",
    gm="note_or_whisper",
    pages=4,
    subjects="waiting whispers",
    knows_no_game=True,
    tour=tour,
)
