"""The HTML report, read by html5lib and by Chromium."""

import json
import random
import shutil
from collections import Counter

import html5lib
import pytest
from conftest import write

ESSAY = (
    "老师说话说的很慢，我一个朋友也不有。\n虽然汉语很难，而且我觉得很有意思。\n昨天我不去上课。\n"
    + "我们因该早点回家。\n他说：“我以经到了。”\n"
)
PAGES = ("check", "--profile", "learner", "--format", "html", "--output", "out")


def parsed(page):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(page)


def text_of(element, without=()):
    inside = (("" if child.tag in without else text_of(child, without)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inside)


def test_each_finding_shows_how_sure_it_is_and_what_it_teaches(command):
    findings = json.loads(command("check", "--profile", "learner", "--format", "json", "-", stdin=ESSAY)[1])
    page = parsed(command("check", "--profile", "learner", "--format", "html", "-", stdin=ESSAY)[1])
    grades = [
        "hint" if f["replacement"] is None else "likely" if f["confidence"] >= 0.8 else "doubtful" for f in findings
    ]
    grades[-1] = "doubtful"  # it is quoted
    assert [mark.get("class") for mark in page.findall(".//span[@title]/span")] == grades
    notes = list(map(text_of, page.findall(".//ol/li")))
    for finding, grade, note in zip(findings, grades, notes, strict=True):
        sureness = f"Confidence: {finding['confidence']:.0%}", "Found by a rule"
        assert note.startswith(tuple(f"{finding['message']}{grade.title()} · {how}" for how in sureness))
    assert "因该 yīn gāi → 应该 yīng gāi" in notes[-2] and {"likely", "doubtful"} <= set(grades[:-1])
    assert sum("The characters sound alike" in note for note in notes) == 1


def test_the_page_holds_the_whole_text_once_whatever_its_lines(command):
    parts = [
        "我们因该早点回家。",
        "我以\n经到了。",
        "他是我最好朋友之一。",
        "\n",
        "\r\n",
        "\n\n",
        "</div><b>&amp;",
        "**",
        "😀",
    ]
    for seed in range(15):
        text = "".join(random.Random(seed).choices(parts, k=10))
        page = parsed(command("check", "--language", "markdown", "--format", "html", "-", stdin=text)[1])
        assert "".join(text_of(part, ("ins", "sup")) for part in page.findall(".//div[@class='text']")) == text.replace(
            "\r", ""
        )
        assert [int(number.text) for number in page.iter("sup")] == [n + 1 for n, _ in enumerate(page.iter("li"))]


def test_each_essay_has_its_page_and_the_index_ranks_the_kinds(command, project):
    write(project, {"a #1?<b>.txt": ESSAY, "二班/index.txt": "我们因该早点回家。", "index.txt": "今天天气很好。"})
    kinds = Counter(f["kind"] for f in json.loads(command("check", "--profile", "learner", "--format", "json", ".")[1]))
    assert command(*PAGES, ".")[1].endswith("Index: out/index.html\n")
    index = parsed((project / "out/index.html").read_text("utf-8"))
    links = [link.get("href") for link in index.iter("a")]
    assert links == ["a%20%231%3F%3Cb%3E.html", "index-marked.html", "%E4%BA%8C%E7%8F%AD/index.html"]
    rows = [list(map(text_of, row)) for row in index.findall(".//table[@class='kinds']/tbody/tr")]
    assert [int(row[1]) for row in rows] == sorted(kinds.values(), reverse=True)[:10]
    assert [row[2] for row in rows if "因该 → 应该 ×2" in row[0]] == ["2"]
    own = (project / "out/二班/index.html").read_text("utf-8")
    assert "<del>因</del>" in own and "href" not in own
    assert "Nothing was found." in (project / "out/index-marked.html").read_text("utf-8")


@pytest.mark.slow
def test_the_pages_fit_a_phone_and_print(command, project):
    from playwright.sync_api import sync_playwright

    write(project, {"a.txt": ESSAY + "https://example.com/" + "a" * 200, f"{'很长的名字' * 8}.txt": ESSAY})
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 390, "height": 800})
        for language in ("en", "zh"):
            command(*PAGES, "--message-language", language, "a.txt", *project.glob("很*"))
            for name in ("index.html", "a.html"):
                page.goto((project / "out" / name).as_uri())
                assert page.evaluate("document.documentElement.scrollWidth") == 390
                assert set(
                    page.locator("thead span").evaluate_all("all => all.map(e => e.getClientRects().length)")
                ) <= {1}
        assert set(page.locator("del").evaluate_all("all => all.map(e => getComputedStyle(e).textDecorationLine)")) == {
            "none"
        }
        assert page.evaluate("document.body.appendChild(document.createElement('u')).offsetWidth") > 0
        assert page.pdf().count(b"/Type /Page\n") in (1, 2, 3)
