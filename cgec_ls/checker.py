"""Text in, findings out: the Python API, and the core of the server and the command line."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from .correct.tokens import OBJECT, is_han
from .corrector import Corrector, Remarks, batches, resident
from .errors import CheckError
from .explain.messages import language_of, message
from .explain.script import Script
from .finding import Finding, Remark, fixed
from .lines import Lines
from .parallel import in_order
from .prose import Extract, extract
from .prose.directives import Disabled
from .prose.quotes import is_mentioned
from .prose.sentence import Sentence
from .user.overrules import Overrules
from .user.settings import Settings

Progress = Callable[[float], object]  # told what further share of the work is done
LINES_AT_ONCE = 512
QUOTED_BEFORE = 4  # characters that a message quotes to say where a word is missing


class Checker:
    """Takes any setting as a keyword, and `words` that are never to be changed.

    It holds no model: those load on first use, and are shared within the process.
    So it is cheap to make, safe to use from several threads, and can be pickled.
    """

    def __init__(self, profile: str = "writer", *, words: Iterable[str] = (), **settings: Any) -> None:
        given = {key: os.fspath(v) if isinstance(v, os.PathLike) else v for key, v in settings.items()}
        self.settings, problems = Settings().updated({"profile": profile, **given}, None)
        if isinstance(words, str):
            problems.append("`words` must be a list of words")
        if problems:
            raise CheckError("; ".join(problems))
        self.overrules = Overrules(frozenset(words))
        self._raw = False

    @classmethod
    def configured(cls, settings: Settings, overrules: Overrules, *, raw: bool = False) -> "Checker":
        """With `raw`, the chain's output is taken as it is, whatever its confidence."""
        checker = cls()
        checker.settings, checker.overrules, checker._raw = settings, overrules, raw
        return checker

    def load(self) -> Corrector:
        """Loads the models now, and not at the first check."""
        s = self.settings
        return resident(s.model_folder, s.workers, s.device, None if self._raw else s.profile, s.chain)

    def check(self, text: str, language: str = "plaintext", *, progress: Progress | None = None) -> list[Finding]:
        """The findings, in order. No two of them overlap."""
        return self.check_each([text], language, progress=progress)[0]

    def correct(self, text: str, language: str = "plaintext") -> str:
        """The text with every fix applied."""
        return fixed(text, self.check(text, language))

    def fix(self, text: str, language: str = "plaintext") -> str:
        """The text with only the sure fixes applied, as by `--fix`."""
        return fixed(text, (finding for finding in self.check(text, language) if finding.sure))

    def correct_lines(self, lines: Iterable[str], *, script: Script | None = None) -> Iterator[str]:
        """Each line corrected by itself. Lines are read a few hundred at a time, and by default show the script."""
        remaining = iter(lines)
        while block := list(islice(remaining, LINES_AT_ONCE)):
            yield from map(fixed, block, self.check_each(block, script=script or Script(block)))

    def check_each(
        self,
        texts: Sequence[str],
        language: str = "plaintext",
        *,
        progress: Progress | None = None,
        script: Script | None = None,
    ) -> list[list[Finding]]:
        """As `check` on each text, but faster for many short ones. `script` is that of a whole they are parts of."""
        extracts = [extract(text, language, traditional=script.is_traditional if script else None) for text in texts]
        keys = {s.key: None for e in extracts for s in e.sentences if not e.disabled.covers_all(s)}
        known: Remarks = {}
        total = sum(len(text) for text, _ in keys)
        for found in in_order(self.load().remarks, batches(keys), self.settings.workers) if keys else ():
            known |= found
            if progress:
                progress(sum(len(text) for text, _ in found) / total)
        return [self.findings(Lines(text), prose, known, script) for text, prose in zip(texts, extracts, strict=True)]

    def findings(self, lines: Lines, prose: Extract, known: Remarks, script: Script | None = None) -> list[Finding]:
        """Those of the sentences whose remarks are known."""
        script = script or Script([sentence.text for sentence in prose.sentences])
        flagged = ((s, script.respelt(s, remarks)) for s in prose.sentences if (remarks := known.get(s.key)))
        findings = (f for sentence, remarks in flagged for f in self._place(sentence, remarks, lines, prose.disabled))
        return sorted(findings, key=lambda finding: finding.start)

    def _place(
        self, sentence: Sentence, remarks: Iterable[Remark], lines: Lines, disabled: Disabled
    ) -> Iterator[Finding]:
        """A sentence's remarks as findings in its document, less those that the user has turned off."""
        for remark in remarks:
            start, end = sentence.locate(remark.start, remark.end)
            chosen = self.settings.severity
            severity = chosen.get(remark.kind) or chosen.get(remark.type) or "warning"
            if severity == "off" or disabled.covers(start) or self.overrules.silences(sentence.text, remark):
                continue
            if _is_due_to_layout(sentence, remark, lines.text):
                continue
            if is_mentioned(sentence.text, remark.start, remark.end, remark.replacement or ""):
                continue
            options = () if remark.replacement is None else (remark.replacement, *remark.alternatives)
            fixes = [new for new in options if sentence.can_replace(remark.start, remark.end, new)]
            has_fix, (line, column) = remark.replacement in fixes, lines.position(start)
            yield Finding(
                start, end, line + 1, column + 1,
                original=lines.text[start:end],
                replacement=remark.replacement if has_fix else None,
                type=remark.type,
                kind=remark.kind,
                confidence=remark.confidence,
                message=self._message(sentence.text, remark),
                severity=severity if options else "hint",
                sure=remark.sure and has_fix and sentence.is_known_prose(remark.start, remark.end),
                alternatives=tuple(fixes[1:]) if has_fix else (),
                sentence=sentence.text,
                sentence_start=sentence.start,
                sentence_end=sentence.end,
                remark=remark,
            )  # fmt: skip

    def _message(self, sentence: str, remark: Remark) -> str:
        near = sentence[max(remark.start - QUOTED_BEFORE, 0) : remark.start].replace(OBJECT, "…").strip()
        old, new = remark.words
        language = language_of(self.settings.message_language)
        return message(language, remark.kind, remark.type, old, None if remark.replacement is None else new, near)


def _is_due_to_layout(sentence: Sentence, remark: Remark, document: str) -> bool:
    """A heading or a half-typed line needs no ending, and a space or line end may stand for a comma."""
    old, new = remark.words
    if remark.end == len(sentence.text) and not sentence.is_finished:
        return len(old) != len(new) or not is_han(old + new)
    return remark.type == "M" and not is_han(new) and sentence.breaks_at(remark.start, document)
