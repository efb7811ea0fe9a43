"""The commands and their options."""

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from typing import NoReturn

from .. import __version__
from ..diagnose.ensembles import ENSEMBLES
from ..errors import CheckError
from ..files.charsets import Charset, charset_named
from ..printable import printable
from ..user.settings import PROFILES

FORMATS = ("text", "json", "sarif", "github", "html")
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
    return arguments


def _charset(name: str) -> Charset:
    try:
        return charset_named(name)
    except CheckError as error:
        raise ArgumentTypeError(error) from None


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
    check.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    check.add_argument("--language", metavar="ID", help="such as markdown; by default, from the file's name")
    check.add_argument("--format", choices=FORMATS, default="text")
    check.add_argument("--message-language", choices=("auto", "en", "zh"))
    fixing = check.add_mutually_exclusive_group()
    fixing.add_argument("--diff", action="store_true", help="show what --fix would change")
    fixing.add_argument("--fix", action="store_true", help="apply the sure fixes, and report the rest")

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
