"""Draws pictures for the library, each in all its sizes from one decoding. It runs as a child."""

import os

from campaigns import child_process
from campaigns.pictures.job import LARGE_SIZE, SMALL_SIZE, Batch, Drawn, Job
from campaigns.pictures.redrawing import Decoded, decoded, encoded, shrunk
from rules.errors import RuleError

BACKGROUND_NICENESS = 10  # on top of any child's
COARSER = (0, 15, 30, 45, 60, 75)  # points of quality to give up, until a map fits an archive


def drawn(data: bytes, batch: Batch) -> Drawn:
    whole = decoded(Job(data, batch.longest, False, batch.max_megapixels))
    picture, is_photo = whole
    longest = max(picture.size)
    large = shrunk(picture, LARGE_SIZE) if longest > LARGE_SIZE else picture
    return Drawn(
        width=picture.width,
        height=picture.height,
        small=encoded(shrunk(large, SMALL_SIZE), is_photo) if longest > SMALL_SIZE else None,
        large=encoded(large, is_photo),
        full=_within(whole, batch.max_bytes) if longest > LARGE_SIZE else None,
    )


def _within(whole: Decoded, max_bytes: int) -> bytes:
    for coarser in COARSER:
        data = encoded(*whole, coarser)
        if len(data) <= max_bytes:
            return data
    raise RuleError(f"Redrawn, that picture is over the limit of {max_bytes // 2**20} MB.")


def all_drawn(batch: Batch) -> list[Drawn | str]:
    if batch.is_background and hasattr(os, "nice"):
        os.nice(BACKGROUND_NICENESS)
    results: list[Drawn | str] = []
    for data in batch.files:
        try:
            results.append(drawn(data, batch))
        except RuleError as error:
            results.append(str(error))
    return results


if __name__ == "__main__":
    child_process.answer(all_drawn, Batch)
