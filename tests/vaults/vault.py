"""A small vault in our own words, as untidy as a real one, and ways to import it."""

from io import BytesIO
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from archives.models import VaultImport
from notes.models import Note

NAME = "Fen Marches"


def picture(colour, size=(320, 200)):
    Image.new("RGB", size, colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


# It makes 11 notes, one of them for the folder "Uplands", and 2 pictures.
FILES = {
    ".obsidian/app.json": "{}",
    ".trash/Old idea.md": "Thrown away.",
    "Welcome.md": "Start at [[Reedham]], and ask for [[Odo Marsh]]. Beware [[The Drowned King]].\n",
    "Places/Reedham/Reedham.md": """---
tags: [town, fen]
aliases: [The Stilts]
subtitle: A town on stilts
cover: "[[reeds.png]]"
map: "[[reedham-map.png]]"
population: 400
ruler: "[[Odo Marsh]]"
---
Forty houses stand over the water. Strangers sleep at [[The Inn]].

> [!secret]
> The bell tower is sinking, and the reeve knows it.

## Trade

Eels go up the causeway to [[Uplands/The Inn|the upland inn]]. ![[reeds.png|300]]
""",
    "Places/Reedham/The Inn.md": "It smells of peat. %%The cellar hides a boat.%%\n",
    "Places/Uplands/The Inn.md": "Dry beds. See [the trade](../Reedham/Reedham.md#Trade).\n",
    "NPCs/Odo Marsh.md": "---\r\ntags: reeve, #fen\r\nalias: The Reeve\r\n---\r\nEels.\r\n",
    "Factions/The Eelers.md": "---\nmotto: [unclosed\nleader: the miller\n---\nTraps.\n",
    "Quests/Raise the bell.md": "---\nstatus: active\n---\n- [x] Rope\n- [ ] [[The Eelers]]\n",
    "Tables/Fen weather.md": "| d4 | Weather |\n| --- | --- |\n| 1-3 | Mist |\n| 4 | Sleet |\n",
    "Handouts/The reeve’s letter.md": "Come before the thaw. ![](../Attachments/reedham-map.png)\n",
    "Empty.md": "",
    "Attachments/reeds.png": picture("olive"),
    "Attachments/reedham-map.png": picture("tan", (1200, 900)),
    "Attachments/marsh song.mp3": b"ID3",
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files=FILES, top=f"{NAME}/"):
    with ZipFile(file := BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(top + path, content)
    return file.getvalue()


def written(parent, files=FILES, name=NAME):
    """As a folder on disk."""
    for path, content in files.items():
        file = parent / name / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(as_bytes(content))
    return parent / name


def post(person, route, *rows, **data):
    return person.client.post(person.url(route, *rows), data)


def send(person, files=FILES, name=NAME):
    """Files by their paths, or a zip. Gives the upload's token."""
    data = files if isinstance(files, bytes) else zipped(files, f"{name}/")
    return token_in(post(person, "import_notes", files=SimpleUploadedFile(f"{name}.zip", data)))


def token_in(response):
    assert "/uploads/" in response.url, [str(each) for each in response.wsgi_request._messages]
    return response.url.split("/")[-2]


def run(person, token, choices=None):
    response = post(person, "import_vault", token, **choices or {})
    record = VaultImport.objects.filter(token=token).first()
    assert record, [str(each) for each in response.wsgi_request._messages]
    assert response.url == record.get_absolute_url()
    return record


def imported(person, files=FILES, choices=None, name=NAME):
    return run(person, send(person, files, name), choices)


def note(title, **more):
    return Note.objects.get(title=title, **more)


def tree(campaign):
    """The kind of each note, by the titles down to it."""
    notes = {each.pk: each for each in Note.objects.filter(campaign=campaign, subject=None)}

    def path(each):
        return f"{path(notes[each.parent_id])}/{each.title}" if each.parent_id else each.title

    return {path(each): each.page_kind for each in notes.values()}
