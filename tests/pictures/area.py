from campaigns.models import Picture
from notes.models import Note
from tests.areas import Area


def tour(table, size, scene, ash, villain):
    from tests.growth.tour_requests import get, tap, upload
    from tests.pictures.files import png, stored

    gm, ana = table.gm, table.ana
    for number in range(size):
        shown = stored(gm, f"view {size} {number}.png")
    table.note(f"Views {size}", f"![[{shown.name}]]", audience="everyone")
    yield tap(gm, "upload_to_library", picture=upload(png()))
    newest = Picture.objects.latest("pk")
    yield get(gm, "pictures", picture=shown)
    yield get(ana, "pictures")
    yield get(gm, "picture_choices")
    for route in ("picture", "small_picture", "full_picture"):
        yield get(gm, route, newest)
    note = Note.objects.latest("pk")
    yield get(ana, "preview_link", "note", note)
    yield tap(gm, "preview_text", text=note.text, note=note, for_players="on")
    yield tap(gm, "rename_image", newest, name=f"The newest of {size}")
    yield tap(gm, "delete_image", newest)
    yield tap(gm, "restore_image", newest)


AREA = Area(
    everyone="picture small_picture full_picture",
    players="pictures picture_choices upload_to_library preview_text preview_link",
    gm="rename_image delete_image restore_image",
    no_pages="picture small_picture full_picture picture_choices preview_link",
    linear="pictures picture_choices preview_link preview_text",
    pages=2,
    subjects="pictures",
    knows_no_game=True,
    tour=tour,
)
