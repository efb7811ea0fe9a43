"""Between PyTorch networks and CTranslate2 model folders, in both directions."""

import json
import struct
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import torch
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from .network import EPSILON, HEAD_WIDTH, Network, Shape
from .vocabulary import Vocabulary

_POST_NORM = {"pre_norm": False, "activation": common_spec.Activation.GELU, "layernorm_embedding": True}
_LINEAR = {
    "qkv": "self_attention/linear_0", "out": "self_attention/linear_1",
    "up": "ffn/linear_0", "down": "ffn/linear_1",
    "cross_q": "attention/linear_0", "cross_kv": "attention/linear_1", "cross_out": "attention/linear_2",
}  # fmt: skip
_NORM = {"attention_norm": "self_attention", "ffn_norm": "ffn", "cross_norm": "attention"}
_NORM_PART = {"weight": "gamma", "bias": "beta"}
_DTYPES = ("float32", "int8", "int16", "int32", "float16")  # by CTranslate2's type number


def _variables(network: Network) -> dict[str, str]:
    """CTranslate2's name for each weight, and ours. The tagger's heads have none."""
    names = {"encoder/embeddings_0/weight": "embedding.weight"}
    if network.shape.decoder:
        names["decoder/embeddings/weight"] = names["decoder/projection/weight"] = "embedding.weight"
        names["decoder/projection/bias"] = "output_bias"
    for ours in network.state_dict():
        match ours.split("."):
            case [stack, "positions", _]:
                names[f"{stack}/position_encodings/encodings"] = ours
            case [stack, "norm", part]:
                names[f"{stack}/layernorm_embedding/{_NORM_PART[part]}"] = ours
            case [stack, "layers", i, module, part] if module in _NORM:
                names[f"{stack}/layer_{i}/{_NORM[module]}/layer_norm/{_NORM_PART[part]}"] = ours
            case [stack, "layers", i, module, part]:
                names[f"{stack}/layer_{i}/{_LINEAR[module]}/{part}"] = ours
    return names


def _child(spec: Any, name: str) -> Any:
    listed, _, index = name.rpartition("_")
    return getattr(spec, name) if hasattr(spec, name) else getattr(spec, listed)[int(index)]


def export(network: Network, vocabulary: Vocabulary, folder: Path) -> None:
    """A network with a decoder becomes a rewriter, and one without a tagger."""
    shape, heads = network.shape, network.shape.width // HEAD_WIDTH
    encoder = transformer_spec.TransformerEncoderSpec(shape.encoder, heads, **_POST_NORM)
    encoder.scale_embeddings = False
    if shape.decoder:
        decoder = transformer_spec.TransformerDecoderSpec(shape.decoder, heads, **_POST_NORM)
        decoder.scale_embeddings = False
        spec = transformer_spec.TransformerSpec(encoder, decoder)
        spec.register_source_vocabulary(vocabulary.tokens)
        spec.register_target_vocabulary(vocabulary.tokens)
        spec.config.decoder_start_token = "[CLS]"
        spec.config.add_source_bos = spec.config.add_source_eos = True
    else:
        spec = transformer_spec.TransformerEncoderModelSpec(encoder)
        spec.register_vocabulary(vocabulary.tokens)
    spec.config.unk_token, spec.config.bos_token, spec.config.eos_token = "[UNK]", "[CLS]", "[SEP]"
    spec.config.layer_norm_epsilon = EPSILON
    state = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    for theirs, ours in _variables(network).items():
        *path, last = theirs.split("/")
        setattr(reduce(_child, path, spec), last, state[ours].copy())  # it quantises in place
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
    (folder / "shape.json").write_text(json.dumps(vars(shape)), "utf-8")
    if not shape.decoder:
        rest = {n: v.astype(np.float16) for n, v in state.items() if not n.startswith("encoder")}
        save_file(rest, folder / "heads.safetensors")
        (folder / "phrases.json").write_text(json.dumps(vocabulary.phrases, ensure_ascii=False), "utf-8")


def exported_vocabulary(tagger: Path) -> Vocabulary:
    return Vocabulary(*(json.loads((tagger / f"{n}.json").read_bytes()) for n in ("vocabulary", "phrases")))


def restore(folder: Path) -> Network:
    """The network in an exported folder, to within its int8 rounding."""
    network = Network(Shape(**json.loads((folder / "shape.json").read_bytes())))
    with (folder / "model.bin").open("rb") as file:
        stored = _read_variables(file)
    state = {
        ours: stored[theirs] / stored[f"{theirs}_scale"][:, None] if stored[theirs].dtype == np.int8 else stored[theirs]
        for theirs, ours in _variables(network).items()
        if theirs in stored  # a tied table is stored once
    }
    if not network.shape.decoder:
        state |= load_file(folder / "heads.safetensors")
    network.load_state_dict({name: torch.tensor(value).float() for name, value in state.items()})
    return network


def _read_variables(file: BinaryIO) -> dict[str, NDArray[Any]]:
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
    return variables
