"""Tiny models are trained from a sample of the data, and shown to learn."""

import json
import lzma
import os
import random
import shutil
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from conftest import ROOT

from cgec_ls import Checker
from cgec_ls.model.manifest import read_manifest
from cgec_ls.model.proposal import best_apart
from cgec_ls.model.reading import Reading
from cgec_ls.model.store import Models
from cgec_ls.text.edits import Edit, extract_edits

pytestmark = pytest.mark.slow
WORDS = ("我们", "老师", "今天", "学校", "朋友", "可以", "喜欢", "学习")
SENTENCES = ("朋友甲今天学习。", "我们因该出发了。", "他对中国的历史很有兴趣了，所以想去在北京学习。")
TINY = ["--rows", 3, "--rate", 3e-3, "--head-rate", 2e-3]


def toy_pair(chance):
    """A made-up house style, which no shipped model knows: 甲 is always written 乙."""
    words = chance.choices(WORDS, k=3)
    words.insert(chance.randrange(4), "甲")
    return "".join(words) + "。", "".join(words).replace("甲", "乙") + "。"


@pytest.fixture(scope="module")
def shop(tmp_path_factory, data):
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    folder, chance = tmp_path_factory.mktemp("training"), random.Random(0)
    sampled = [
        *data.glob("train/*.xz"),
        *data.glob("traditional/*.xz"),
        min(data.glob("clean/*.xz")),
        max(data.glob("train/cged/*")),
    ]
    for path in sampled:
        (copy := folder / "data" / path.relative_to(data)).parent.mkdir(parents=True, exist_ok=True)
        with lzma.open(path) as file:
            copy.write_bytes(
                lzma.compress(b"".join(file.readlines(300_000 if "clean" in path.parts else 120_000)), preset=0)
            )
    for name in ("dev", "variants.tsv"):
        (folder / "data" / name).symlink_to(data / name)
    (folder / "pairs.tsv").write_text("".join("\t".join(toy_pair(chance)) + "\n" for _ in range(500)), "utf-8")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(WORDS) + "甲乙。"))]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    sizes = dict(hidden_size=128, num_hidden_layers=2, num_attention_heads=2, intermediate_size=128)
    BertForMaskedLM(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder / "bert")
    return folder


def train(shop, *arguments, models, processes=1):
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node", processes, "--master-addr", "127.0.0.1"] * (
        processes > 1
    )
    folders = ["--data", shop / "data", "--work", shop / "work", "--models", models]
    command = map(str, [sys.executable, *torchrun, "-m", "training", *arguments, *folders])
    done = subprocess.run(
        [*command],
        cwd=ROOT,
        capture_output=True,
        text=True,
        env=os.environ | {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def own(shop):
    return ["--mix", "own", "--pairs", shop / "pairs.tsv", *TINY]


def with_speller(folder):
    shutil.copytree(ROOT / "models/speller", folder / "speller")
    return folder


def assert_mends_the_toy_error(folder):
    reading = Reading(Models(folder), SENTENCES[0])
    for proposals in (reading.se, reading.nmt):
        assert [edit for edit, _ in best_apart(proposals, 0.5)] == [Edit(2, 3, "乙")]


def assert_agrees_with_pytorch(network, folder):
    """All the sentences share one packed row there, and are read one by one here."""
    import torch

    from training.transformer.batches import pack
    from training.transformer.export import exported_vocabulary
    from training.transformer.losses import predict

    models, texts = Models(folder), sorted(SENTENCES, key=len, reverse=True)
    batch = pack(exported_vocabulary(folder / "tagger"), [(text, text) for text in texts])
    with torch.no_grad():
        logits = predict(network, batch)[0]
    operations = logits["operation"].log_softmax(-1).split([len(text) + 2 for text in texts])
    written = logits["next"].log_softmax(-1).gather(1, batch["next"][batch["next"] >= 0][:, None])
    for text, tags, tokens in zip(texts, operations, written.split([len(text) + 1 for text in texts]), strict=True):
        reading = Reading(models, text)
        assert np.abs(np.log(reading.tags.operations) - tags[1:-1].numpy()).mean() < 0.2
        assert models.rewriter.likelihoods(reading.memory, [text]) == pytest.approx(
            [tokens.sum().item()], abs=0.3, rel=0.15
        )


@pytest.fixture(scope="module")
def taught(shop):
    folder = with_speller(shop / "taught")
    train(shop, "tagger", "--name", "taught", "--base", shop / "bert", "--steps", 60, *own(shop), models=folder)
    return folder


def test_both_correctors_learn_and_their_export_agrees_with_pytorch(shop, taught):
    from training.transformer.network import load

    assert_mends_the_toy_error(taught)
    assert_agrees_with_pytorch(load(shop / "work/taught.safetensors"), taught)


def test_a_run_resumes_is_scored_and_a_student_learns_from_its_teacher(shop, taught, tmp_path):
    import torch

    student = [
        "tagger",
        "--name",
        "pupil",
        "--base",
        taught / "tagger",
        "--distil",
        64,
        1,
        *own(shop),
        "--scale",
        0.003,
    ]
    first = train(shop, *student, "--steps", 10, "--no-export", models=with_speller(tmp_path))
    second = train(shop, *student, "--steps", 60, models=tmp_path)
    progress = torch.load(shop / "work/pupil.state")["progress"]
    assert progress["steps"] == 60 and (first + second).count("Dev F0.5") == len(progress["scores"]) == 1
    assert_mends_the_toy_error(tmp_path)
    assert json.loads((tmp_path / "tagger/shape.json").read_bytes())["width"] == 64


def test_the_shipped_models_agree_with_pytorch():
    from training.transformer.export import restore

    assert_agrees_with_pytorch(restore(ROOT / "models/tagger"), ROOT / "models")


def test_a_tagger_with_no_rewriter_of_this_release_gets_a_decoder_that_copies(tmp_path):
    import torch

    from training.transformer.batches import pack
    from training.transformer.export import exported_vocabulary, restore
    from training.transformer.losses import predict

    (tmp_path / "tagger").symlink_to(ROOT / "models/tagger")
    torch.manual_seed(0)
    batch = pack(exported_vocabulary(tmp_path / "tagger"), [("我们明天一起去图书馆看书。",) * 2])
    written = predict(restore(tmp_path / "tagger"), batch)[0]["next"].argmax(-1)
    assert (written == batch["next"][0, 1:]).float().mean() > 0.8


def test_all_makes_every_model_under_two_processes_and_goes_on_when_out_of_time(shop, tmp_path):
    plan = ["all", "--base", shop / "bert", "--distil", 64, 1, "--scale", 0.01]
    assert "Out of time before `gate`" in train(shop, *plan, "--minutes", 0.05, models=tmp_path, processes=2)
    tagger = read_manifest(tmp_path)["tagger/model.bin"]
    train(shop, *plan, models=tmp_path)
    assert read_manifest(tmp_path).keys() == read_manifest(ROOT / "models").keys()
    assert read_manifest(tmp_path)["tagger/model.bin"] == tagger
    for profile in ("writer", "learner"):
        assert Checker(profile, models=tmp_path).correct("本文提出了一种新的方法。") == "本文提出了一种新的方法。"


@pytest.fixture(scope="module")
def corpus(shop):
    from training.data.corpus import Corpus
    from training.workshop import Workshop

    (shop / "work").mkdir(exist_ok=True)
    return Corpus(Workshop(shop / "data", shop / "work", shop / "models"), [(str(n), "") for n in range(50)])


def test_a_mix_shows_every_real_pair_before_any_comes_again(corpus):
    pair = corpus.mix({"pairs": 5, "untouched": 2})
    assert Counter(s for s, t in map(pair, range(140)) if not t) == {str(n): 2 for n in range(50)}


def test_made_up_slips_are_of_every_kind(corpus):
    random.seed(0)
    made = [(s[a:b], new) for s, t in (corpus.mistyped() for _ in range(1500)) for a, b, new in extract_edits(s, t)]
    dropped, stray = (sum(not edit[side] for edit in made) / len(made) for side in (0, 1))
    assert 0.05 < dropped < 0.25 and 0.05 < stray < 0.25
    assert {("的", "地"), ("的", "得")} <= set(made)
    assert any(len(old) == len(new) == 2 and old != new[::-1] for old, new in made)


def test_the_decoder_is_shown_where_each_symbol_comes_from():
    from training.transformer.batches import alignment

    assert alignment("我学习在家", "我在家学习") == [1, 4, 5, 2, 3, 6]
    assert alignment("他学生了", "他是学生") == [1, 2, 2, 3, 5]


def test_pretraining_leaves_out_the_sentences_of_a_test(shop, tmp_path):
    from training.diagnoser.models import pretraining_units

    (tmp_path / "train").symlink_to(shop / "data/train")
    first, second, *_ = pretraining_units(tmp_path)
    (tmp_path / "test/cged2017").mkdir(parents=True)
    (tmp_path / "test/cged2017/input.txt").write_text(f"1\t{first.text}\n", "utf-8")
    assert pretraining_units(tmp_path)[0] == second


def test_a_diagnoser_learns(shop):
    import torch

    from cgec_ls.diagnose.formats import Place
    from cgec_ls.diagnose.network import FEATURES, Diagnoser
    from training.data.cged import Unit
    from training.diagnoser import models as diagnoser
    from training.diagnoser.tables import build_tables, embeddings

    torch.manual_seed(0)
    chance = random.Random(1)
    pairs = [toy_pair(chance) for _ in range(220)]
    units = [Unit(wrong, right, {Place(at := wrong.index("甲") + 1, at, "S")}) for wrong, right in pairs]
    tables = build_tables(texts := [text for pair in pairs for text in pair])
    model = Diagnoser(tables, embeddings(texts, tables.bigrams, tables.characters), FEATURES)
    examples = diagnoser.encoded(tables, units)
    diagnoser.train(model, examples[:200], epochs=8)
    assert list(map(set, model.diagnose([row for _, row in examples[200:]]))) == [unit.places for unit in units[200:]]


def test_the_shipped_diagnosers_run(cli):
    status, out, _ = cli(
        "diagnose",
        "--system",
        "lstm-crf",
        "--ensemble",
        "union",
        stdin="1\t我对中国的的文化很有兴趣了，所以我想去在北京学习。\n",
    )
    assert status == 0 and out.startswith("1, ") and "correct" not in out
