"""Each page in tests/pages, with its findings marked. UPDATE_SNAPSHOTS=1 rewrites the snapshots.

Int8 arithmetic differs between processors, and the trees magnify that. So a finding near its
threshold is marked as borderline, and may come or go. Every other must be found on any processor.
"""

import math
import os
import re

import pytest
from conftest import ROOT

from cgec_ls import Checker
from cgec_ls.files.sources import read_source
from cgec_ls.text.edits import Edit, apply_edits

PAGES = ROOT / "tests/pages"
MARGIN, BORDERLINE = 1.2, "≈"  # in log odds
MARK = re.compile(f"⟦(.*?)→(.*?)({BORDERLINE}?)⟧")


def log_odds(chance):
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))


def mark(finding, profile):
    new, least = ("?", profile.hint) if finding.replacement is None else (finding.replacement, profile.threshold)
    doubt = BORDERLINE * (log_odds(finding.confidence) < log_odds(least) + MARGIN)
    return Edit(finding.start, finding.end, f"⟦{finding.original}→{new} {finding.kind}{doubt}⟧")


def findings_in(marked):
    """By the text before each: what it says, and whether it is firm."""
    return {(MARK.sub(r"\1", marked[: m.start()]), m[1], m[2]): not m[3] for m in MARK.finditer(marked)}


def firm_and_not_in(ours, theirs):
    return [
        (before[-12:], *said) for (before, *said), is_firm in ours.items() if is_firm and (before, *said) not in theirs
    ]


@pytest.mark.parametrize("profile", ["writer", "learner"])
@pytest.mark.parametrize("name", sorted(path.name for path in PAGES.glob("*.*")))
def test_firm_findings_are_as_they_were(name, profile):
    source, checker = read_source(PAGES / name), Checker(profile)
    marks = (mark(finding, checker.load().profile) for finding in checker.check(source.text, source.language))
    marked, snapshot = apply_edits(source.text, marks), PAGES / profile / name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(marked, "utf-8")
    now, before = findings_in(marked), findings_in(snapshot.read_text("utf-8"))
    assert {"lost": firm_and_not_in(before, now), "new": firm_and_not_in(now, before)} == {"lost": [], "new": []}
