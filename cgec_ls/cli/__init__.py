"""The command line. A command's module is imported only when it runs."""

import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from ..errors import describe
from .parser import parse

CLEAN, FOUND, FAILED, INTERRUPTED = 0, 1, 2, 130


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only spin
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    sys.stdout, sys.stderr = (stream or open(os.devnull, "w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
    arguments = parse(sys.argv[1:])
    try:
        if arguments.stdio:
            import_module("..server.main", __package__).serve(arguments.models)
        status = import_module(f".{arguments.command}", __package__).run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = FAILED
    except Exception as error:
        print(f"cgec-ls: {describe(error)}", file=sys.stderr)
        status = FAILED
    sys.exit(status)
