from io import BytesIO

from archives.models import VaultImport
from archives.vaults import files, forms, staging
from archives.vaults.actions.importing import import_upload
from archives.vaults.entries import Choices
from notes.models import Note
from tests.areas import Area
from tests.growth.tour_requests import get, submit, upload
from tests.vaults import vault

ROUTES = "import_notes preview_vault import_vault discard_vault vault_report take_back_vault"


def staged(table, contents, name="Toured"):
    listing = files.listing(files.in_zip(BytesIO(vault.zipped(contents, "")), name), name)
    return staging.stage(table.campaign.pk, listing, lambda done: None)


def rows(table, found):
    token = staged(table, {"<i>Ash/<i>Ash.txt": "", "<i>Ash/Lore.md": "[[<i>Ash"}, "<i>Ash")
    record = import_upload(table.gm.seat, token, Choices())
    return {"vault_import": record, "upload": staged(table, {"<i>Ash/<i>Ash.md": ""}, "<i>Ash")}


def tour(table, size, scene, ash, villain):
    first = {"Fen/Toured pool.md": "Still. [[Nowhere at all]]", "Toured hut.md": "Low."}
    record = import_upload(table.gm.seat, staged(table, first), Choices())
    Note.objects.filter(title="Toured hut").update(text="Low and damp.", title="Toured shed")
    second = first | {"Toured hut.md": "Low and dry.", "Fen/Toured mere.md": "Deep."}
    zipped = upload(vault.zipped(second))
    zipped.name = "Toured.zip"
    yield submit(table.gm, "import_notes", files=zipped)
    token = staged(table, second)
    yield get(table.gm, "import_notes")
    yield get(table.gm, "preview_vault", token)
    yield submit(
        table.gm, "import_vault", token, vault=record.vault, **{f"{forms.FOLDER}Fen": "place"}
    )
    record = VaultImport.objects.latest("pk")
    yield get(table.gm, "vault_report", record)
    yield get(table.gm, "take_back_vault", record)
    yield submit(table.gm, "take_back_vault", record)
    yield submit(table.gm, "discard_vault", staged(table, first))


AREA = Area(
    gm=ROUTES,
    linear="preview_vault import_vault take_back_vault",
    pages=4,
    subjects="import_notes preview_vault vault_report take_back_vault",
    rows=rows,
    knows_no_game=True,
    tour=tour,
)
