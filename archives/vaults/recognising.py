"""Which earlier vault an upload is a copy of, and where in that vault its files belong."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Sequence

from archives.models import Vault, VaultFile
from archives.vaults.content import id_prefix
from archives.vaults.files import LOOSE
from archives.vaults.staging import Index, StagedNote
from campaigns.models import Campaign


def likeliest_vault(campaign: Campaign, index: Index) -> Vault | None:
    """The one with its name, or with which it shares most of the smaller one's files."""
    known: dict[int, set[str]] = defaultdict(set)
    sizes: Counter[int] = Counter()
    rows = VaultFile.objects.filter(vault__campaign=campaign, part=1).exclude(path="")
    prefix = id_prefix(campaign)
    for vault, path, digest, file_id in rows.values_list("vault", "path", "digest", "file_id"):
        known[vault] |= _signs(path, digest, file_id, prefix)
        sizes[vault] += 1
    signs = [
        _signs(each.path, each.parts[0].digest, each.own.id if each.own else "", prefix)
        for each in index.notes
    ]
    found = []
    for each in Vault.objects.filter(campaign=campaign):
        shared = len([it for it in signs if it & known[each.pk]])
        is_alike = shared * 2 > min(len(signs), sizes[each.pk])
        if is_alike or each.name == index.name:
            found.append(((is_alike, each.name == index.name, shared, each.pk), each))
    return max(found, key=lambda it: it[0])[1] if found else None


def _signs(path: str, digest: str, file_id: str, own_prefix: str) -> set[str]:
    """The campaign's own export is no copy of the vault from which its notes once came."""
    if file_id.startswith(own_prefix):
        return {file_id}
    return {posixpath.basename(path), digest, file_id} - {""}


def placed(index: Index, rows: Sequence[VaultFile]) -> tuple[Index, str | None]:
    """One folder of the vault, or a few files, get the paths that they have in the whole of it.

    Also gives the start of the paths of which the upload is a full copy, if it is one.
    """
    by_name = defaultdict(list)
    for row in rows:
        if row.path and row.part == 1:
            by_name[posixpath.basename(row.path)].append(row)
    if index.name == LOOSE:
        notes = [each.but(path=_only_place(each, by_name[each.path])) for each in index.notes]
        return index.but(notes=notes), None
    prefixes = Counter(
        row.path.removesuffix(file.path)
        for file in index.notes
        for row in by_name[posixpath.basename(file.path)][:100]
        if f"/{row.path}".endswith(f"/{file.path}")
    )
    prefix = max(prefixes, key=lambda each: (prefixes[each], -len(each)), default="")
    if not prefix or prefixes[prefix] * 2 <= len(index.notes):
        return index, ""
    notes = [each.but(path=prefix + each.path) for each in index.notes]
    pictures = [each.but(path=prefix + each.path) for each in index.pictures]
    unread = [each.but(path=prefix + each.path) for each in index.unread]
    remarks = [each.but(path=prefix + each.path) for each in index.remarks]
    return index.but(notes=notes, pictures=pictures, unread=unread, remarks=remarks), prefix


def _only_place(file: StagedNote, namesakes: list[VaultFile]) -> str:
    unchanged = [row for row in namesakes if row.digest == file.parts[0].digest]
    options = unchanged or namesakes
    return options[0].path if len(options) == 1 else file.path
