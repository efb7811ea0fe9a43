"""A tiny model of each kind is trained from a sample of the data, and shown to learn."""

import json
import lzma
import os
import random
import subprocess
import sys

import ctranslate2
import numpy as np
import pytest
from conftest import ROOT

from cgec_ls import Checker
from cgec_ls.correct.rewriter import Rewriter
from cgec_ls.correct.tagger import Tagger

pytestmark = pytest.mark.slow
WORDS = ("我们", "老师", "今天", "学校", "朋友", "可以", "喜欢", "学习")
SENTENCES = ("朋友甲今天学习。", "我们因该出发了。", "他对中国的历史很有兴趣了，所以想去在北京学习。")
TINY = ["--rows", 4, "--rate", 3e-3, "--head-rate", 3e-3]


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
    for name in (
        "train/learner.tsv.xz",
        "train/native.tsv.xz",
        "train/typos.tsv.xz",
        "train/shapes.tsv.xz",
        next(data.glob("clean/*.xz")),
        max(data.glob("train/cged/*")),
    ):
        (copy := folder / "data" / (data / name).relative_to(data)).parent.mkdir(parents=True, exist_ok=True)
        with lzma.open(data / name) as file:
            copy.write_bytes(lzma.compress(b"".join(file.readlines(400_000)), preset=0))
    (folder / "data/dev").symlink_to(data / "dev")
    (folder / "pairs.tsv").write_text("".join("\t".join(toy_pair(chance)) + "\n" for _ in range(500)), "utf-8")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(WORDS) + "甲乙。"))]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    sizes = dict(hidden_size=128, num_hidden_layers=2, num_attention_heads=2, intermediate_size=128)
    BertForMaskedLM(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder / "bert")
    return folder


def train(shop, *arguments, models=None, processes=1):
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node", processes, "--master-addr", "127.0.0.1"] * (
        processes > 1
    )
    folders = ["--data", shop / "data", "--work", shop / "work", "--models", models or shop / "models"]
    command = map(str, [sys.executable, *torchrun, "-m", "training", *arguments, *folders])
    done = subprocess.run(
        [*command],
        cwd=ROOT,
        capture_output=True,
        text=True,
        env=os.environ | {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"},
    )
    assert done.returncode == 0, done.stderr
    return done


def own(shop):
    return ["--mix", "own", "--pairs", shop / "pairs.tsv", *TINY]


def assert_tags_the_toy_error(folder):
    tagger = Tagger(folder, 1, "cpu")
    tags = tagger.read([SENTENCES[0]])[SENTENCES[0]]
    assert (tags.wrong > 0.5).tolist() == [False, False, True, False, False, False, False, False]
    assert tagger.tokens[tags.replacements[2].argmax()] == "乙"


def packed(vocabulary, text):
    from training.batches import pack

    return pack(vocabulary, [(text, text)], rows=1)


def assert_within_rounding(int8, exact):
    assert np.abs(np.log(int8 / exact.detach().numpy())).mean() < 0.2


def assert_taggers_agree(network, folder):
    from training.export import exported_vocabulary
    from training.losses import predict

    for text in SENTENCES:
        theirs = predict(network, packed(exported_vocabulary(folder), text))[0]["operation"][0, 1 : len(text) + 1]
        assert_within_rounding(Tagger(folder, 1, "cpu").read([text])[text].operations, theirs.softmax(-1))


def assert_rewriters_agree(network, models):
    from training.export import exported_vocabulary
    from training.losses import predict

    translator = ctranslate2.Translator(str(models / "rewriter"))
    for text in SENTENCES:
        batch = packed(exported_vocabulary(models / "tagger"), text)
        theirs = predict(network, batch)[0]["next"][0].softmax(-1)[
            range(len(text) + 1), batch["next"][0, : len(text) + 1]
        ]
        (ours,) = translator.score_batch([list(text)], [list(text)])
        assert_within_rounding(np.exp(ours.log_probs), theirs)


@pytest.fixture(scope="module")
def teacher(shop):
    train(shop, "tagger", "--base", shop / "bert", "--steps", 100, *own(shop), processes=2)
    return shop / "work/tagger.safetensors"


def test_a_tagger_learns_under_two_processes_and_its_export_agrees_with_pytorch(shop, teacher):
    from training.network import load

    assert_tags_the_toy_error(shop / "models/tagger")
    assert_taggers_agree(load(teacher), shop / "models/tagger")


def test_a_run_resumes_and_a_student_learns_from_its_teacher(shop, teacher, tmp_path):
    student = ["tagger", "--name", "student", "--base", teacher, "--distil", 64, 1, *own(shop)]
    train(shop, *student, "--steps", 20, "--no-export")
    train(shop, *student, "--steps", 100, models=tmp_path)
    assert_tags_the_toy_error(tmp_path / "tagger")
    assert json.loads((tmp_path / "tagger/shape.json").read_bytes())["width"] == 64


def test_a_rewriter_learns_and_back_translates(shop, teacher):
    from training.network import load

    train(shop, "rewriter", "--base", teacher, "--small", 128, 1, "--steps", 120, *own(shop), processes=2)
    assert Rewriter(shop / "models/rewriter", 1, "cpu").rewrite("朋友甲今天学习。")[0] == "朋友乙今天学习。"
    assert_rewriters_agree(load(shop / "work/rewriter.safetensors"), shop / "models")
    train(shop, "back-translate", "--base", ROOT / "models/rewriter", "--sentences", 40)
    pairs = [line.split("\t") for line in (shop / "work/back-translated.tsv").read_text("utf-8").splitlines()]
    assert pairs and all(wrong != right for wrong, right in pairs)


def test_the_shipped_models_agree_with_pytorch_and_can_be_fine_tuned(shop, tmp_path):
    from training.export import restore

    assert_taggers_agree(restore(ROOT / "models/tagger"), ROOT / "models/tagger")
    assert_rewriters_agree(restore(ROOT / "models/rewriter"), ROOT / "models")
    tuning = [
        "--name",
        "tuned",
        "--base",
        ROOT / "models/rewriter",
        "--steps",
        40,
        *own(shop),
        "--rate",
        5e-4,
        "--head-rate",
        5e-4,
    ]
    train(shop, "rewriter", *tuning, models=tmp_path)
    assert Rewriter(tmp_path / "rewriter", 1, "cpu").rewrite("朋友甲今天学习。")[0] == "朋友乙今天学习。"


def test_the_small_models_make_a_folder_that_corrects(shop, model_copy):
    for command in (["speller"], ["gate", "--sentences", 1500, "--epochs", 2], ["confidence", "--sentences", 60]):
        train(shop, *command, models=model_copy)
    assert (
        Checker("learner", models=model_copy).correct("我以经到了。我们应该出发了。") == "我已经到了。我们应该出发了。"
    )


def test_a_diagnoser_learns(shop):
    import torch

    from cgec_ls.diagnose.features import parsed
    from cgec_ls.diagnose.formats import Place
    from cgec_ls.diagnose.network import FEATURES, Diagnoser
    from training import diagnoser
    from training.cged import Unit
    from training.diagnoser_tables import build_tables, embeddings

    torch.manual_seed(0)
    chance = random.Random(1)
    pairs = [toy_pair(chance) for _ in range(220)]
    units = [Unit(wrong, right, {Place(at := wrong.index("甲") + 1, at, "S")}) for wrong, right in pairs]
    tables = build_tables(texts := [text for pair in pairs for text in pair])
    model = Diagnoser(tables, embeddings(texts, tables.bigrams, tables.characters), FEATURES)
    rows = [tables.encode(document) for document in parsed(unit.text for unit in units)]
    diagnoser.train(model, rows[:200], units[:200], epochs=8)
    assert list(map(set, model.diagnose(rows[200:]))) == [unit.places for unit in units[200:]]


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
