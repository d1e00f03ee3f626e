"""Turns a Whisper checkpoint into the files that CTranslate2 reads. Its own converter needs PyTorch."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray

Weights = dict[str, NDArray[np.float32]]

FLOATS = {"F32": np.float32, "F16": np.float16}


def convert(folder: Path) -> None:
    config, generation, tokenizer = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        *(config[f"{half}_{n}"] for half in ("encoder", "decoder") for n in ("layers", "attention_heads"))
    )
    _fill(spec, _read(folder / "model.safetensors"))
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    with (folder / "model.bin").open("r+b") as file:
        os.fsync(file.fileno())  # the checkpoint is deleted next, so this must survive a power cut
    (folder / "model.safetensors").unlink()


def _read(path: Path) -> Weights:
    return {
        name.removeprefix("model."): np.array(tensor.mmap_bytes().view(FLOATS[tensor.dtype]), np.float32).reshape(
            tensor.shape
        )
        for name, tensor in SafetensorsLocal(path).tensors.items()
    }


def _fill(spec: Any, weights: Weights) -> None:
    def linear(target: Any, *names: str) -> None:
        target.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        no_bias = np.zeros(len(weights[f"{names[0]}.weight"]), np.float32)  # keys have none
        target.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(target: Any, name: str, groups: list[str]) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for part, group in zip(target.linear, groups, strict=True):
            linear(part, *(f"{name}.{projection}_proj" for projection in group.split()))

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
        norm(half.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(half.layer):
            path = f"{name}.layers.{index}"
            attention(layer.self_attention, f"{path}.self_attn", ["q k v", "out"])
            if name == "decoder":
                attention(layer.attention, f"{path}.encoder_attn", ["q", "k v", "out"])
            norm(layer.ffn.layer_norm, f"{path}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{path}.fc1")
            linear(layer.ffn.linear_1, f"{path}.fc2")


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]
