"""Text in, findings out: the Python API."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from .analysis import Analysis
from .errors import CheckError
from .finding import Finding, fixed
from .lint.grammar.resident import Grammar, resident
from .lint.rules import RULES
from .lint.usage import Usage
from .parallel import in_order
from .prose import extract
from .prose.script import Script
from .prose.sentence import Sentence
from .user.overrules import Overrules
from .user.settings import Settings

Progress = Callable[[float], object]  # told what further share of the work is done
LINES_AT_ONCE = 512


class Checker:
    """Takes any setting as a keyword, `words` that are never to be changed, and `terms`, from wrong to right.

    It holds no model: those load on first use, and are shared within the process.
    So it is cheap to make, safe to use from several threads, and can be pickled.
    """

    def __init__(
        self, profile: str = "writer", *, words: Iterable[str] = (), terms: Mapping[str, str] = {}, **settings: Any
    ) -> None:
        given = {key: os.fspath(v) if isinstance(v, os.PathLike) else v for key, v in settings.items()}
        self.settings, problems = Settings().updated({"profile": profile, **given}, None)
        if isinstance(words, str):
            problems.append("`words` must be a list of words")
        if not isinstance(terms, Mapping) or not all(isinstance(t, str) and t for pair in terms.items() for t in pair):
            problems.append("`terms` must map each wrong form to its right one")
        if problems:
            raise CheckError("; ".join(problems))
        self.overrules = Overrules(frozenset(words), terms=tuple(terms.items()))
        self._raw = False
        self._project: Usage | None = None

    @classmethod
    def configured(
        cls, settings: Settings, overrules: Overrules, *, raw: bool = False, project: Usage | None = None
    ) -> "Checker":
        """With `raw`, the chain's output is taken as it is, whatever its confidence, and no rule runs."""
        checker = cls()
        checker.settings, checker.overrules, checker._raw, checker._project = settings, overrules, raw, project
        return checker

    def load(self) -> Grammar:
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
        only: Callable[[Sentence], bool] = lambda _: True,
    ) -> list[list[Finding]]:
        """As `check` on each text, but faster for many short ones. `script` is that of a whole they are parts of.

        The models read `only` some sentences, and the rules all of them.
        """
        documents = [extract(text, language, traditional=script.is_traditional if script else None) for text in texts]
        if not any(document.every_sentence for document in documents):
            return [[] for _ in documents]  # and the models need not load
        analysis = self.analysis(self.load())
        sentences = (s for d in documents for s in d.sentences if only(s) and not d.disabled.covers_all(s))
        batches = analysis.pending(sentences)
        total = sum(map(len, batches))
        for batch, _ in zip(batches, in_order(analysis.run, batches, self.settings.workers), strict=True):
            if progress:
                progress(len(batch) / total)
        return [analysis.findings(document, script) for document in documents]

    def analysis(self, grammar: Grammar) -> Analysis:
        return Analysis(grammar, () if self._raw else RULES, self.settings, self.overrules, self._project)
