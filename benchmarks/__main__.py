"""One command for each table in docs/."""

import argparse
from pathlib import Path

from cgec_ls.user.settings import Settings

from . import texts


def _speed(data: Path, prose: list[Path]) -> None:
    from . import latency, throughput
    from .baseline import Baseline

    edited = [sentence for path in prose for sentence in texts.sentences(path)]
    pairs = texts.rows(data / "test/sighan15.tsv")
    mistyped = [wrong for wrong, right in pairs if sum(map(str.__ne__, wrong, right)) == 1]
    baseline = Baseline(threads := Settings().workers)
    print(f"{threads} threads")
    latency.report(baseline, edited, mistyped)
    throughput.report(baseline, edited, texts.lines(data / "test/nlpcc2018/source.txt"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    tables = "quality", "recycle", "diagnosis", "calibration", "rules", "speed", "scaling", "soak"
    parser.add_argument("table", choices=tables)
    parser.add_argument("--data", type=Path, default=Path("data"), help="the folder that docs/training.md describes")
    parser.add_argument("--prose", type=Path, nargs="+", default=[], help="edited documents that no model has seen")
    parser.add_argument("--models", default="", help="another model folder, for the tables of quality")
    parser.add_argument("--picture", type=Path, default=Path("docs/calibration.png"))
    parser.add_argument("--kinds", nargs="+", default=[], help="the rules to measure; by default, all")
    parser.add_argument("--samples", type=int, default=0, help="of each rule's hits in clean text, to print")
    a = parser.parse_args()
    match a.table:  # imports are late, since some tables need PyTorch
        case "quality":
            from . import quality

            quality.report(a.data, a.prose, a.models)
        case "recycle":
            from . import recycle

            recycle.report(a.data, a.models)
        case "diagnosis":
            from . import diagnosis

            diagnosis.report(a.data, a.models)
        case "calibration":
            from . import calibration

            calibration.report(a.data, a.models, a.picture)
        case "rules":
            from . import rules

            rules.report(a.data, a.kinds, a.samples)
        case "speed":
            _speed(a.data, a.prose or parser.error("speed needs --prose"))
        case "scaling":
            from . import scaling

            scaling.report()
        case "soak":
            from . import soak

            soak.report(10_000)


if __name__ == "__main__":
    main()
