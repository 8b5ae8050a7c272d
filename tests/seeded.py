"""The `countup` command with dice that come up the same in every run."""

import random
import secrets  # noqa: F401  (it must get the real generator first)
from functools import partial

from config.cli import main

random.SystemRandom = partial(random.Random, 610)

if __name__ == "__main__":  # and not a worker, which imports this too
    main()
