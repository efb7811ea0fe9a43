"""What the server tells of itself and of each open file, for a status bar."""

from typing import Literal, NamedTuple

from ..prose.document import Document
from ..prose.sentence import Tongue

STATUS, FILE_STATUS = "cgec-ls/status", "cgec-ls/fileStatus"


class Outcome(NamedTuple):
    """Only in a file that is `checked` does a lack of findings mean that nothing was found."""

    state: Literal["checking", "checked", "excluded", "disabled", "empty", "failed"]
    profile: str = ""  # that checked it
    reason: str = ""  # of a failure


def outcome_of(prose: Document, profile: str) -> Outcome:
    if not (sentences := [sentence for sentence in prose.every_sentence if sentence.tongue is not Tongue.FOREIGN]):
        return Outcome("empty")
    return Outcome("disabled") if all(map(prose.disabled.covers_all, sentences)) else Outcome("checked", profile)
