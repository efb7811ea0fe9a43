import re

from conftest import ROOT


def importers(libraries):
    statement = re.compile(rf"^\s*(from|import) ({libraries})\b", re.MULTILINE)
    return {path.parent.name for path in ROOT.glob("cgec_ls/**/*.py") if statement.search(path.read_text("utf-8"))}


def test_only_the_server_knows_the_protocol():
    assert importers("pygls|lsprotocol") == {"server"}


def test_only_the_diagnoser_needs_pytorch_and_nothing_needs_the_training_code():
    assert importers("torch|spacy|transformers") == {"diagnose"}
    assert importers("training|benchmarks") == set()
