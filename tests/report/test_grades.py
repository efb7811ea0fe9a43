from dataclasses import replace

from cgec_ls.report.formats import Report
from cgec_ls.report.grades import grades_of

TEXT = "我以经到了，他们在公圆散步。"


def test_a_fix_is_likely_by_its_confidence_its_kind_and_its_place(checker):
    def grade(text=TEXT, language="plaintext", **changes):
        finding = replace(checker.check(text, language)[0], sure=False, **changes)
        return grades_of(Report("a", text, [finding], None, language=language))[0]

    assert [grade(confidence=0.8), grade(confidence=0.79), grade(replacement=None)] == ["likely", "doubtful", "hint"]
    assert grade(kind="two-spellings") == grade(f"他说：“{TEXT}”") == grade(f"> {TEXT}", "markdown") == "doubtful"


def test_half_of_a_move_is_no_likelier_than_the_other_half(checker):
    first, second = checker.check(TEXT)
    removal = replace(first, type="R", original="在图书馆", replacement="", confidence=0.9, sure=False)
    for added, grade in (("都在图书馆", "doubtful"), ("都", "likely")):
        addition = replace(second, type="M", original="", replacement=added, confidence=0.5, sure=False)
        assert grades_of(Report("a", TEXT, [removal, addition], None)) == [grade, "doubtful"]
