"""The diagnosers on CGED 2017."""

from pathlib import Path

from cgec_ls import Checker
from cgec_ls.diagnose import formats, tagger
from cgec_ls.diagnose.ensembles import ENSEMBLES
from cgec_ls.diagnose.lstm_crf import each_model
from cgec_ls.files.disk import read_text
from cgec_ls.score import cged

from .texts import head, row


def report(data: Path, models: str) -> None:
    folder, settings = data / "test/cged2017", Checker(models=models).settings
    units = dict(formats.parse_input(read_text(folder / "input.txt").text))
    gold = formats.parse_results(read_text(folder / "truth.txt").text)
    scored = each_model(settings.model_folder, list(units.values()))
    systems = {f"BiLSTM-CRF, `{name}`": join(scored) for name, join in ENSEMBLES.items()}
    systems["Default"] = list(tagger.diagnose(settings, units.values()))
    head("System", "False positive rate", "Detection F1", "Identification F1", "Position F1")
    for name, found in systems.items():
        scores = cged.score(dict(zip(units, found, strict=True)), gold)
        row(name, 100 * scores.false_positive_rate, *(100 * counts.f(1) for counts in scores.levels.values()))
