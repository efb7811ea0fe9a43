"""MaxMatch (Dahlmeier and Ng, 2012): of all ways to read the output as edits, the nearest to the reference."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

import rjieba
from rapidfuzz.distance import Levenshtein

from ..errors import CheckError
from ..text.edits import Edit, apply_edits, extract_edits
from .counts import Counts, best_reference, require_same_length
from .errant import LONGEST_SENTENCE
from .m2 import Annotated, GoldEdit

UNCHANGED = 2  # words that an edit may hold unchanged
LONGEST_MEAN_WORD = 4  # characters; output with longer "words" is not segmented
Vertex = tuple[int, int]  # words taken from the source, and from the output
Lattice = dict[Vertex, dict[Vertex, bool]]  # each step, and whether it keeps a word


def _add_alignments(lattice: Lattice, source: list[str], output: list[str], substitution: int) -> None:
    """Every step of every cheapest alignment. None strays further from the diagonal than the distance."""
    band = Levenshtein.distance(source, output, weights=(1, 1, substitution))
    far = len(source) + len(output) + 1
    table = [list(range(len(output) + 1))]
    for i, word in enumerate(source, 1):
        above, row = table[-1], [i] + [far] * len(output)
        for k in range(max(i - band, 1), min(i + band, len(output)) + 1):
            row[k] = min(above[k - 1] + substitution * (word != output[k - 1]), above[k] + 1, row[k - 1] + 1)
        table.append(row)
    stack = [(len(source), len(output))]
    seen = set(stack)
    while stack:
        i, k = vertex = stack.pop()
        same = bool(i and k) and source[i - 1] == output[k - 1]
        for a, b, cost in ((i - 1, k - 1, 0 if same else substitution), (i - 1, k, 1), (i, k - 1, 1)):
            if a >= 0 and b >= 0 and table[a][b] + cost == table[i][k]:
                lattice[a, b][vertex] = not cost
                if (a, b) not in seen:
                    seen.add((a, b))
                    stack.append((a, b))


def _is_one_edit(lattice: Lattice, start: Vertex, end: Vertex) -> bool:
    stack, seen = [(start, 0)], set()
    while stack:
        vertex, kept = state = stack.pop()
        if kept <= UNCHANGED and state not in seen and vertex[0] <= end[0] and vertex[1] <= end[1]:
            if vertex == end:
                return True
            seen.add(state)
            stack += [(following, kept + keeps) for following, keeps in lattice[vertex].items()]
    return False


def _gold_jumps(
    lattice: Lattice, source: list[str], output: list[str], gold: list[GoldEdit]
) -> dict[Vertex, list[Vertex]]:
    jumps = defaultdict(list)
    for start, end, corrections, _ in gold:
        for words in (correction.split() for correction in corrections):
            places = [
                k
                for k in range(len(output) + 1)
                if (start, k) in lattice
                and output[k : k + len(words)] == words != source[start:end]
                and _is_one_edit(lattice, (start, k), (end, k + len(words)))
            ]
            for k in places[:1] if start == end else places:  # an insertion is matched only once
                jumps[start, k].append((end, k + len(words)))
    return jumps


def _match(lattice: Lattice, jumps: dict[Vertex, list[Vertex]]) -> tuple[int, int]:
    """Right and proposed edits on the path with the most matches, then fewest steps, then fewest edits."""
    # A state is the count of unchanged words in the open edit, or -1 between edits.
    best: defaultdict[Vertex, dict[int, tuple[int, int, int]]] = defaultdict(dict)
    best[0, 0][-1] = 0, 0, 0

    def reach(vertex: Vertex, state: int, cost: tuple[int, int, int]) -> None:
        best[vertex][state] = min(best[vertex].get(state, cost), cost)

    for vertex in sorted(lattice):
        for state, (misses, steps, edits) in best[vertex].items():
            for end in jumps.get(vertex, ()):
                reach(end, -1, (misses - 1, steps, edits + 1))
            for following, keeps in lattice[vertex].items():
                reach(following, -1 if keeps else 0, (misses, steps + 1, edits + (not keeps)))
                if 0 <= state <= UNCHANGED - keeps:
                    reach(following, state + keeps, (misses, steps + 1, edits))
    misses, _, edits = min(best[max(lattice)].values())
    return -misses, edits


def segment_like(source: list[str], output: str) -> list[str]:
    """Keeps the source's word boundaries outside the edits, and cuts what changed with jieba."""
    text, cuts = "".join(source), [0, *accumulate(map(len, source))]
    stretches: list[tuple[int, int, list[Edit]]] = []
    for edit in extract_edits(text, "".join(output.split())):
        first, last, edits = bisect_right(cuts, edit.start) - 1, bisect_left(cuts, edit.end), [edit]
        if stretches and stretches[-1][1] > first:
            first, _, earlier = stretches.pop()
            edits = earlier + edits
        stretches.append((first, last, edits))
    words, done = [], 0
    for first, last, edits in stretches:
        changed = apply_edits(text[: cuts[last]], edits)[cuts[first] :]
        words += source[done:first] + rjieba.cut(changed)
        done = last
    return words + source[done:]


def is_segmented(output: Sequence[str]) -> bool:
    words = [word for line in output for word in line.split()]
    return sum(map(len, words)) <= LONGEST_MEAN_WORD * len(words)


def score(output: Sequence[str], gold: Sequence[Annotated]) -> Counts:
    require_same_length(output, gold)
    total, segmented = Counts(), is_segmented(output)
    for line, (source, references) in zip(output, gold, strict=True):
        if max(len(line), len(source)) > 2 * LONGEST_SENTENCE:
            raise CheckError(f"a sentence has more than {2 * LONGEST_SENTENCE} characters")
        words = line.split() if segmented else segment_like(source, line)
        if words == source:
            options = [Counts(0, 0, len(edits)) for edits in references]
        else:
            lattice: Lattice = defaultdict(dict, {(len(source), len(words)): {}})
            for substitution in (1, 2):
                _add_alignments(lattice, source, words, substitution)
            options = [Counts(*_match(lattice, _gold_jumps(lattice, source, words, e)), len(e)) for e in references]
        total = total.plus(options[best_reference(total, options)])
    return total
