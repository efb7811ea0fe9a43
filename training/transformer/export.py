"""Between PyTorch networks and CTranslate2 model folders, in both directions."""

import json
import struct
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import torch
from ctranslate2.specs import WhisperSpec, common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from cgec_ls.model.rewriter.decoder import MEMORY_FILE, WHISPER_TOKENS
from cgec_ls.model.rewriter.memory import MEMORY
from cgec_ls.model.stamp import vocabulary_stamp
from cgec_ls.model.symbols import BOS, EOS, PAD

from .decoder import HEADS, LAYERS
from .decoder_start import start_decoder
from .network import EPSILON, HEAD_WIDTH, Network, Shape
from .vocabulary import Vocabulary

Arrays = dict[str, NDArray[Any]]
_POST_NORM = {"pre_norm": False, "activation": common_spec.Activation.GELU, "layernorm_embedding": True}
_LINEAR = {
    "qkv": "self_attention/linear_0", "out": "self_attention/linear_1", "up": "ffn/linear_0", "down": "ffn/linear_1",
    "q": "attention/linear_0", "kv": "attention/linear_1", "cross_out": "attention/linear_2",
}  # fmt: skip
_NORM = {"attention_norm": "self_attention", "ffn_norm": "ffn", "0": "self_attention", "1": "attention", "2": "ffn"}
_NORM_PART = {"weight": "gamma", "bias": "beta"}
_BY_TOKEN = ("decoder.embedding.weight", "decoder.projection.weight", "decoder.projection.bias")
_DTYPES = ("float32", "int8", "int16", "int32", "float16")  # by CTranslate2's type number


def _variables(network: Network, stack: str) -> dict[str, str]:
    """Our name for each weight that CTranslate2 holds of the "encoder" or the "decoder", and its name."""
    names = {"embedding.weight": "encoder/embeddings_0/weight"} if stack == "encoder" else {}
    last_norm = "layernorm_embedding" if stack == "encoder" else "layer_norm"
    for ours in (name for name in network.state_dict() if name.startswith(stack)):
        match ours.split(".")[1:]:
            case ["embedding", _]:
                names[ours] = f"{stack}/embeddings/weight"
            case ["projection", part]:
                names[ours] = f"{stack}/projection/{part}"
            case ["positions", _]:
                names[ours] = f"{stack}/position_encodings/encodings"
            case ["norm", part]:
                names[ours] = f"{stack}/{last_norm}/{_NORM_PART[part]}"
            case ["layers", i, *_, module, part] if module in _NORM:
                names[ours] = f"{stack}/layer_{i}/{_NORM[module]}/layer_norm/{_NORM_PART[part]}"
            case ["layers", i, module, part]:
                names[ours] = f"{stack}/layer_{i}/{_LINEAR[module]}/{part}"
    return names


def _child(spec: Any, name: str) -> Any:
    listed, _, index = name.rpartition("_")
    return getattr(spec, name) if hasattr(spec, name) else getattr(spec, listed)[int(index)]


def _save(spec: Any, names: Mapping[str, str], state: Arrays, folder: Path) -> None:
    for ours, theirs in names.items():
        *path, last = theirs.split("/")
        setattr(reduce(_child, path, spec), last, state[ours].copy())  # it quantises in place
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))


def _arrays(network: Network) -> Arrays:
    return {name: value.cpu().numpy() for name, value in network.state_dict().items()}


def export(network: Network, vocabulary: Vocabulary, models: Path) -> None:
    export_tagger(network, vocabulary, models / "tagger")
    export_rewriter(network, vocabulary, models / "rewriter")


def export_tagger(network: Network, vocabulary: Vocabulary, folder: Path) -> None:
    shape, state = network.shape, _arrays(network)
    encoder = transformer_spec.TransformerEncoderSpec(shape.encoder, shape.width // HEAD_WIDTH, **_POST_NORM)
    encoder.scale_embeddings = False
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(vocabulary.tokens)
    spec.config.unk_token, spec.config.bos_token, spec.config.eos_token = "[UNK]", "[CLS]", "[SEP]"
    spec.config.layer_norm_epsilon = EPSILON
    _save(spec, _variables(network, "encoder"), state, folder)
    heads = {n: v.astype(np.float16) for n, v in state.items() if not n.startswith(("encoder", "decoder"))}
    save_file(heads, folder / "heads.safetensors")
    (folder / "shape.json").write_text(json.dumps(vars(shape)), "utf-8")
    (folder / "phrases.json").write_text(json.dumps(vocabulary.phrases, ensure_ascii=False), "utf-8")


def export_rewriter(network: Network, vocabulary: Vocabulary, folder: Path) -> None:
    spec, state, names = WhisperSpec(1, 1, LAYERS, HEADS), _arrays(network), _variables(network, "decoder")
    _fill_unused_encoder(spec.encoder)
    spec.register_vocabulary([*vocabulary.tokens, *WHISPER_TOKENS])
    spec.config.suppress_ids = spec.config.suppress_ids_begin = [PAD, BOS]
    spec.config.lang_ids, spec.config.alignment_heads = [], [(LAYERS - 1, 0)]
    # Whisper's three tokens get the weights of the ones that the decoder was trained with.
    rows = {name: np.concatenate([state[name], state[name][[EOS, PAD, BOS]]]) for name in _BY_TOKEN}
    rows["decoder.projection.bias"][-2:] = -1e4
    _save(spec, names, state | rows, folder)
    rest = (name for name in state if name.startswith("decoder") and name not in names)
    memory = {name.removeprefix("decoder."): state[name].astype(np.float16) for name in rest}
    save_file(memory, folder / MEMORY_FILE, vocabulary_stamp(vocabulary.tokens))


def _fill_unused_encoder(encoder: Any) -> None:
    """An input counts as encoded if it is as wide as the last norm, and its length is not that of conv1's input."""

    def ones(*shape: int) -> NDArray[np.float32]:
        return np.ones(shape, np.float32)

    layer = encoder.layer[0]
    encoder.conv1.weight, encoder.conv2.weight = ones(4, 200, 3), ones(4, 4, 3)
    encoder.conv1.bias, encoder.conv2.bias, encoder.position_encodings.encodings = ones(4), ones(4), ones(4, 4)
    for norm, width in ((encoder.layer_norm, MEMORY), (layer.self_attention.layer_norm, 4), (layer.ffn.layer_norm, 4)):
        norm.gamma, norm.beta = ones(width), ones(width)
    linears = (*layer.self_attention.linear, layer.ffn.linear_0, layer.ffn.linear_1)
    for linear, rows in zip(linears, (12, 4, 4, 4), strict=True):
        linear.weight = ones(rows, 4)


def exported_vocabulary(tagger: Path) -> Vocabulary:
    return Vocabulary(*(json.loads((tagger / f"{n}.json").read_bytes()) for n in ("vocabulary", "phrases")))


def restore(tagger: Path) -> Network:
    """The network in an exported folder, to within its int8 rounding.

    The decoder is that of the rewriter beside it, or a new one if none there shares its encoder.
    """
    network, rewriter = Network(Shape.parse((tagger / "shape.json").read_bytes())), tagger.with_name("rewriter")
    state = _restored(tagger, _variables(network, "encoder")) | load_file(tagger / "heads.safetensors")
    if has_decoder := (rewriter / MEMORY_FILE).is_file():
        state |= _restored(rewriter, _variables(network, "decoder"))
        state |= {name: state[name][: -len(WHISPER_TOKENS)] for name in _BY_TOKEN}
        state |= {f"decoder.{name}": value for name, value in load_file(rewriter / MEMORY_FILE).items()}
    network.load_state_dict({name: torch.tensor(value).float() for name, value in state.items()}, strict=has_decoder)
    if not has_decoder:
        start_decoder(network)
    return network


def _restored(folder: Path, names: Mapping[str, str]) -> Arrays:
    with (folder / "model.bin").open("rb") as file:
        stored = _read_variables(file)
    return {
        ours: stored[theirs] / stored[f"{theirs}_scale"][:, None] if stored[theirs].dtype == np.int8 else stored[theirs]
        for ours, theirs in names.items()
    }


def _read_variables(file: BinaryIO) -> Arrays:
    """The layout is that of `ModelSpec._serialize`, binary version 6; the library has no reader."""

    def number(code: str) -> int:
        return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

    def string() -> str:
        return file.read(number("H"))[:-1].decode()

    number("I"), string(), number("I")  # version, architecture, revision
    variables = {}
    for _ in range(number("I")):
        name, shape = string(), [number("I") for _ in range(number("B"))]
        dtype = _DTYPES[number("B")]
        variables[name] = np.frombuffer(file.read(number("I")), dtype).reshape(shape)
    aliases = [(string(), string()) for _ in range(number("I"))]  # equal weights are stored once
    return variables | {alias: variables[name] for alias, name in aliases}
