"""Character alignment: a match costs 0, an insertion or deletion 1, a substitution under 2."""

from collections.abc import Callable, Iterator

from rapidfuzz.distance import Indel

from .edit import Edit

SubstitutionCost = Callable[[str, str], float]
ANCHOR = 4  # a run of this many matches is taken as aligned, which keeps the tables small


def flat_cost(_old: str, _new: str) -> float:
    return 1.5


def align(source: str, target: str, cost: SubstitutionCost = flat_cost) -> list[Edit]:
    """The cheapest one-character edits from `source` to `target`, in order."""
    return [
        Edit(step.start + start, step.end + start, step.replacement)
        for start, old, new in _unanchored(source, target)
        for step in _cheapest(old, new, cost)
    ]


def _unanchored(source: str, target: str) -> Iterator[tuple[int, str, str]]:
    i = k = 0
    for block in Indel.opcodes(source, target).as_matching_blocks():
        at_edge = block.a == block.b == 0 or (
            block.a + block.size == len(source) and block.b + block.size == len(target)
        )
        if block.size >= ANCHOR or at_edge:
            if (i, k) != (block.a, block.b):
                yield i, source[i : block.a], target[k : block.b]
            i, k = block.a + block.size, block.b + block.size


def _cheapest(old: str, new: str, cost: SubstitutionCost) -> list[Edit]:
    table = [[float(k) for k in range(len(new) + 1)]]
    for i, a in enumerate(old, 1):
        above, row = table[-1], [float(i)]
        for k, b in enumerate(new):
            diagonal = above[k] + (0 if a == b else cost(a, b))
            row.append(min(diagonal, above[k + 1] + 1, row[k] + 1))
        table.append(row)
    steps, i, k = [], len(old), len(new)
    while i or k:
        if i and k and old[i - 1] == new[k - 1]:
            i, k = i - 1, k - 1
        elif i and k and table[i][k] == table[i - 1][k - 1] + cost(old[i - 1], new[k - 1]):
            i, k = i - 1, k - 1
            steps.append(Edit(i, i + 1, new[k]))
        elif k and (not i or table[i][k] == table[i][k - 1] + 1):
            k -= 1
            steps.append(Edit(i, i, new[k]))
        else:
            i -= 1
            steps.append(Edit(i, i + 1, ""))
    return steps[::-1]
