import ast
import re
from importlib.util import resolve_name

from conftest import ROOT

LAYERS = (
    "printable errors parallel text prose files model lint user finding analysis checker diagnose score report server cli"
).split()


def test_a_layer_imports_only_those_before_it():
    for path in ROOT.glob("cgec_ls/**/*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        if parts[1] in ("__init__", "__main__"):
            continue
        statements = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom))
        names = (resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1])) for node in statements)
        imported = {name.split(".")[1] for name in names if name.startswith("cgec_ls.")}
        assert imported <= set(LAYERS[: LAYERS.index(parts[1]) + 1]), path


def importers(libraries):
    statement = re.compile(rf"^\s*(from|import) ({libraries})\b", re.MULTILINE)
    return {path.parent.name for path in ROOT.glob("cgec_ls/**/*.py") if statement.search(path.read_text("utf-8"))}


def test_only_the_server_knows_the_protocol():
    assert importers("pygls|lsprotocol") == {"server"}


def test_only_the_diagnoser_needs_pytorch_and_nothing_needs_the_training_code():
    assert importers("torch|spacy|transformers") == {"diagnose"}
    assert importers("training|benchmarks") == set()
