"""Each page in tests/pages, with its findings marked. UPDATE_SNAPSHOTS=1 rewrites the snapshots."""

import os

import pytest
from conftest import ROOT

from cgec_ls import Checker
from cgec_ls.edits import Edit, apply_edits
from cgec_ls.sources import read_source

PAGES = ROOT / "tests/pages"


@pytest.mark.parametrize("profile", ["writer", "learner"])
@pytest.mark.parametrize("name", sorted(path.name for path in PAGES.glob("*.*")))
def test_findings_are_as_they_were(name, profile):
    text, language, _ = read_source(PAGES / name)
    marks = (
        Edit(f.start, f.end, f"⟦{f.original}→{'?' if f.replacement is None else f.replacement} {f.kind}⟧")
        for f in Checker(profile).check(text, language)
    )
    marked, snapshot = apply_edits(text, marks), PAGES / profile / name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.parent.mkdir(exist_ok=True)
        snapshot.write_text(marked, "utf-8")
    assert marked.splitlines() == snapshot.read_text("utf-8").splitlines()
