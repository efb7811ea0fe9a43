from dataclasses import replace

from cgec_ls.report.formats import Report
from cgec_ls.report.grades import grades_of

TEXT = "我以经到了，他们在公圆散步。"


def test_a_fix_is_likely_by_its_confidence_its_kind_and_its_place(checker):
    def grade(text=TEXT, language="plaintext", **changes):
        finding = replace(checker.check(text, language)[0], sure=False, **changes)
        return grades_of(Report("a", text, [finding], None, language=language))[0]

    assert [grade(confidence=0.8), grade(confidence=0.79), grade(replacement=None)] == ["likely", "doubtful", "hint"]
    assert grade(f"他说：“{TEXT}”") == grade(f"> {TEXT}", "markdown") == "doubtful"
    assert grade(kind="two-spellings") == grade(kind="project-term") == "doubtful"
