"""`--output`: a marked copy of each essay, in a folder that is laid out as the essays' is."""

import os
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import CheckError
from ..files.disk import absolute
from ..files.outputs import Outputs, Written
from ..lint.wording import Language
from ..printable import printable
from ..report.formats import Report
from ..report.html import essay_page, index_page
from ..report.summary import Summary
from ..report.word import marked_copy
from .project import STDIN, is_folder
from .tally import Tally

INDEX = "index.html"


def write_copies(reports: Iterable[Report], arguments: Namespace, language: Language, tally: Tally) -> None:
    folder, top = Path(arguments.output), _common_folder(arguments.paths)
    is_word, outputs, summary = arguments.format == "docx", Outputs(), Summary()
    if os.path.lexists(folder) and not folder.is_dir():
        raise CheckError(f"{folder} is not a folder, which --output must be")
    try:
        for report in reports:
            source = absolute(report.path)
            name = Path("stdin") if report.path == STDIN else source.relative_to(top or source.anchor)
            try:
                data = marked_copy(report, language) if is_word else essay_page(name.as_posix(), report, language)
                suffix = ".html" if not is_word else ".docx" if report.file else source.suffix
                written = outputs.write(_place(folder, name, suffix, source), source, data)
            except Exception as error:  # the rest of the class still get theirs
                tally.fail(f"{report.path} has no marked copy", error)
                continue
            summary.add(name.as_posix(), written.path.relative_to(folder), report.findings)
            _tell(written, f"{report.path} → {written.path} (findings: {len(report.findings)})")
        if not is_word and summary.rows:
            written = outputs.write(folder / INDEX, None, index_page(summary, language))
            _tell(written, f"Index: {written.path}")
    finally:
        outputs.save_records()


def _common_folder(names: list[str]) -> Path | None:
    folders = [absolute(name) if is_folder(name) else absolute(name).parent for name in names]
    with suppress(ValueError):  # on several of Windows' drives
        return Path(os.path.commonpath(folders))
    return None


def _place(folder: Path, name: Path, suffix: str, source: Path) -> Path:
    """Beside its essay, or where the index goes, a copy has a name that tells it apart."""
    place = folder / name.with_suffix(suffix)
    is_beside = os.path.realpath(place.parent) == os.path.realpath(source.parent)
    is_index = name.with_suffix(suffix).as_posix().lower() == INDEX
    return place.with_stem(f"{place.stem}-marked") if is_beside or is_index else place


def _tell(written: Written, line: str) -> None:
    if written.is_kept:
        line += "; it has been edited since, and is kept as it is"
    elif written.edited:
        line += f"; {written.edited.name} has been edited, and is kept"
    print(printable(line))
