"""`nmt`: a Transformer that writes the sentence again."""

import math
from pathlib import Path

import ctranslate2

from ..edits import Edit, apply_edits, extract_edits
from .proposal import Proposal
from .tokens import MAX_TOKENS

BEAM = 3
LONGEST_EDIT = 24  # anything longer is a lost or looping decoder


class Rewriter:
    def __init__(self, folder: Path, threads: int, device: str) -> None:
        self._translator = ctranslate2.Translator(
            str(folder), device, compute_type="int8", inter_threads=threads, intra_threads=1
        )

    def rewrite(self, text: str) -> list[str]:
        """The likeliest rewritings, best first."""
        longest = min(len(text) + 12, MAX_TOKENS)
        (result,) = self._translator.translate_batch(
            [list(text)], beam_size=BEAM, num_hypotheses=BEAM, max_decoding_length=longest
        )
        return ["".join(t if len(t) == 1 else "\ufffd" for t in tokens) for tokens in result.hypotheses]

    def gains(self, text: str, edits: list[Edit]) -> list[float]:
        """How much likelier (natural log) each edit alone is than leaving the text as it is."""
        targets = [list(text), *(list(apply_edits(text, [e]))[:MAX_TOKENS] for e in edits)]
        results = self._translator.score_batch([list(text)] * len(targets), targets)
        kept, *edited = (float(sum(result.log_probs)) for result in results)
        return [score - kept for score in edited]

    def propose(self, text: str) -> list[Proposal]:
        found = {edit for new in self.rewrite(text) for edit in extract_edits(text, new)}
        edits = sorted(e for e in found if max(e.end - e.start, len(e.replacement)) <= LONGEST_EDIT)
        gains = self.gains(text, edits) if edits else []
        return [Proposal(e, (1 + math.tanh(gain / 2)) / 2) for e, gain in zip(edits, gains, strict=True)]
