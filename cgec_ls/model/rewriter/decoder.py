"""`nmt`: a decoder that writes the sentence again, from the states of the tagger's encoder.

CTranslate2's `Translator` cannot be given encoder states. Its `Whisper` is a plain Transformer
decoder that can, so the decoder is stored and run as one. That has no padding mask, so a call
takes one sentence.
"""

from pathlib import Path

import ctranslate2
import numpy as np
from safetensors.numpy import load_file

from ...text.edits import Edit, extract_edits
from ..stamp import check_stamp
from ..symbols import BOS, EOS, MAX_TOKENS
from ..tagger.heads import Floats
from ..tagger.network import Tagger
from .memory import Memory

MEMORY_FILE = "memory.safetensors"
# They follow the tagger's tokens: the end of the text, and then the two of the prompt.
WHISPER_TOKENS = ("<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>")
BEAM = 4
GROWTH = 12  # symbols that a rewriting may add
LONGEST_EDIT = 24  # anything longer is a lost or looping decoder
_UNKNOWN = "\ufffd"


class Rewriter:
    def __init__(self, folder: Path, tagger: Tagger, threads: int, device: str) -> None:
        check_stamp(folder / MEMORY_FILE, tagger.stamp)
        self._decoder = ctranslate2.models.Whisper(
            str(folder), device, compute_type="int8", inter_threads=threads + 1, intra_threads=1
        )
        self._memory, self._tagger = Memory(load_file(folder / MEMORY_FILE)), tagger
        self._prompt = [len(tagger.tokens) + 1, len(tagger.tokens) + 2]

    def memory(self, text: str, states: Floats) -> Floats:
        return self._memory([BOS, *self._tagger.ids(text), EOS], states)

    def rewrite(self, text: str, memory: Floats) -> list[str]:
        """The likeliest rewritings, best first."""
        (result,) = self._decoder.generate(
            ctranslate2.StorageView.from_array(memory[None]),
            [self._prompt],
            beam_size=BEAM,
            num_hypotheses=BEAM,
            length_penalty=0,
            max_length=2 * min(len(text) + GROWTH, MAX_TOKENS),  # it writes half of this at most
            suppress_tokens=[EOS],  # <|endoftext|> has the same weights
        )
        return ["".join(t if len(t) == 1 else _UNKNOWN for t in tokens) for tokens in result.sequences]

    def edits(self, text: str, memory: Floats) -> list[Edit]:
        """Those of any of the rewritings."""
        readable = "".join(symbol if symbol in self._tagger.token_ids else _UNKNOWN for symbol in text)
        found = {edit for new in self.rewrite(text, memory) for edit in extract_edits(readable, new)}
        return sorted(e for e in found if max(e.end - e.start, len(e.replacement)) <= LONGEST_EDIT)

    def likelihoods(self, memory: Floats, rewritings: list[str]) -> list[float]:
        """Natural logarithms. `align` does not score <|endoftext|>, so [SEP] ends each text."""
        targets = [[*self._tagger.ids(text[:MAX_TOKENS]), EOS] for text in rewritings]
        memories = np.repeat(memory[None], len(targets), 0)
        results = self._decoder.align(
            ctranslate2.StorageView.from_array(memories),
            self._prompt[:1],
            targets,
            2 * len(memory),
            median_filter_width=1,
        )
        return [float(np.log(np.array(result.text_token_probs) + 1e-20).sum()) for result in results]
