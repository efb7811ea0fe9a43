"""The commands and their options."""

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import NoReturn

from .. import __version__
from ..diagnose.ensembles import ENSEMBLES
from ..errors import CheckError
from ..files.charsets import Charset, charset_named
from ..printable import printable
from ..user.settings import PROFILES, SEVERITIES

FORMATS = ("text", "json", "sarif", "github", "html", "docx")
THRESHOLDS = (*SEVERITIES[:-1], "never")  # the gravest first
METRICS = ("errant", "maxmatch", "cged", "spelling")
_MODELS = "another model folder"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse(words: list[str]) -> Namespace:
    """pre-commit and `*.md` pass names with no `--` before them, so a file such as `-a.md` is never an option."""
    files = {f"./{w}": w for w in words if w.startswith("-") and "." in w and os.path.isfile(w)}
    commands = _parser()
    arguments = commands.parse_args([f"./{word}" if f"./{word}" in files else word for word in words])
    if not arguments.stdio and not arguments.command:
        commands.error("give a command, or --stdio for the language server")
    if arguments.command == "check":
        arguments.paths = [files.get(path, path) for path in arguments.paths]
        if conflict := _conflict(arguments):
            commands.exit(2, f"cgec-ls check: error: {conflict}\n")
    return arguments


def _conflict(given: Namespace) -> str | None:
    if given.format == "docx" and not given.output:
        return "--format docx needs --output FOLDER, for the marked copies"
    if given.output and given.format not in ("docx", "html"):
        return "--output is a folder for --format docx or html; for another format, use > FILE"
    if given.output and (given.fix or given.diff or given.write_baseline):
        return "--output only makes copies, so it cannot go with --fix, --diff or --write-baseline"
    if given.write_baseline and given.changed_since:
        return "--write-baseline records whole files, so it cannot go with --changed-since"
    if "-" in given.paths and (given.write_baseline or given.changed_since):
        return "--write-baseline and --changed-since need files, not standard input"
    return None


def _probability(word: str) -> float:
    with suppress(ValueError):
        if 0 <= float(word) <= 1:
            return float(word)
    raise ArgumentTypeError("must be a number from 0 to 1, such as 0.9")


def _filled(word: str) -> str:
    """A script's unset variable must not pass for no option, or for the working folder."""
    if not word:
        raise ArgumentTypeError("is empty")
    return word


def _charset(name: str) -> Charset:
    try:
        return charset_named(name)
    except CheckError as error:
        raise ArgumentTypeError(error) from None


def _add_check_options(check: ArgumentParser) -> None:
    check.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    check.add_argument("--language", metavar="ID", help="such as markdown; by default, from the file's name")
    check.add_argument("--format", choices=FORMATS, default="text")
    check.add_argument("--output", type=_filled, metavar="FOLDER", help="for docx or html: a marked copy of each file")
    check.add_argument("--message-language", choices=("auto", "en", "zh"))
    fixing = check.add_mutually_exclusive_group()
    fixing.add_argument("--diff", action="store_true", help="show what --fix would change")
    fixing.add_argument("--fix", action="store_true", help="apply the sure fixes, and report the rest")
    counting = check.add_argument_group("which findings count", "What is not shown is not fixed either.")
    baseline = counting.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", type=_filled, metavar="FILE", help="hide the findings recorded there")
    baseline.add_argument("--write-baseline", type=_filled, metavar="FILE", help="record today's findings, and succeed")
    counting.add_argument(
        "--changed-since", type=_filled, metavar="REF", help="only lines changed since a git revision"
    )
    counting.add_argument("--min-confidence", type=_probability, default=0.0, metavar="X", help="from 0 to 1")
    counting.add_argument(
        "--fail-on", choices=THRESHOLDS, default="hint", help="the least severity that gives status 1; by default, hint"
    )


def _parser() -> ArgumentParser:
    top: ArgumentParser = _Parser(prog="cgec-ls", description="An offline grammar and spelling checker for Chinese.")
    top.add_argument("--version", action="version", version=f"cgec-ls {__version__}")
    top.add_argument("--stdio", action="store_true", help="run the language server")
    top.add_argument("--models", metavar="DIR", help=_MODELS)
    top.add_argument("--clientProcessId", help=SUPPRESS)  # the protocol lets any client pass it
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    reading = ArgumentParser(add_help=False)
    reading.add_argument("--encoding", type=_charset, metavar="NAME", help="such as gbk or big5, where it is in doubt")
    running = ArgumentParser(add_help=False)
    running.add_argument("--models", metavar="DIR", default=SUPPRESS, help=_MODELS)
    running.add_argument("--threads", type=int, metavar="N")
    running.add_argument("--device", help="cpu, cuda or auto")
    correcting = ArgumentParser(add_help=False, parents=[running])
    correcting.add_argument(
        "--profile", choices=PROFILES, help="writer speaks only when it is sure; learner finds more"
    )
    correcting.add_argument("--chain", help="correctors in running order, such as nmt,se,sc")

    check = commands.add_parser(
        "check", parents=[correcting, reading], help="report findings in files or folders",
        epilog="Exit status: 0 for no findings, 1 for some, 2 for an error or a folder with nothing to check.",
    )  # fmt: skip
    _add_check_options(check)

    correct = commands.add_parser(
        "correct", parents=[correcting, reading], help="one corrected line out for each line in",
        epilog="With --chain and no --profile, the chain's raw output is given.",
    )  # fmt: skip
    correct.add_argument("file", nargs="?", default="-")

    diagnose = commands.add_parser("diagnose", parents=[running, reading], help="CGED input to CGED output")
    diagnose.add_argument("file", nargs="?", default="-")
    diagnose.add_argument("--system", choices=("tagger", "lstm-crf"), default="tagger")
    diagnose.add_argument("--ensemble", choices=ENSEMBLES, help="of the lstm-crf models; by default, vote")

    annotate = commands.add_parser("annotate", parents=[reading], help="parallel text to character-level M2")
    annotate.add_argument("source", nargs="?", default="-", help="sentences; or, alone, `source TAB target…` lines")
    annotate.add_argument("targets", nargs="*", help="a file of corrections for each reference")

    score = commands.add_parser("score", parents=[reading], help="score a system's output")
    score.add_argument("metric", choices=METRICS)
    score.add_argument("output", help="a line for each sentence, or CGED results; - is standard input")
    score.add_argument("reference", help="M2, CGED truth, or `source TAB target` lines")

    explain = commands.add_parser("explain", help="list the kinds of error, or teach one")
    explain.add_argument("kind", nargs="?", metavar="KIND")
    explain.add_argument("--message-language", choices=("auto", "en", "zh"))

    commands.add_parser("doctor", parents=[correcting], help="report versions, models and settings")
    return top
