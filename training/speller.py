"""The spell checker's n-gram model and lexicon, and the statistics of real edits."""

import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import rjieba
from pypinyin import Style, lazy_pinyin, pinyin
from pypinyin.contrib.tone_convert import to_normal

from cgec_ls.model.speller.habits import LONGEST_HABIT, contexts
from cgec_ls.model.symbols import symbols
from cgec_ls.text.characters import is_han
from cgec_ls.text.edits import extract_edits

from .data.files import PAIR_SETS, Pair, read_clean, read_pairs, write_table
from .data.noise_tables import misspellings, near_syllables, read_shapes
from .workshop import Workshop

ORDER, PRUNING = "4", ("0", "1", "2", "3")
RAREST_WORD, RAREST_CHARACTER, CONFUSIONS = 6, 30, 60


def make(shop: Workshop) -> None:
    """Needs KenLM's `lmplz` and `build_binary` on the PATH."""
    data, folder = shop.data, shop.models / "speller"
    folder.mkdir(parents=True, exist_ok=True)
    pairs = {name: read_pairs(data, name) for name in PAIR_SETS}
    sentences = [symbols(line) for lines in read_clean(data).values() for line in lines]
    sentences += dict.fromkeys(target for rows in pairs.values() for _, target in rows)
    _build_ngrams(sentences, folder / "ngrams.klm")
    write_table(_lexicon(sentences, pairs["typos"] + pairs["commits"], read_shapes(data)), folder / "lexicon.json.xz")
    write_table(_habits([pair for rows in pairs.values() for pair in rows]), folder / "habits.json.xz")


def _build_ngrams(sentences: list[str], path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        text, arpa = Path(scratch, "text"), Path(scratch, "arpa")
        with text.open("w", encoding="utf-8") as file:
            file.writelines(" ".join(sentence) + "\n" for sentence in sentences)
        counting = ["-o", ORDER, "--prune", *PRUNING, "--discount_fallback", "-S", "20%", "-T", scratch]
        subprocess.run(["lmplz", *counting, "--text", text, "--arpa", arpa], check=True)
        subprocess.run(["build_binary", "-q", "8", "-b", "8", "-a", "22", "trie", arpa, path], check=True)


def _lexicon(sentences: list[str], typos: list[Pair], shapes: dict[str, str]) -> dict[str, object]:
    words = Counter(word for sentence in sentences for word in rjieba.cut(sentence, False))
    characters: Counter[str] = Counter()
    for word, count in words.items():
        for character in filter(is_han, word):
            characters[character] += count
    dictionary = {w: n for w, n in words.most_common() if n >= RAREST_WORD and len(w) <= 4 and is_han(w)}
    readings = {c: pinyin(c, heteronym=True)[0][:2] for c in characters}
    sounds = {c: list(dict.fromkeys(map(to_normal, toned))) for c, toned in readings.items()}
    speakers, homophones, meant = defaultdict(list), defaultdict(list), defaultdict(list)
    for character, count in characters.items():
        for rank, sound in enumerate(sounds[character] if count >= RAREST_CHARACTER else ()):
            speakers[sound].append((count / 20**rank, character))
    for word in dictionary:
        if len(word) == 2:
            homophones[tuple(lazy_pinyin(word))].append(word)
    for (wrong, right), _ in misspellings(typos).most_common():
        meant[wrong].append(right)
    same_sound = {}
    for character, own in sounds.items():
        alike = [entry for sound in own for entry in speakers[sound]]
        alike += [(n / 15, c) for near in sorted(near_syllables(own[0])) for n, c in speakers[near]]
        ranked = dict.fromkeys(c for _, c in sorted(alike, reverse=True) if c != character)
        same_sound[character] = "".join(ranked)[:CONFUSIONS]
    return {
        "words": dictionary,
        "pinyin": {c: " ".join(toned) for c, toned in readings.items()},
        "word_pinyin": {
            word: " ".join(toned)
            for word in dictionary
            if (toned := lazy_pinyin(word, Style.TONE)) != [readings[c][0] for c in word]
        },
        "sounds": {c: " ".join(own) for c, own in sounds.items()},
        "same_sound": same_sound,
        "same_shape": {
            c: "".join(s for s in alike if characters[s] >= RAREST_CHARACTER) for c, alike in shapes.items()
        },
        "mistyped": {wrong: "".join(filter(is_han, right)) for wrong, right in meant.items()},
        "homophones": [" ".join(group) for group in homophones.values() if len(group) > 1],
    }


def _habits(pairs: list[Pair]) -> dict[str, object]:
    """For a stretch of text, alone or with a neighbour: how often it occurs, and what it became."""
    became: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, target in pairs:
        for edit in extract_edits(source, target):
            if max(edit.end - edit.start, len(edit.replacement)) <= LONGEST_HABIT:
                for key in contexts(source, edit.start, edit.end):
                    became[key][edit.replacement] += 1
    kept = {key: c for key, counts in became.items() if (c := {t: n for t, n in counts.most_common() if n >= 2})}
    grams = {key.replace("\t", "") for key in kept}
    seen = Counter(
        gram
        for marked in (f"^{source}$" for source, _ in pairs)
        for n in range(LONGEST_HABIT + 2)
        for i in range(len(marked) - n + 1)
        if (gram := marked[i : i + n]) in grams
    )
    return {key: [seen[key.replace("\t", "")], counts] for key, counts in kept.items()}
