"""A backup is one SQLite file, whichever database it was made from, and restores into either."""

from archives.backups.checks import BadBackup, Damaged, is_newer
from archives.backups.files import DATABASE, KEY
from archives.backups.making import make
from archives.backups.restoring import restore
from archives.backups.rows import BATCH, FILE

__all__ = [
    "BATCH",
    "DATABASE",
    "FILE",
    "KEY",
    "BadBackup",
    "Damaged",
    "is_newer",
    "make",
    "restore",
]
