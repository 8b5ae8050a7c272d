"""The process that plays a batch of a forecast's fights. It imports no Django."""

from encounters.forecast import batches
from rules.sixten.forecast import Setup, Tally, one_more


class Job(batches.ForecastJob, frozen=True):
    setup: Setup
    tally: Tally = Tally()


if __name__ == "__main__":
    batches.answer(Job, lambda job: batches.played_on(job, one_more))
