"""A measurement beside its goal."""

from dataclasses import dataclass
from statistics import median, quantiles


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    goal: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = ("ok" if self.met else "MISSED") if self.goal else ""
        return f"{self.name:<52}{self.measured:<34}{self.goal:<24}{verdict}".rstrip()


HEADING = Figure("Figure", "Measured" + " " * 26 + "Goal")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def spread(times: list[float]) -> str:
    return f"{ms(median(times))}, p95 {ms(quantiles(times, n=20)[-1])}"
