"""How good a network is, as the product would run it: raw `se` and `nmt` on the dev sets."""

import shutil
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from cgec_ls.model.proposal import Proposal, best_apart
from cgec_ls.model.store import Models
from cgec_ls.model.windows import LONGEST
from cgec_ls.score import errant
from cgec_ls.text.edits import apply_edits

from ..data.files import PAIR_SETS, read_dev
from ..manifest import write_manifest
from ..reading import THREADS, read_each
from ..workshop import Workshop
from .export import export
from .network import Network
from .vocabulary import Vocabulary

SENTENCES = 800  # of each set
THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


def _best_f(rows: list[tuple[str, ...]], proposals: list[list[Proposal]]) -> float:
    """At the best threshold, since the judge makes up for a corrector that is only too bold or too shy."""
    gold = [errant.annotate(row[0], row[1:]) for row in rows]

    def f(threshold: float) -> float:
        chosen = ((edit for edit, _ in best_apart(made, threshold)) for made in proposals)
        return errant.score([apply_edits(row[0], e) for row, e in zip(rows, chosen, strict=True)], gold)[errant.ALL].f()

    return 100 * max(map(f, THRESHOLDS))


def dev_score(shop: Workshop, network: Network, vocabulary: Vocabulary, label: str) -> float:
    """Prints F0.5 for each set and corrector, and returns their mean."""
    with TemporaryDirectory(dir=shop.work) as name:
        shutil.copytree(shop.models / "speller", Path(name) / "speller")
        export(network, vocabulary, Path(name))
        write_manifest(Path(name))
        models, dev, scores = Models(Path(name), THREADS), read_dev(shop.data), {}
        for part in PAIR_SETS:
            rows = [row for row in dev[part] if len(row[0]) <= LONGEST][: shop.scaled(SENTENCES)]
            made = read_each(models, [row[0] for row in rows], lambda reading: (reading.se, reading.nmt))
            scores[part] = [_best_f(rows, list(column)) for column in zip(*made, strict=True)]
    score = mean(f for pair in scores.values() for f in pair)
    figures = ", ".join(f"{part} {se:.1f} / {nmt:.1f}" for part, (se, nmt) in scores.items())
    print(f"Dev F0.5 at {label}, se / nmt: {figures}; mean {score:.2f}", flush=True)
    return score
