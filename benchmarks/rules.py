"""Every rule's hits in edited text that its tables were not counted in, and in the training pairs."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from cgec_ls.lint.lint import Located
from cgec_ls.lint.rule import Context, DocumentRule, DocumentRules, SentenceRules
from cgec_ls.lint.rules import RULES
from cgec_ls.lint.usage import Usages
from cgec_ls.model.manifest import SHIPPED
from cgec_ls.model.speller.lexicon import Lexicon
from cgec_ls.model.speller.ngrams import Ngrams
from cgec_ls.prose import extract
from cgec_ls.prose.quotes import is_mentioned
from training.data.files import PAIR_SETS, read_lines
from training.rule_tables import is_counted

PAGE = 100  # sentences that are read as one document
SHOWN = 14  # characters on each side of a sample


def _hits(lines: list[str], context: Context, kinds: list[str], seconds: dict[str, float]) -> Iterator[Located]:
    rules = [rule for rule in RULES if rule.kind.code in kinds]
    for first in range(0, len(lines), PAGE):
        page = extract("\n\n".join(lines[first : first + PAGE]), "plaintext")
        for rule in rules:
            linter = (
                DocumentRules([rule], context) if isinstance(rule, DocumentRule) else SentenceRules([rule], context)
            )
            started, found = time.process_time(), list(linter.lints(page))
            seconds[rule.kind.code] += time.process_time() - started
            yield from ((s, t) for s, t in found if not is_mentioned(s.text, t.start, t.end, t.replacement or ""))


def _sample(hit: Located) -> str:
    text, (start, end, new, *_) = hit[0].text, hit[1]
    fix = "" if new is None else f"→{new}"
    return f"{text[max(start - SHOWN, 0) : start]}【{text[start:end]}{fix}】{text[end : end + SHOWN]}"


def report(data: Path, kinds: list[str], samples: int) -> None:
    kinds = kinds or sorted(rule.kind.code for rule in RULES)
    speller = SHIPPED / "speller"
    context = Context({}, "off", Usages(None), Lexicon(speller / "lexicon.json.xz"), Ngrams(speller / "ngrams.klm"))
    edited = sorted((*data.glob("clean/*.xz"), *data.glob("traditional/*.xz")))
    pairs = [line.split("\t") for name in PAIR_SETS for line in read_lines(data / f"train/{name}.tsv.xz")]
    texts = {
        "clean": [line for path in edited for line in read_lines(path) if not is_counted(line)],
        "sources": [pair[0] for pair in pairs],
        "corrections": [pair[1] for pair in pairs],
    }
    hits, seconds = defaultdict[tuple[str, str], list[Located]](list), defaultdict[str, float](float)
    for name, lines in texts.items():
        for hit in _hits(lines, context, kinds, seconds):
            hits[hit[1].kind, name].append(hit)
    size = sum(len(line) for lines in texts.values() for line in lines)
    print(f"| Kind | {len(texts['clean']):,} clean | {len(pairs):,} sources | Their corrections | µs a character |")
    for kind in kinds:
        print(
            f"| `{kind}` |", *(f"{len(hits[kind, name]):,} |" for name in texts), f"{1e6 * seconds[kind] / size:.2f} |"
        )
    for kind in kinds if samples else ():
        found = hits[kind, "clean"]
        print(f"\n{kind}", *map(_sample, random.Random(0).sample(found, min(samples, len(found)))), sep="\n")
