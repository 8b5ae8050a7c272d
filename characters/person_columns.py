"""The columns of a spreadsheet that say who a GMC is, in any game."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError

from accounts.models import NAME_LENGTH
from campaigns.forms import NameField
from characters.models import WANTS_LENGTH
from characters.spreadsheets import Columns
from rules.errors import RuleError

# A GM's own "Role" or "Description" column may hold secrets, so these headings say who reads them.
COLUMNS: Columns = {
    "role": ("Public role",),
    "description": ("Public description",),
    "wants": ("What they want",),
}
LIMITS = {"role": NAME_LENGTH, "wants": WANTS_LENGTH}


def line_in(cells: Mapping[str, str], name: str) -> str:
    """The role or the want, as a form would take it."""
    try:
        line: str = NameField(required=False, max_length=LIMITS[name]).clean(cells.get(name, ""))
    except ValidationError as error:
        raise RuleError(f"{COLUMNS[name][0]}: {error.messages[0]}") from None
    return line
