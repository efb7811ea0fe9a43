"""One pass of BERT-base in PyTorch, as a spelling corrector makes it."""

import subprocess
import sys
import time

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from training.transformer.recipe import BERT

BATCH = 32
_LOAD = f"from transformers import AutoModelForMaskedLM as M, AutoTokenizer as T; M.from_pretrained({BERT!r}); T.from_pretrained({BERT!r})"  # noqa: E501


class Baseline:
    def __init__(self, threads: int) -> None:
        torch.set_num_threads(threads)
        self._model = AutoModelForMaskedLM.from_pretrained(BERT).eval()
        self._tokenizer = AutoTokenizer.from_pretrained(BERT)
        self.seconds(["预热。"])

    @torch.inference_mode()
    def seconds(self, sentences: list[str]) -> float:
        started, ordered = time.perf_counter(), sorted(sentences, key=len)
        for first in range(0, len(ordered), BATCH):
            batch = self._tokenizer(ordered[first : first + BATCH], padding=True, truncation=True, return_tensors="pt")
            self._model(**batch).logits.argmax(-1)
        return time.perf_counter() - started

    def rate(self, sentences: list[str]) -> float:
        """Characters a second, with the model already loaded."""
        return sum(map(len, sentences)) / self.seconds(sentences)

    def start(self) -> float:
        """Seconds to import and load in a new process, from the local cache."""
        started = time.perf_counter()
        code = f"import os; os.environ['HF_HUB_OFFLINE'] = '1'; {_LOAD}; os._exit(0)"
        subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
        return time.perf_counter() - started
