"""How much of some random play went through. A game in which nothing happens stays sound."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    """By route. An action is done if it left an entry in the log."""

    tried: Counter = field(default_factory=Counter)
    done: Counter = field(default_factory=Counter)

    def count(self, route, went_through):
        self.tried[route] += 1
        if went_through:
            self.done[route] += 1

    @property
    def share_done(self):
        return self.done.total() / self.tried.total()
