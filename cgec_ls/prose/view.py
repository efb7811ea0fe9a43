"""A rewritten copy of a text for a parser to read, and the way back from its offsets."""

from collections.abc import Iterable

import numpy as np

Rewrite = tuple[int, int, str]


class View:
    """`origins[i]` is where `text[i]` stands in the source. New text stands at the start of what it replaced."""

    def __init__(self, source: str, rewrites: Iterable[Rewrite]) -> None:
        parts: list[str] = []
        origins, done = [], 0
        for start, end, new in sorted(rewrites):
            if start >= done:
                parts += source[done:start], new
                origins.append(np.arange(done, start))
                origins.append(np.full(len(new), start))
                done = end
        self.text = "".join(parts) + source[done:]
        self.origins = np.concatenate([*origins, np.arange(done, len(source) + 1)])
