"""The languages that can be checked, by editors' identifiers and by file name."""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import PurePath

from ..errors import CheckError
from .builder import Prose

UNKNOWN = "unknown"  # a file that is read as plain text, and never fixed unasked
# A language's reader (imported on first use), its suffixes, and editors' other names for it.
_MARKUP = {
    "plaintext": ("plain.read_plain", ".txt .text", "text plain txt"),
    "markdown": ("markdown.read_markdown", ".md .markdown .qmd .rmd", "md gfm quarto rmd pandoc"),
    "mdx": ("markdown.read_mdx", ".mdx", ""),
    "latex": ("latex.read_latex", ".tex .ltx", "tex plaintex"),
    "typst": ("typst.read_typst", ".typ", ""),
    "html": ("html.read_html", ".html .htm .xhtml", "xhtml mhtml"),
    "restructuredtext": ("rst.read_rst", ".rst .rest", "rst"),
    "org": ("org.read_org", ".org", ""),
    "asciidoc": ("asciidoc.read_asciidoc", ".adoc .asciidoc", "adoc asciidoctor"),
    "jupyter": ("notebook.read_notebook", ".ipynb", "ipynb"),
    "po": ("po.read_po", ".po", "gettext"),
    "vue": ("vue.read_vue", ".vue", ""),
    "git-commit": ("plain.read_commit", "", "gitcommit"),
    "srt": ("plain.read_subtitles", ".srt", "subtitles subrip"),
    "docx": ("plain.read_paragraphs", ".docx", ""),
}
# The same, with the name of a Pygments lexer in place of the reader.
_CODE = {
    "python": ("python", ".py .pyi", ""),
    "javascript": ("javascript", ".js .mjs .cjs", "js"),
    "javascriptreact": ("jsx", ".jsx", "jsx"),
    "typescript": ("typescript", ".ts .mts .cts", ""),
    "typescriptreact": ("tsx", ".tsx", "tsx"),
    "c": ("c", ".c .h", ""),
    "cpp": ("cpp", ".cpp .cc .cxx .hpp", "c++"),
    "csharp": ("csharp", ".cs", "cs c-sharp"),
    "java": ("java", ".java", ""),
    "kotlin": ("kotlin", ".kt .kts", ""),
    "swift": ("swift", ".swift", ""),
    "go": ("go", ".go", ""),
    "rust": ("rust", ".rs", ""),
    "ruby": ("ruby", ".rb", ""),
    "php": ("php", ".php", ""),
    "lua": ("lua", ".lua", ""),
    "shellscript": ("bash", ".sh .bash .zsh", "sh bash zsh"),
    "sql": ("sql", ".sql", ""),
    "r": ("splus", ".r", ""),
    "toml": ("toml", ".toml", ""),
    "yaml": ("yaml", ".yaml .yml", ""),
}
_ALL = _MARKUP | _CODE
LANGUAGES = tuple(_ALL)
EDITORS_NAMES = {name: language for language, (_, _, names) in _ALL.items() for name in (language, *names.split())}
_BY_SUFFIX = {suffix: language for language, (_, suffixes, _) in _ALL.items() for suffix in suffixes.split()}
# Editors may open these in the mode of the language that they are built on.
_BUILT_ON = {"mdx": "markdown", "vue": "html"}
# Build files, word lists and the like, which only end in .txt.
_NOT_PROSE = re.compile(
    r"(?:cmake\w*|meson_options|robots|ads|manifest|packages|runtime|.*requirements.*|constraints.*"
    r"|dict|dictionary|user_?dict|terms|.*stop_?words.*|vocab)\.txt",
    re.IGNORECASE,
)


def language_named(name: str) -> str | None:
    return EDITORS_NAMES.get(name.lower())


def require_language(name: str) -> str:
    if not (language := language_named(name)):
        raise CheckError(f"unknown language {name!r}; use one of {', '.join(LANGUAGES)}")
    return language


def language_of_file(path: PurePath) -> str | None:
    if path.name in ("COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG"):
        return "git-commit"
    return None if _NOT_PROSE.fullmatch(path.name) else _BY_SUFFIX.get(path.suffix.lower())


def choose_language(path: PurePath | None, editors_name: str = "plaintext") -> str:
    """How to read a file whose language the user has not given. `UNKNOWN` unless its name or its editor tells."""
    named, by_name = language_named(editors_name), language_of_file(path) if path else None
    if named == "plaintext":  # editors call a file so when they lack a mode for it
        return by_name or (UNKNOWN if path else named)
    if by_name in _BUILT_ON and named == _BUILT_ON[by_name]:
        return by_name
    return named or (by_name if by_name and by_name != "plaintext" else UNKNOWN)


def reader(language: str) -> Callable[[Prose], None]:
    if language == UNKNOWN:
        return _imported("plain.read_unknown")
    if (language := require_language(language)) in _CODE:
        return partial(_imported("code.read_code"), _CODE[language][0])
    return _imported(_MARKUP[language][0])


def _imported(name: str) -> Callable[..., None]:
    module, function = name.split(".")
    read: Callable[..., None] = getattr(import_module(f".{module}", __package__), function)
    return read
