"""Characters that carry our own marks through the parser.

They are Unicode's noncharacters, which no entity can spell, and a text's own are replaced first.
"""

import re

OPENS = "\ufdd0"  # a secret within a line
CLOSES = "\ufdd1"
BAR = "\ufdd2"  # the | of a link, which a table would take for the end of a cell
BOX_OPENS = "\ufdd3"  # a secret of whole lines
BOX_CLOSES = "\ufdd4"
SLOT = "\ufdd5"  # then a number and END
REVEAL = "\ufdd6"  # then the number of a passage, and END
PART_STARTS = "\ufdd7"  # then a number and END
PART_ENDS = "\ufdd8"
END = "\ufdd9"
PREFIX = "\ufdda"  # what makes an id unique on its page
FIRST_TASK = 0xF0000  # a task's box holds the character that is its number after this one

ANY = re.compile("[\ufdd0-\ufdda]")
NUMBERED = re.compile(f"[{SLOT}{REVEAL}{PART_STARTS}{PART_ENDS}][0-9]+{END}")
SLOTS = re.compile(f"{SLOT}([0-9]+){END}")
TASK_BOX = re.compile(r"\[([\U000f0000-\U000ffffd])\]")


def without_marks(text: str) -> str:
    return ANY.sub("", NUMBERED.sub("", text))
