"""The frame of an HTML page, which needs no other file and runs no script."""

import html
from functools import cache
from importlib.resources import files

from ..lint.wording import Language
from ..printable import COMMAND, CONTROL
from ..text.lines import LINE_END


def escape(text: str) -> str:
    """For a browser, and for a terminal or a log that the page is printed to."""
    text = CONTROL.sub(lambda found: found[0] if found[0] in "\t\n" else " ", LINE_END.sub("\n", html.escape(text)))
    return COMMAND.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", text)


@cache
def _style() -> str:
    return files(__package__).joinpath("page.css").read_text("utf-8")


def page(title: str, body: str, language: Language) -> str:
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f'<meta name="viewport" content="width=device-width">\n<title>{escape(title)}</title>\n'
        f"<style>\n{_style()}</style>\n<h1>{escape(title)}</h1>\n{body}</html>\n"
    )
