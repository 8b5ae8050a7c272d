"""Names for files that every system allows."""

import re

# The top folders of an export, besides those of the kinds.
CHARACTERS = "Characters"
SCENES = "Scenes"
PICTURES = "Pictures"

UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # on Windows
_NOT_IN_A_LINK = re.compile(r"[#^\[\]`]|%(?=%)")


def file_name(title: str) -> str:
    """As like the title as every system allows, so that other apps follow its [[links]]."""
    name = UNSAFE.sub("-", title).encode()[:200].decode(errors="ignore").strip(" .") or "Untitled"
    return f"_{name}" if RESERVED.fullmatch(name) else name


def linkable_name(title: str) -> str:
    """Nor has it any sign that means something inside [[ ]]."""
    return file_name(_NOT_IN_A_LINK.sub("-", title))
