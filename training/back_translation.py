"""Learner-like errors written into clean sentences by a rewriter that was trained backwards."""

import random
import tempfile
from pathlib import Path

import ctranslate2
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from cgec_ls.correct.tokens import MAX_TOKENS, symbols

from .data import read_clean
from .export import export
from .transformer import starting_point
from .workshop import Workshop

BATCH, SAMPLED, TEMPERATURE = 256, 10, 0.9
MOST_CHANGED = 0.3  # of a sentence; past this the decoder has lost its way


def back_translate(shop: Workshop, start: str, sentences: int) -> None:
    """Writes `back-translated.tsv` in the work folder, for `--pairs`."""
    network, vocabulary = starting_point(shop, start)
    if not network.shape.decoder:
        raise ValueError(f"{start} is not a rewriter")
    lines = [line for domain in read_clean(shop.data).values() for line in domain]
    chosen = map(symbols, random.Random(0).sample(lines, min(sentences, len(lines))))
    clean = [text for text in chosen if len(text) <= MAX_TOKENS]
    with tempfile.TemporaryDirectory() as folder:
        export(network, vocabulary, Path(folder))
        translator = ctranslate2.Translator(folder, "auto")
    results = translator.translate_iterable(
        map(list, clean), max_batch_size=BATCH, beam_size=1, max_decoding_length=MAX_TOKENS,
        sampling_topk=SAMPLED, sampling_temperature=TEMPERATURE,
    )  # fmt: skip
    with (shop.work / "back-translated.tsv").open("w", encoding="utf-8") as file:
        for right, result in zip(tqdm(clean, mininterval=10), results, strict=True):
            wrong = "".join(result.hypotheses[0])
            if "[UNK]" not in wrong and 0 < Levenshtein.normalized_distance(wrong, right) <= MOST_CHANGED:
                file.write(f"{wrong}\t{right}\n")
