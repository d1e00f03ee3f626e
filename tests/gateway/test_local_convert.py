import json

import gguf
import numpy as np
import pytest

from gateway.local.convert import Quant, convert
from gateway.local.status import Failure

RANDOM = np.random.default_rng(0)
TENSORS = {
    "model.embed_tokens.weight": RANDOM.uniform(-1, 1, (300, 32)),
    "model.norm.weight": RANDOM.uniform(-1, 1, 32),
    # Each row is filled with its own number, to show where it ends up.
    "model.layers.0.self_attn.q_proj.weight": np.arange(32).repeat(32).reshape(32, 32),
    "model.layers.0.self_attn.k_proj.weight": np.arange(8).repeat(32).reshape(8, 32),
    "model.layers.0.self_attn.v_proj.weight": np.arange(8).repeat(32).reshape(8, 32),
}
JSON_FILES = {
    "config.json": {
        "vocab_size": 4,
        "max_position_embeddings": 128,
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 1,
        "num_attention_heads": 8,
        "num_key_value_heads": 2,
        "rms_norm_eps": 1e-5,
        "rope_theta": 1000,
    },
    "tokenizer.json": {
        "model": {"vocab": {"ab": 3, "a": 1, "<end>": 0, "b": 2}, "merges": [["a", "b"]]},
        "added_tokens": [{"content": "<end>", "special": True}],
    },
    "tokenizer_config.json": {
        **{f"{role}_token": "<end>" for role in ("bos", "eos", "unk", "pad")},
        "chat_template": "{{ messages }}",
    },
}


def write_checkpoint(folder, tensors=TENSORS):
    for name, content in JSON_FILES.items():
        (folder / name).write_text(json.dumps(content))
    header, data = {}, b""
    for name, values in tensors.items():
        raw = (values.astype(np.float32).view(np.uint32) >> 16).astype("<u2").tobytes()
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": [len(data), len(data) + len(raw)]}
        data += raw
    encoded = json.dumps(header).encode()
    (folder / "model.safetensors").write_bytes(len(encoded).to_bytes(8, "little") + encoded + data)


@pytest.fixture
def converted(tmp_path):
    write_checkpoint(tmp_path)
    convert(tmp_path, tmp_path / "model.gguf", Quant.Q4_0, lambda status: None)
    return gguf.GGUFReader(tmp_path / "model.gguf")


def values_of(reader, name):
    tensor = next(tensor for tensor in reader.tensors if tensor.name == name)
    return gguf.dequantize(tensor.data, tensor.tensor_type)


def test_embeddings_and_norms_keep_more_precision_than_the_rest(converted):
    kinds = {tensor.name: tensor.tensor_type for tensor in converted.tensors}
    assert kinds["output_norm.weight"] is Quant.F32
    assert kinds["token_embd.weight"] is Quant.Q8_0
    assert kinds["blk.0.attn_v.weight"] is Quant.Q4_0
    assert np.allclose(values_of(converted, "token_embd.weight"), TENSORS["model.embed_tokens.weight"], atol=0.01)


@pytest.mark.parametrize(
    ("name", "order"),
    [("attn_q", [0, 2, 1, 3, 4, 6, 5, 7]), ("attn_k", [0, 2, 1, 3, 4, 6, 5, 7]), ("attn_v", [0, 1, 2, 3, 4, 5, 6, 7])],
)
def test_only_query_and_key_rows_are_interleaved_within_each_head(converted, name, order):
    assert values_of(converted, f"blk.0.{name}.weight")[:8, 0].tolist() == order


def test_the_tokenizer_is_carried_over(converted):
    def field(name):
        return converted.fields[f"tokenizer.ggml.{name}"].contents()

    assert field("tokens") == ["<end>", "a", "b", "ab"]
    assert field("token_type") == [gguf.TokenType.CONTROL, *[gguf.TokenType.NORMAL] * 3]
    assert (field("merges"), field("pre"), field("eos_token_id")) == (["a b"], "smollm", 0)


def test_an_interrupted_conversion_leaves_nothing_behind(tmp_path):
    def interrupt(status):
        if status.fraction > 0:
            raise InterruptedError

    write_checkpoint(tmp_path)
    before = set(tmp_path.iterdir())
    with pytest.raises(InterruptedError):
        convert(tmp_path, tmp_path / "model.gguf", Quant.Q4_0, interrupt)
    assert set(tmp_path.iterdir()) == before


def test_a_checkpoint_of_another_shape_is_refused(tmp_path):
    write_checkpoint(tmp_path, {"model.surprise.weight": np.zeros(32)})
    with pytest.raises(Failure, match="surprise"):
        convert(tmp_path, tmp_path / "model.gguf", Quant.Q4_0, lambda status: None)
