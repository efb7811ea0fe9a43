"""Runs the product's models over many sentences, in batches and on every core."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from cgec_ls.model.reading import Reading, Readings
from cgec_ls.model.store import Models
from cgec_ls.parallel import in_order
from cgec_ls.user.settings import Settings

Result = TypeVar("Result")
THREADS, BATCH = Settings().workers, 12
# More would only spin on the product's small matrices. PyTorch needs them back afterwards.
one_blas_thread = partial(threadpool_limits, 1, "blas")


def read_each(models: Models, texts: Sequence[str], use: Callable[[Reading], Result]) -> list[Result]:
    """What `use` makes of each text's reading. The readings themselves are too large to keep."""

    def read(batch: list[str]) -> dict[str, Result]:
        readings = Readings(models)
        return {reading.text: use(reading) for reading in readings.tagged(batch)}

    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    batches = [ordered[first : first + BATCH] for first in range(0, len(ordered), BATCH)]
    results: dict[str, Result] = {}
    with one_blas_thread():
        for part in tqdm(in_order(read, batches, THREADS), "reading", len(batches), mininterval=30):
            results |= part
    return [results[text] for text in texts]


def gate_doubts(models: Models, texts: Iterable[str]) -> dict[str, float]:
    with one_blas_thread():
        return {text: float(Reading(models, text).doubts.max()) for text in tqdm(texts, "gate", mininterval=30)}
