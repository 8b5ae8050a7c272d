"""The process that plays a batch of a forecast's combats. It imports no Django."""

from encounters.forecast import batches
from rules.step.forecast import Setup, one_more


class Job(batches.ForecastJob, frozen=True):
    setup: Setup


if __name__ == "__main__":
    batches.answer(Job, lambda job: batches.played_on(job, one_more))
