import re
from collections.abc import Iterator

from ....text.characters import HAN
from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "dash",
    Wording("Dash", "破折号"),
    Wording(
        "A dash is two characters wide: ——. A single — joins two places or numbers.",
        "破折号占两个字的位置：——。一字线“—”是连接号，用于起止。",
    ),
    wrong="我去了他的家乡--杭州。",
    right="我去了他的家乡——杭州。",
)
_DASHES = "[-－–]{2,4}+"
_WRONG = re.compile(f"(?<=[{HAN}”》）]) ?(?:{_DASHES}) ?(?=[{HAN}“《])")


def find(passage: Passage) -> Iterator[Lint]:
    """Never sure, as LaTeX and Typst set hyphens as a dash."""
    return (Lint(*dash.span(), "——") for dash in _WRONG.finditer(passage.text))


RULE = SentenceRule(KIND, find, cue=_DASHES, reads_written=True)
