"""Errors written into clean sentences: learners' kinds, and native writers' slips."""

import random
from dataclasses import dataclass

import rjieba

from cgec_ls.correct.tokens import is_han

from .noise_tables import LONGEST_PATTERN, Choices, NoiseTables

# Either member is right in edited text, so swapping them would teach a false alarm.
_FREE = {frozenset(pair) for pair in ("他她", "他它", "她它", "你您", "你妳", "帐账")}
_MOVABLE = {"d": 6, "p": 5, "c": 2, "t": 2}  # adverbs, prepositions, conjunctions, times


@dataclass(frozen=True)
class Noise:
    tables: NoiseTables

    def learner(self, text: str) -> str:
        kinds = (self.pattern, self.word, self.move, self.typo)
        errors = 1 + sum(random.random() < 0.028 for _ in text)
        for spoil in random.choices(kinds, (70, 12, 8, 10), k=errors):
            text = spoil(text) or text
        return text

    def native(self, text: str, rate: float = 0.006) -> str:
        """One slip, and one more for each character with probability `rate`."""
        errors = 1 + sum(random.random() < rate for _ in text)
        for spoil in random.choices((self.typo, self.slip, self.word), (76, 18, 6), k=errors):
            text = spoil(text) or text
        return text

    def pattern(self, text: str) -> str:
        marked = f"^{text}$"
        found = [
            (i, i + n, choices)
            for n in range(1, LONGEST_PATTERN + 1)
            for i in range(len(marked) - n + 1)
            if (choices := self.tables.patterns.get(marked[i : i + n]))
        ]
        if not found:
            return text
        start, end, choices = random.choices(found, [f[2].weight for f in found])[0]
        return (marked[:start] + choices.draw() + marked[end:]).removeprefix("^").removesuffix("$")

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
        parts = rjieba.cut(text, False) if how < 0.75 else list(text)
        table = t.near_sound if random.random() < 0.15 else t.same_sound
        options = [table.get(t.sound.get(part, "")) for part in parts]
        weights = [len(p) ** 2 if o and o.options != [p] else 0.0 for p, o in zip(parts, options, strict=True)]
        return parts, options, weights

    def slip(self, text: str) -> str:
        """A dropped, doubled, stray or transposed character or word."""
        before, word, after = _random_word(text)
        k, how = random.randrange(len(word)), random.random()
        if not is_han(word):
            word += random.choice("，。、" + word) if word in "，。、；：" else ""
        elif how < 0.35 and len(word) > 1:
            word = word[:k] + word[k + 1 :]
        elif how < 0.55:
            word += word
        elif how < 0.68:
            word = word[: k + 1] + word[k:]
        elif how < 0.85 or len(word) == 1:
            word += self.tables.common.draw()[0]
        else:
            k = min(k, len(word) - 2)
            word = word[:k] + word[k + 1] + word[k] + word[k + 2 :]
        return before + word + after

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


def _random_word(text: str) -> tuple[str, str, str]:
    words = rjieba.cut(text, False)
    at = random.randrange(len(words))
    return "".join(words[:at]), words[at], "".join(words[at + 1 :])
