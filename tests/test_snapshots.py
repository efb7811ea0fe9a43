"""Each page in tests/pages, with its findings marked. UPDATE_SNAPSHOTS=1 rewrites the snapshots."""

import os

import pytest
from conftest import ROOT

from cgec_ls import Checker
from cgec_ls.edits import Edit, apply_edits
from cgec_ls.sources import read_source

PAGES = ROOT / "tests/pages"
MARGIN, BORDERLINE = 0.05, "≈"  # int8 results differ a little between processors


def mark(finding, profile):
    new, least = ("?", profile.hint) if finding.replacement is None else (finding.replacement, profile.threshold)
    doubt = BORDERLINE * (finding.confidence < least + MARGIN)
    return Edit(finding.start, finding.end, f"⟦{finding.original}→{new} {finding.kind}{doubt}⟧")


@pytest.mark.parametrize("profile", ["writer", "learner"])
@pytest.mark.parametrize("name", sorted(path.name for path in PAGES.glob("*.*")))
def test_findings_are_as_they_were(name, profile):
    (text, language, _), checker = read_source(PAGES / name), Checker(profile)
    marked = apply_edits(text, (mark(finding, checker.load().profile) for finding in checker.check(text, language)))
    snapshot = PAGES / profile / name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(marked, "utf-8")
    lines = zip(marked.splitlines(), snapshot.read_text("utf-8").splitlines(), strict=True)
    now, before = zip(*(pair for pair in lines if BORDERLINE not in "".join(pair)), strict=True)
    assert now == before
