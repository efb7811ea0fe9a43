"""Text from files, names and settings, made safe to show. A terminal obeys control codes, and a CI log commands."""

import re

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# The character that makes a command of `::error::`, `##[error]` or `##vso[task.complete]`.
COMMAND = re.compile(r"^([^\S\n]*:):|(##(?:vso)?)\[", re.MULTILINE)


def printable(text: str, keep: str = "") -> str:
    """With backslash escapes. `keep` names the control characters that are layout."""
    text = CONTROL.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)
    return COMMAND.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
