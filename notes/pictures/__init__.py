"""A campaign's picture library. docs/pictures.md describes it."""

from notes.pictures.access import BYTES, library, link_targets, visible
from notes.pictures.adding import add, add_many, chosen, digest_of
from notes.pictures.naming import tie_links
from notes.pictures.sizes import measured

__all__ = [
    "BYTES",
    "add",
    "add_many",
    "chosen",
    "digest_of",
    "library",
    "link_targets",
    "measured",
    "tie_links",
    "visible",
]
