"""What the parser must not see: text that TeX reads by other rules, and what is still half typed."""

import re
from collections.abc import Iterator

from ..builder import Mark, Prose
from ..dollars import closed_bracket
from ..scan import ESCAPE, Match, Part, Scan, comment, doubted, hidden, part, skipped
from .vocabulary import CODE_ENVIRONMENTS, MATH_ENVIRONMENTS

_OPTIONS = r"(?:\[(?:[^][{}\n]|\[[^][\n]*+\]|\{[^{}\n]*+\})*+\])?"
DEFINITION = (
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|Declare(?:RobustCommand|MathOperator)|[gex]?def"
    r"|(?:New|Renew|Provide|Declare)Document(?:Command|Environment)|lstnewenvironment|newtcolorbox|newtcblisting)"
    r"(?![a-zA-Z])\*?\s*+"
)
_VERBS = "verb|Verb|spverb|lstinline|url|nolinkurl|path|tcboxverb|pyv"
_NEW_ENVIRONMENT = re.compile(
    r"\\(?:lstnewenvironment|(?:Define|Custom)VerbatimEnvironment|excludecomment|(?:re)?newtcblisting"
    rf"|(?:Declare|New|Renew|Provide)TCBListing)\s*+{_OPTIONS}\s*+\{{(\w++)\*?\}}"
)
_NEW_MINTED = re.compile(r"\\newmint(?P<kind>ed|inline)(?:\[(?P<name>\w++)\])?\{(?P<language>\w++)\}")
_SHORT_VERB = re.compile(rf"\\(?:lstMakeShortInline|MakeShortVerb|DefineShortVerb)\*?{_OPTIONS}\{{?\\?([!-/:-@|~])")


def _code_parts(source: str) -> Iterator[Part]:
    """With those that the file declares, as by \\lstnewenvironment{code}."""
    environments, verbs = {*CODE_ENVIRONMENTS, *_NEW_ENVIRONMENT.findall(source)}, [_VERBS]
    for kind, name, language in _NEW_MINTED.findall(source):
        if kind == "ed":
            environments.add(name or f"{language}code")
        else:
            verbs.append(name or f"{language}inline")
    yield part(rf"\\begin[ \t]*+\{{((?:{'|'.join(environments)})\*?)\}}")(_verbatim)
    with_language = rf"(?:mint|mintinline|SaveVerb){_OPTIONS}\{{[^{{}}\n]*+\}}"
    yield part(rf"\\(?:{with_language}|(?:{'|'.join(verbs)})(?![a-zA-Z])\*?{_OPTIONS})(\S)")(_verb)
    yield skipped(_SHORT_VERB.pattern)
    for mark in map(re.escape, set(_SHORT_VERB.findall(source))):
        yield hidden(rf"{mark}[^{mark}\n$]++{mark}", Mark.OBJECT)


def _verbatim(scan: Scan, opening: Match) -> int:
    r"""\begin{verbatim} … \end{verbatim}"""
    if closing := _end_of(scan, opening):
        return scan.hide(opening.start(), closing.end(), Mark.SPLIT)
    return scan.hide_unclosed(opening.start(), scan.paragraph_end(opening.start()))


def _end_of(scan: Scan, opening: Match) -> Match | None:
    return scan.find(rf"\\end[ \t]*+\{{{re.escape(opening[1])}\}}", opening.end())


def _verb(scan: Scan, opening: Match) -> int:
    r"""\verb|a|, \lstinline[language=C]{a}. Where its end is missing, it takes the rest of its line."""
    limit = scan.line_end(opening.start())
    if opening[1] == "{" and not opening[0].startswith(r"\verb"):
        end = scan.brace_ends.get(opening.start(1), 0)
        end = end if end <= scan.paragraph_end(opening.start()) else 0
    else:
        end = scan.text.find(opening[1], opening.end(), limit) + 1
    return scan.hide(opening.start(), end or limit, Mark.OBJECT)


@part(r"\\href\{([^{}\n]*+)\}")
def address(scan: Scan, match: Match) -> int:
    r"""\href{a%20b}{…}, whose % starts no comment."""
    return scan.hide(*match.span(1), Mark.GAP)


@part(DEFINITION + r"(?:\\(?:[a-zA-Z@]++|.)[^{}\n]*+)?")
def definition(scan: Scan, match: Match) -> int:
    r"""\newcommand{\a}[1]{…} or \def\a#1{…}, in which \begin and \end need not pair."""
    end = match.end()
    while (between := _BETWEEN_GROUPS.match(scan.text, end)) and between.end() in scan.brace_ends:
        end = scan.brace_ends[between.end()]
    return scan.hide(match.start(), end, Mark.SPLIT)


_BETWEEN_GROUPS = re.compile(rf"[ \t\x02]*+{_OPTIONS}{_OPTIONS}[ \t\x02]*+\n?[ \t\x02]*+")


@part(r"\\iffalse\b")
def left_out(scan: Scan, opening: Match) -> int | None:
    r"""\iffalse … \fi, or up to its \else."""
    depth = 0
    for token in _CONDITIONAL.finditer(scan.text, opening.end()) if scan.find(r"\\fi\b", opening.end()) else ():
        if not depth and token[1] in ("fi", "else"):
            return scan.hide(opening.start(), token.end(), Mark.SPLIT)
        if token[1] == "iffalse":
            break
        depth += token[1].startswith("if") - (token[1] == "fi")
    return scan.hide_unclosed(*opening.span())


_CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[a-zA-Z@]*+|else|fi)(?![a-zA-Z])", re.ASCII)


@part(rf"\\begin\{{((?:{'|'.join(MATH_ENVIRONMENTS)})\*?)\}}")
def math_environment(scan: Scan, opening: Match) -> int:
    r"""\begin{align} … \end{align}"""
    return _math(scan, opening, _end_of(scan, opening))


@part(r"\\[(\[]")
def bracketed_math(scan: Scan, opening: Match) -> int:
    r"""\(x\), \[x\]"""
    return _math(scan, opening, closed_bracket(scan, opening))


@part(r"\$\$?")
def dollar_math(scan: Scan, opening: Match) -> int:
    r"""$x$, $$x$$, $\text{当$x$为正}$"""
    at, limit = opening.end(), scan.paragraph_end(opening.start())
    while token := _IN_MATH.search(scan.text, at, limit):
        if token[0] == "$":
            is_double = opening[0] == "$$" and scan.text.startswith("$", token.end())
            return scan.hide(opening.start(), token.end() + is_double, Mark.OBJECT)
        at = scan.brace_ends.get(token.start(), token.end())
    return _math(scan, opening, None)


_IN_MATH = re.compile(r"\\.|[${]")


def _math(scan: Scan, opening: Match, closing: Match | None) -> int:
    """Math cannot outlast its paragraph."""
    start = opening.start()
    if closing:
        return scan.hide(start, closing.end(), Mark.OBJECT)
    scan.prose.doubt(start, scan.paragraph_end(start))
    return scan.hide(start, scan.line_end(start), Mark.OBJECT)


@part(r"(\\[a-zA-Z]++|\\begin\{\w++\})(<[-+.,:|@()\w ]++>)")
def overlay(scan: Scan, match: Match) -> int:
    r"""Beamer's \item<2->"""
    return scan.hide(*match.span(2), Mark.GAP)


@part(r"\{")
def open_brace(scan: Scan, brace: Match) -> None:
    r"""\textbf{a, with its end still to be typed."""
    if brace.start() not in scan.brace_ends:
        scan.hide_unclosed(*brace.span())


_STRUCTURE = (
    definition, left_out, math_environment, bracketed_math, overlay,
    hidden(rf"\\\\\*?{_OPTIONS}", Mark.SPLIT),  # a row or a line ends
    ESCAPE, dollar_math,
    hidden(r"&|(?<=\n)[ \t]*+\n", Mark.SPLIT),
    hidden(r"(?:^|(?<=\{)|(?<=\},))[ \t]*+[A-Za-z][-A-Za-z/* ]*+=", Mark.SPLIT),  # \thusetup{title = {…}}
    hidden("~", Mark.GAP),
    doubted(r"\|[^|\n]++\|"),  # code, if another file declares it so
)  # fmt: skip


def hide_from_parser(prose: Prose) -> None:
    Scan(prose).run((*_code_parts(prose.source), address, ESCAPE, comment("%.*")))
    Scan(prose).run(_STRUCTURE)
    Scan(prose).run((ESCAPE, open_brace))
