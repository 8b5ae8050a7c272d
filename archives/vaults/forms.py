"""What the pages of an import send."""

from collections.abc import Iterator
from pathlib import PurePath

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, QueryDict

from archives.models import Vault, VaultImport
from archives.vaults import files, recognising, tree
from archives.vaults.entries import Choices, Side
from archives.vaults.files import File, Listing
from archives.vaults.staging import Upload
from campaigns.models import Seat
from rules.errors import RuleError

FOLDER = "folder:"
QUESTION = "question:"
NEW_VAULT = "new"


def sent_vault(request: HttpRequest) -> Listing:
    """A bundle from the page's script, or else a zip or a few files."""
    bundle, contents = request.FILES.get("bundle"), request.FILES.get("contents")
    if bundle is not None and contents is not None:
        found = list(files.in_bundle(bundle, contents.read(files.LONGEST_CONTENTS)))
        is_loose = not any("/" in each.path for each in found)
        return files.listing(found, files.LOOSE if is_loose else "Folders")
    uploads = request.FILES.getlist("files")
    zips = [each for each in uploads if _name(each).lower().endswith(".zip")]
    if not uploads:
        raise RuleError("Choose a zip, a folder or some Markdown files.", "files")
    if zips and len(uploads) > 1:
        raise RuleError("Choose one zip by itself.", "files")
    if zips:
        name = _name(zips[0])
        return files.listing(files.in_zip(zips[0], name), PurePath(name).stem)
    return files.listing((File(_name(it), it.size or 0, it.read) for it in uploads), files.LOOSE)


def _name(upload: UploadedFile) -> str:
    return upload.name or ""


def _starting(data: QueryDict, prefix: str) -> Iterator[tuple[str, str]]:
    return ((key[len(prefix) :], str(it)) for key, it in data.items() if key.startswith(prefix))


def _side(value: str | None) -> Side | None:
    return Side(value) if value in list(Side) else None


def choices_in(data: QueryDict, seat: Seat, upload: Upload) -> Choices:
    """What is not sent, or is not on offer, stays as the preview first had it."""
    folders = {
        folder: choice
        for folder, choice in _starting(data, FOLDER)
        if choice in tree.CHOICES and len(folder) <= files.LONGEST_PATH and "\0" not in folder
    }
    sides = ((question, _side(value)) for question, value in _starting(data, QUESTION))
    return Choices(
        vault=_vault(data.get("vault", ""), seat, upload),
        folders=folders,
        settled={question: side for question, side in sides if side},
        others=_side(data.get("others")),
        erased_too="erased_too" in data,
    )


def _vault(sent: str, seat: Seat, upload: Upload) -> Vault | None:
    """An import that was cut short goes on in the vault that it began with."""
    begun = VaultImport.objects.filter(vault__campaign=seat.campaign_id, token=upload.token).first()
    if begun:
        return begun.vault
    if sent == NEW_VAULT:
        return None
    vaults = {str(each.pk): each for each in Vault.objects.filter(campaign=seat.campaign_id)}
    return vaults.get(sent) or recognising.likeliest_vault(seat.campaign, upload.index)
