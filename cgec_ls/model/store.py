"""A model folder, resident in memory."""

import locale
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from ..errors import ModelError
from ..text.characters import PUNCTUATION, is_han
from .confidence.forest import Forest
from .gate import Gate
from .manifest import verified
from .rewriter.decoder import Rewriter
from .speller.habits import Habits
from .speller.lexicon import Lexicon
from .speller.ngrams import Ngrams
from .speller.proposer import Speller
from .tagger.network import Tagger
from .tagger.proposer import TagProposer

Part = TypeVar("Part")


class Models:
    """Safe to share between threads. Parts that not every chain needs load on first use."""

    def __init__(self, folder: Path, threads: int = 1, device: str = "cpu") -> None:
        if sys.platform == "win32":
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")  # how the native libraries read paths
        self.folder, self._threads, self._device = folder, threads, device
        self._parts: dict[str, Any] = {}
        self._lock = threading.Lock()
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(self._load, "tagger", lambda path: Tagger(path, threads, device))
            speller = verified(folder, "speller")
            self.ngrams, self.lexicon = Ngrams(speller / "ngrams.klm"), Lexicon(speller / "lexicon.json.xz")
            self.habits = Habits(speller / "habits.json.xz")
        self.tagger = loading.result()
        self.speller = Speller(self.ngrams, self.lexicon)
        self.tag_proposer = TagProposer(self.tagger, self.ngrams, self.lexicon, self.habits)
        self.editable = frozenset(filter(is_han, self.tagger.tokens)) | frozenset(PUNCTUATION)

    def _load(self, name: str, load: Callable[[Path], Part]) -> Part:
        with self._lock:
            if name not in self._parts:
                try:
                    self._parts[name] = load(verified(self.folder, name))
                except (RuntimeError, ValueError) as error:
                    raise ModelError(f"Cannot load {self.folder / name} on {self._device}: {error}") from None
        part: Part = self._parts[name]
        return part

    @property
    def rewriter(self) -> Rewriter:
        return self._load("rewriter", lambda path: Rewriter(path, self.tagger, self._threads, self._device))

    @property
    def gate(self) -> Gate:
        return self._load("gate.safetensors", Gate)

    def forest(self, judge: str, question: str) -> Forest:
        name = f"confidence/{judge}-{question}.safetensors"
        return self._load(name, lambda path: Forest(path, self.tagger.stamp))
