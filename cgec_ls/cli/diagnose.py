"""`cgec-ls diagnose`."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from ..diagnose import formats, tagger
from ..diagnose.ensembles import ENSEMBLES
from ..errors import CheckError
from . import CLEAN
from .inputs import configured, parse_input
from .output import PROGRESS_AFTER, emit, warn


def run(arguments: Namespace) -> int:
    if arguments.ensemble and arguments.system != "lstm-crf":
        raise CheckError("--ensemble needs --system lstm-crf")
    settings, _, problems, _ = configured(Path.cwd(), arguments)
    for problem in problems:
        warn(problem)
    units = parse_input(arguments.file, formats.parse_input, arguments.encoding)
    texts = [text for _, text in units]
    found: Iterable[set[formats.Place]]
    if arguments.system == "tagger":
        found = tqdm(
            tagger.diagnose(settings, texts), total=len(texts), delay=PROGRESS_AFTER, leave=False, disable=None
        )
    else:
        try:
            from ..diagnose.lstm_crf import each_model
        except ModuleNotFoundError as error:
            raise CheckError(
                f"--system lstm-crf needs {error.name}: install cgec-ls with its `diagnose` extra"
            ) from None
        found = ENSEMBLES[arguments.ensemble or "vote"](each_model(settings.model_folder, texts))
    for (unit, _), places in zip(units, found, strict=True):
        emit(formats.format_results(unit, places))
    return CLEAN
