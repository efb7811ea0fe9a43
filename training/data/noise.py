"""Errors written into clean sentences: learners' kinds, and native writers' slips."""

import random
from dataclasses import dataclass

import rjieba

from cgec_ls.text.characters import is_han
from cgec_ls.text.edits import extract_edits
from cgec_ls.text.words import words_by_position

from .noise_tables import LONGEST_PATTERN, Choices, NoiseTables, Table

# Either member is right in edited text, so swapping them would teach a false alarm.
_FREE = {frozenset(pair) for pair in ("他她", "他它", "她它", "你您", "你妳", "帐账")}
_OPTIONAL = frozenset("了们就都也还呢吧啊")  # a right sentence mostly stays right with or without one
_MOVABLE = {"d": 6, "p": 5, "c": 2, "t": 2}  # adverbs, prepositions, conjunctions, times


@dataclass(frozen=True)
class Noise:
    tables: NoiseTables

    def learner(self, text: str) -> str:
        kinds = (self.pattern, self.word, self.move, self.typo, self.de)
        errors = 1 + sum(random.random() < 0.028 for _ in text)
        for spoil in random.choices(kinds, (64, 12, 12, 9, 3), k=errors):
            text = _unless_taste(text, spoil(text))
        return text

    def native(self, text: str, rate: float = 0.006) -> str:
        """One slip, and one more for each character with probability `rate`."""
        kinds = (self.typo, self.dropped, self.stray, self.de, self.real_slip, self.swapped, self.word)
        errors = 1 + sum(random.random() < rate for _ in text)
        for spoil in random.choices(kinds, (52, 13, 14, 8, 8, 3, 2), k=errors):
            text = _unless_taste(text, spoil(text))
        return text

    def pattern(self, text: str) -> str:
        return _by_pattern(text, self.tables.patterns)

    def real_slip(self, text: str) -> str:
        return _by_pattern(text, self.tables.slips)

    def de(self, text: str) -> str:
        """Mostly 的 for 地 or 得. A sentence with neither more often gets another typo."""
        ends = [(word.end - 1, word.tag) for word in dict.fromkeys(words_by_position(text))]
        marked = [at for at, tag in ends if text[at] == "得" or (text[at] == "地" and tag[0] not in "ns")]
        plain = [at for at, _ in ends if text[at] == "的"]
        if not marked and not (plain and random.random() < 0.25):
            return self.typo(text)
        at = random.choice(marked or plain)
        new = "的" if marked and random.random() < 0.9 else random.choice("地得".replace(text[at], ""))
        return text[:at] + new + text[at + 1 :]

    def typo(self, text: str) -> str:
        for _ in range(6):
            parts, options, weights = self._typo_places(text)
            if not any(weights):
                continue
            at = random.choices(range(len(parts)), weights)[0]
            for _ in range(12):
                new = choices.draw() if (choices := options[at]) else parts[at]
                if new != parts[at] and frozenset((new, parts[at])) not in _FREE:
                    return "".join([*parts[:at], new, *parts[at + 1 :]])
        return text

    def _typo_places(self, text: str) -> tuple[list[str], list[Choices | None], list[float]]:
        t, how = self.tables, random.random()
        if how < 0.3:
            options = [t.typed.get(c) for c in text]
            return list(text), options, [o.weight if o else 0 for o in options]
        if how < 0.37:
            options = [t.shape.get(c) for c in text]
            return list(text), options, [bool(o) for o in options]
        # An input method's commonest slip is another word with the same sound.
        parts = rjieba.cut(text, False) if how < 0.72 else _twos(text) if how < 0.8 else list(text)
        table = t.near_sound if random.random() < 0.15 else t.same_sound
        options = [table.get(t.sound.get(part) or " ".join(t.sound.get(c, "?") for c in part)) for part in parts]
        weights = [len(p) ** 2 if o and o.options != [p] else 0.0 for p, o in zip(parts, options, strict=True)]
        return parts, options, weights

    def dropped(self, text: str) -> str:
        """A character of a word, most often its last; or a word of one character."""
        before, word, after = _random_word(text)
        if len(word) == 1:  # such words are the commonest, and many can go unmissed
            before, word, after = _random_word(text)
        at = len(word) - 1 if random.random() < 0.4 else random.randrange(len(word))
        return before + word[:at] + word[at + 1 :] + after if is_han(word) else text

    def stray(self, text: str) -> str:
        """What is left over from typing twice, or from rewording."""
        before, word, after = _random_word(text)
        at, how = random.randrange(len(word)), random.random()
        if not is_han(word):
            extra = random.choice("，。、" + word) if word in "，。、；：" else ""
        elif how < 0.16:
            extra = "" if len(word) <= 2 and rjieba.tag(word, False)[0][1] in ("v", "vn", "a", "q") else word
        elif how < 0.28:
            return before + word[: at + 1] + word[at:] + after
        elif how < 0.4:
            extra = random.choice([c for c in before[-4:] + word + after[:4] if is_han(c)])
        elif how < 0.5 and (synonym := self.tables.synonym.get(word)):
            extra = synonym.draw()
        else:
            drawn = (self.tables.common.draw() for _ in range(2))
            extra = min(drawn, key=len)
        return before + word + extra + after

    def swapped(self, text: str) -> str:
        at = random.randrange(len(text))
        return text[:at] + text[at : at + 2][::-1] + text[at + 2 :] if is_han(text[at : at + 2]) else text

    def word(self, text: str) -> str:
        """A missing, redundant or ill-chosen word."""
        before, word, after = _random_word(text)
        if not is_han(word):
            return text
        t, how = self.tables, random.random()
        kin = t.kin.get(random.choice((f"{word[0]}_", f"_{word[-1]}"))) if len(word) == 2 else None
        synonym = t.synonym.get(word)
        if how < 0.3 and kin:
            word = kin.draw()
        elif how < 0.42 and synonym:
            word = synonym.draw()
        elif how < 0.58 and synonym:
            word = "".join(random.sample((word, synonym.draw()), 2))
        elif how < 0.75:
            word = t.common.draw() + word
        elif len(word) <= 2:
            word = random.choice(word) if len(word) == 2 and random.random() < 0.7 else ""
        return before + word + after

    def move(self, text: str) -> str:
        """Swap two neighbouring runs of words in a clause, most often around an adverbial."""
        tagged = rjieba.tag(text, False)
        words, weights = [w for w, _ in tagged], [_MOVABLE.get(tag[0], 1) for _, tag in tagged]
        for i in random.choices(range(len(words)), weights, k=4):
            own = random.choice((2, 2, 3) if tagged[i][1] == "p" else (1, 1, 1, 2))
            other = random.choice((1, 1, 1, 2, 2, 3))
            a, b, c = (i, i + own, i + own + other) if random.random() < 0.6 else (i - other, i, i + own)
            if a >= 0 and c <= len(words) and is_han("".join(words[a:c])) and "的" not in (words[a], words[b]):
                return "".join(words[:a] + words[b:c] + words[a:b] + words[c:])
        return text


def _unless_taste(text: str, spoilt: str) -> str:
    """The real pairs teach where such a word is needed; made-up ones would teach false alarms."""
    changed = "".join(text[start:end] + new for start, end, new in extract_edits(text, spoilt))
    return text if not spoilt or (changed in _OPTIONAL and random.random() < 0.75) else spoilt


def _by_pattern(text: str, patterns: Table) -> str:
    marked = f"^{text}$"
    found = [
        (i, i + n, choices)
        for n in range(1, LONGEST_PATTERN + 1)
        for i in range(len(marked) - n + 1)
        if (choices := patterns.get(marked[i : i + n]))
    ]
    if not found:
        return text
    start, end, choices = random.choices(found, [f[2].weight for f in found])[0]
    return (marked[:start] + choices.draw() + marked[end:]).removeprefix("^").removesuffix("$")


def _twos(text: str) -> list[str]:
    """Cut with no regard for words, as an input method that takes 这是 for 这时."""
    first = random.randrange(1, 3)
    return [text[:first], *(text[at : at + 2] for at in range(first, len(text), 2))]


def _random_word(text: str) -> tuple[str, str, str]:
    words = rjieba.cut(text, False)
    at = random.randrange(len(words))
    return "".join(words[:at]), words[at], "".join(words[at + 1 :])
