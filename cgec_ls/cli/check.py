"""`cgec-ls check`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from ..lint.wording import Language, language_of
from ..prose.languages import require_language
from ..report.formats import WRITERS, Report
from ..report.html import write_html
from . import CLEAN, FAILED, FOUND
from .checking import Checking
from .diff import write_diff
from .inputs import configured
from .output import tell, warn
from .parser import THRESHOLDS
from .project import STDIN, is_folder
from .tally import Tally


def run(arguments: Namespace) -> int:
    if arguments.language:
        require_language(arguments.language)
    language, tally = language_of(configured(Path.cwd(), arguments).settings.message_language), Tally()
    _write(Checking(arguments, tally).reports(), arguments, language, tally)
    # pre-commit names files, and a commit of only excluded ones must pass.
    found_nothing = tally.saw_nothing and any(map(is_folder, arguments.paths))
    if found_nothing:
        warn("no file was checked; name a file to check it whatever its suffix")
    for line in tally.lines():
        tell(line)
    if tally.failed or found_nothing:
        return FAILED
    failing = () if arguments.fail_on == "never" else THRESHOLDS[: THRESHOLDS.index(arguments.fail_on) + 1]
    return FOUND if any(tally.severities[severity] for severity in failing) else CLEAN


def _write(reports: Iterable[Report], arguments: Namespace, language: Language, tally: Tally) -> None:
    # Standard output may be taken by the fixed text.
    out = sys.stderr if arguments.fix and STDIN in arguments.paths else sys.stdout
    if arguments.output:
        from .copies import write_copies  # lxml takes a while to import

        write_copies(reports, arguments, language, tally)
    elif arguments.diff:
        write_diff(reports, out)
    elif arguments.format == "html":
        write_html(reports, out, language)
    else:
        WRITERS[arguments.format](reports, out)
    out.flush()
