"""The values of the options that a task offers before its roll.

They look like labels, but they are codes: each is posted, and stored with the roll, so none may
change. To reword an option, change its label where the task is defined.
"""

FRESH_TRAIL = "Fresh"
OLD_TRAIL = "Old"

ORDINARY_LAND = "Ordinary"
POOR_LAND = "Poor"
BARREN_LAND = "Barren"

FISTS = "Fists"
BLUDGEON = "A bludgeon"
THROWING_WEAPON = "A throwing weapon"
COARSE_OBJECT = "A coarse object"
NO_WEAPON = (FISTS, COARSE_OBJECT)

NEAR = "near"
FAR = "far"
TOO_FAR = "too_far"
IN_THE_OPEN = "open"
OBSCURED = "obscured"

AVERAGE_MOUNT = "In the pack"
BEST_MOUNT = "The best"
BEST_MOUNT_BY_TWO = "The best by two"
WORST_MOUNT = "The worst"

SUMMER_OR_AUTUMN = "Summer or autumn"
SPRING = "Spring"
WINTER = "Winter"

SMALL_THING = "Small, like a belt"
LARGE_THING = "Large, like a wagon"
HOUSE = "A house"
HAND_TOOL = "A hand tool"
HULL = "A ship’s hull"
HOUSE_OR_WRECK = "A house or a wreck"

CHEER = "Cheer them"
SADDEN = "Sadden them"
AMUSE = "Amuse them"

SHORT_TRIP = "Short"
LONG_TRIP = "Long"
