"""The M2 format: a tokenised sentence, then each annotator's edits to it."""

from typing import NamedTuple

from ..errors import CheckError
from ..text.lines import LINE_END

NONE = "-NONE-"


class GoldEdit(NamedTuple):
    start: int  # in tokens
    end: int
    corrections: tuple[str, ...]  # any of them is right; tokens are joined by spaces
    type: str


class Annotated(NamedTuple):
    tokens: list[str]
    references: list[list[GoldEdit]]


def parse_m2(text: str) -> list[Annotated]:
    blocks: list[tuple[list[str], dict[str, list[GoldEdit]]]] = []
    for number, line in enumerate(map(str.strip, LINE_END.split(text)), 1):
        try:
            if line == "S" or line.startswith("S "):
                blocks.append((line[2:].split(), {}))
            elif line.startswith("A "):
                _add_edit(line[2:], *blocks[-1])
            elif line and not line.startswith("T"):  # ChERRANT also writes out each target
                raise ValueError
        except (ValueError, IndexError):
            raise CheckError(f"line {number} is not valid M2") from None
    return [Annotated(tokens, list(references.values()) or [[]]) for tokens, references in blocks]


def _add_edit(line: str, tokens: list[str], references: dict[str, list[GoldEdit]]) -> None:
    span, error_type, corrections, *_, annotator = line.split("|||")
    start, end = map(int, span.split())
    edits = references.setdefault(annotator.strip(), [])
    if error_type in ("noop", "NA") or start < 0:
        return
    if end < start:
        raise ValueError
    if end <= len(tokens):  # the standard scorer passes over the few that lie outside
        options = tuple("" if c.strip() == NONE else c.strip() for c in corrections.split("||"))
        edits.append(GoldEdit(start, end, options, error_type))


def format_m2(sentence: Annotated) -> str:
    lines = [f"S {' '.join(sentence.tokens)}"]
    for annotator, edits in enumerate(sentence.references):
        for start, end, corrections, error_type in edits or [GoldEdit(-1, -1, ("",), "noop")]:
            fields = f"{start} {end}", error_type, corrections[0] or NONE, "REQUIRED", NONE, str(annotator)
            lines.append("A " + "|||".join(fields))
    return "\n".join(lines) + "\n"
