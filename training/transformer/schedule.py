"""When a run's rate rises, holds and decays, and when the run ends."""

import math
from dataclasses import dataclass, field, replace

WARM_UP_STEPS, WARM_UP_SHARE = 100, 0.04  # whichever is over first
DECAY_SHARE = 0.15
LEAST_GAIN = 0.5  # of the dev score, over two intervals


@dataclass
class Progress:
    steps: int = 0
    pairs: int = 0
    tokens: int = 0
    seconds: float = 0.0
    scores: list[float] = field(default_factory=list)  # on the dev sets, one for each interval


@dataclass(frozen=True)
class Schedule:
    """The rate is level for `least` tokens, and then while the dev score rises, up to `most`.

    A limit in `minutes` or `steps` brings the decay forward, so that the run is over by then.
    """

    rate: float = 5e-5  # of the encoder
    head_rate: float = 3e-4  # of the heads and the decoder
    minutes: float = math.inf
    steps: float = math.inf
    least: float = 15e6
    most: float = 30e6
    interval: float = 1.5e6  # tokens between dev scores

    def scaled(self, scale: float) -> "Schedule":
        return replace(self, least=scale * self.least, most=scale * self.most, interval=scale * self.interval)

    def level_tokens(self, scores: list[float]) -> float:
        for count, (earlier, score) in enumerate(zip(scores, scores[2:], strict=False), 3):
            if count * self.interval >= self.least and score - earlier < LEAST_GAIN:
                return min(count * self.interval, self.most)
        return self.most

    def done(self, progress: Progress) -> float:
        """The share of the run that is over."""
        by_tokens = progress.tokens / self.level_tokens(progress.scores) * (1 - DECAY_SHARE)
        return max(by_tokens, progress.seconds / 60 / self.minutes, progress.steps / self.steps)

    def pace(self, progress: Progress) -> float:
        """The share of the full rates to use now."""
        done = self.done(progress)
        return min(max((progress.steps + 1) / WARM_UP_STEPS, done / WARM_UP_SHARE), 1, (1 - done) / DECAY_SHARE)

    def is_score_due(self, progress: Progress) -> bool:
        return progress.tokens >= (len(progress.scores) + 1) * self.interval
