"""A threshold as a bar, with what a beat has taken from it."""

from functools import lru_cache

from characters.sixten.cards import Gauge
from encounters.moments import STEPS, HealthBar
from rules.sixten.thresholds import Health


@lru_cache(maxsize=2000)
def health_bar(now: Gauge, before: Gauge | None = None) -> HealthBar:
    """Gauges hold only what their viewer may know, and so does this."""
    before = before or now
    if now.bar and before.bar:
        left, had, most = now.bar.now, before.bar.now, now.bar.most
    else:
        left, had, most = _steps(now.health), _steps(before.health), STEPS
    return HealthBar(
        kind=now.threshold.value,
        label=now.threshold.label,
        unit=now.threshold.short,
        now=left,
        before=had,
        most=most,
        exact=now.exact,
        word=now.word,
        word_before=before.word,
        stepped=now.bar is None,
    )


def _steps(health: Health) -> int:
    return STEPS - list(Health).index(health)
