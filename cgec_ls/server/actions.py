"""Code actions, made from stored findings."""

from collections.abc import Iterator
from dataclasses import dataclass

from lsprotocol import types

from ..finding import Finding, underline
from ..lint.wording import Language, Wording
from ..text.characters import OBJECT, is_han
from ..text.edits import Edit
from ..user.overrules import Ignore
from .diagnostics import diagnostic
from .open_file import OpenFile

ADD_WORD, IGNORE, UNIGNORE = "cgec-ls.addWord", "cgec-ls.ignore", "cgec-ls.unignore"
QUICK_FIX, FIX_ALL = types.CodeActionKind.QuickFix.value, "source.fixAll.cgec-ls"
MOST_FINDINGS, LONGEST_TERM = 20, 16
_CHANGE = Wording("Change to “{new}”", "改为“{new}”")
_FIX_TITLES = {"R": Wording("Remove “{old}”", "删去“{old}”"), "M": Wording("Add “{new}”", "加上“{new}”")}
_SENTENCE = Wording("Apply all {} fixes in this sentence", "应用本句的全部 {} 处修改")
_SURE = Wording("Apply the sure fixes in this file", "应用本文件中有把握的修改")
_IGNORE = Wording("Ignore this finding", "忽略此处")
_UNIGNORE = Wording("Stop ignoring “{}【{}】{}”", "不再忽略“{}【{}】{}”")
_DICTIONARIES = {
    "user": Wording("Add “{}” to your dictionary", "将“{}”加入个人词典"),
    "workspace": Wording("Add “{}” to the workspace dictionary", "将“{}”加入工作区词典"),
}


def asks_for(kind: str, context: types.CodeActionContext) -> bool:
    """Kinds are hierarchical: `source` asks for `source.fixAll.cgec-ls` too."""
    return any(f"{kind}.".startswith(f"{getattr(only, 'value', only)}.") for only in context.only or [QUICK_FIX])


@dataclass(frozen=True)
class Actions:
    document: OpenFile
    language: Language
    versioned: bool  # whether the client takes edits that name a version
    has_workspace: bool

    def at(self, where: types.Range, context: types.CodeActionContext) -> list[types.CodeAction]:
        actions = list(self._quick_fixes(where, context)) if asks_for(QUICK_FIX, context) else []
        confirmed = self.document.confirmed if asks_for(FIX_ALL, context) and self.document.may_fix_unasked else []
        if sure := [f.edit for f in confirmed if f.sure and f.edit]:
            actions.append(types.CodeAction(_SURE.of(self.language), FIX_ALL, edit=self._edit(sure)))
        return actions

    def _quick_fixes(self, where: types.Range, context: types.CodeActionContext) -> Iterator[types.CodeAction]:
        positions = self.document.positions()
        start, end = positions.span(where)
        # Some editors send the cursor, with the diagnostics of its whole line.
        named = (f for d in context.diagnostics for f in self.document.findings_at(*positions.span(d.range)))
        findings = (self.document.findings_at(start, end) or list(dict.fromkeys(named)))[:MOST_FINDINGS]
        for finding in findings:
            yield from self._fixes(finding)
        for fixes in dict.fromkeys(map(self._sentence_fixes, findings)):
            if len(fixes) > 1:
                yield types.CodeAction(
                    _SENTENCE.of(self.language).format(len(fixes)), QUICK_FIX, edit=self._edit(list(fixes))
                )
        selection = self.document.text[start:end] if findings and 1 < end - start <= LONGEST_TERM else ""
        terms = [*([selection] if is_han(selection) else []), *(finding.words.term for finding in findings)]
        for term in filter(None, dict.fromkeys(terms)):
            for scope in ("user", "workspace") if self.has_workspace else ("user",):
                title = _DICTIONARIES[scope].of(self.language).format(term)
                yield _command(title, ADD_WORD, [term, scope, self.document.uri])
        for finding in findings:
            mark = f" ({self.document.text[slice(*underline(finding))]})" if len(findings) > 1 else ""
            yield _command(_IGNORE.of(self.language) + mark, IGNORE, list(Ignore.of(finding.sentence, finding.lint)))
        for ignore in self.document.ignores_at(start, end)[:MOST_FINDINGS]:
            title = _UNIGNORE.of(self.language).format(*ignore).replace(OBJECT, "□")
            yield _command(title, UNIGNORE, [*ignore, self.document.uri])

    def _fixes(self, finding: Finding) -> Iterator[types.CodeAction]:
        if finding.replacement is None:
            return
        shown = [(finding.replacement, finding.words.corrected), *((new, new) for new in finding.alternatives)]
        for new, word in shown:
            title = _FIX_TITLES.get("M" if not finding.original else "S" if new else "R", _CHANGE)
            yield types.CodeAction(
                title.of(self.language).format(old=finding.original, new=word),
                QUICK_FIX,
                diagnostics=[diagnostic(finding, self.document.positions())],
                is_preferred=new == finding.replacement,
                edit=self._edit([Edit(finding.start, finding.end, new)]),
            )

    def _sentence_fixes(self, finding: Finding) -> tuple[Edit, ...]:
        same = (f for f in self.document.findings if f.sentence_start == finding.sentence_start)
        return tuple(f.edit for f in same if f.edit)

    def _edit(self, edits: list[Edit]) -> types.WorkspaceEdit:
        document, positions = self.document, self.document.positions()
        changes = [types.TextEdit(positions.range(start, end), new) for start, end, new in edits]
        if not self.versioned:
            return types.WorkspaceEdit(changes={document.uri: changes})
        named = types.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=document.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(named, changes)])


def _command(title: str, name: str, arguments: list[str]) -> types.CodeAction:
    return types.CodeAction(title, QUICK_FIX, command=types.Command(title=title, command=name, arguments=arguments))
