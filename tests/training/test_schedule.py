import pytest

from training.transformer.schedule import Progress, Schedule


def rising(count, gain):
    return [40 + gain * n for n in range(count)]


@pytest.mark.parametrize(
    ("scores", "level_tokens"),
    [
        (rising(9, 0), 30e6),  # too soon to tell
        (rising(10, 0.2), 15e6),
        (rising(12, 0.3), 30e6),
        ([*rising(11, 0.3), 43.1, 50], 18e6),  # a score during the decay does not undo it
        (rising(25, 0.3), 30e6),
    ],
)
def test_the_rate_is_level_while_the_dev_score_rises(scores, level_tokens):
    assert Schedule().level_tokens(scores) == level_tokens


def test_the_rate_rises_holds_and_decays_to_nothing():
    def pace(tokens):
        return Schedule().pace(Progress(steps=tokens // 1400, tokens=tokens, scores=rising(10, 0)))

    assert pace(0) < 0.02 < pace(70_000) < pace(200_000) == 1 == pytest.approx(pace(15_000_000))
    assert pace(15_100_000) > pace(16_500_000) > pace(17_640_000) == pytest.approx(0, abs=0.01)


def test_a_time_limit_brings_the_decay_forward():
    schedule = Schedule(minutes=10)
    assert schedule.pace(Progress(steps=200, seconds=500)) == 1 > schedule.pace(Progress(steps=220, seconds=550))
    assert schedule.done(Progress(seconds=600)) == 1
