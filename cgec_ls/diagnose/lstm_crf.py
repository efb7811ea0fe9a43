"""Runs the shipped BiLSTM-CRF models. It needs the `diagnose` extra."""

from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor

from ..model.manifest import verified
from .ensembles import Scored
from .features import Tables, parsed
from .network import Diagnoser

FOLDER, TABLES, BIGRAMS = "diagnoser", "tables.json.xz", "bigrams.safetensors"
BIGRAM_SCALE = 32  # the embeddings are stored as int8


def _load(path: Path, tables: Tables, bigrams: Tensor) -> Diagnoser:
    with safe_open(path, "pt") as file:
        model = Diagnoser(tables, bigrams, file.metadata()["features"].split())
    model.load_state_dict(load_file(path))
    return model


def each_model(models: Path, texts: list[str]) -> list[Scored]:
    folder = verified(models, FOLDER)
    tables, bigrams = Tables.read(folder / TABLES), load_file(folder / BIGRAMS)["bigrams"] / BIGRAM_SCALE
    units = [tables.encode(document) for document in parsed(texts)]
    return [_load(path, tables, bigrams).diagnose(units) for path in sorted(folder.glob("model-*"))]
