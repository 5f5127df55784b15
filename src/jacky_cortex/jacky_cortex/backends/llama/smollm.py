"""Turns the published weights of SmolLM2 and SmolLM3 into a Q4_0 GGUF file, with numpy alone."""

import contextlib
import ctypes
import json
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 in which the weights are published)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from jacky_common.errors import JackyError
from jacky_cortex.backends.llama.library import start_library

# SmolLM3's own template puts today's date at the head of each prompt, which no cache outlives, and drops tool calls.
# This is the layout that it gives with its header and its reasoning switched off.
_SMOLLM3_TEMPLATE = (
    "{% for message in messages %}{{ '<|im_start|>' + message.role + '\\n' }}"
    "{% if message.role == 'assistant' %}{{ '<think>\\n\\n</think>\\n' }}{% endif %}"
    "{{ message.content + '<|im_end|>\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n<think>\\n\\n</think>\\n' }}{% endif %}"
)


def convert(sources: Path, output: Path) -> None:
    half = output / "f16.gguf"
    write_f16(sources, half)
    start_library()
    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype = llama_cpp.LLAMA_FTYPE_MOSTLY_Q4_0
    failed = llama_cpp.llama_model_quantize(bytes(half), bytes(output / "model.gguf"), ctypes.pointer(options))
    half.unlink()
    if failed:
        raise JackyError(f"Quantising the language model failed. Is the disk of {output.parent} full?")


def write_f16(sources: Path, file: Path) -> None:
    config = json.loads((sources / "config.json").read_bytes())
    writer = gguf.GGUFWriter(file, config["model_type"], use_temp_file=False)
    _describe(writer, config)
    _add_tokenizer(writer, sources, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with contextlib.ExitStack() as stack:
        shards = [stack.enter_context(safe_open(shard, "numpy")) for shard in sorted(sources.glob("*.safetensors"))]
        keys = [(weights, key) for weights in shards for key in list(weights.keys())]
        for weights, key in keys:
            shape = weights.get_slice(key).get_shape()
            kind = _stored_as(len(shape))
            name = names.get_name(key, try_suffixes=(".weight",))
            assert name is not None, key
            writer.add_tensor_info(name, shape, kind, int(np.prod(shape)) * kind.itemsize)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for weights, key in keys:  # one at a time, so that the whole model is never in memory
            tensor = weights.get_tensor(key)
            if key.endswith("q_proj.weight"):
                tensor = _interleave(tensor, config["num_attention_heads"])
            elif key.endswith("k_proj.weight"):
                tensor = _interleave(tensor, config["num_key_value_heads"])
            writer.write_tensor_data(tensor.astype(np.float32).astype(_stored_as(tensor.ndim)))
    writer.close()


def _stored_as(dimensions: int) -> np.dtype[Any]:
    return np.dtype(np.float32 if dimensions == 1 else np.float16)


def _interleave(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """The hub keeps a head's rotary pairs in two halves; llama.cpp wants each pair side by side."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name("SmolLM")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokenizer(writer: gguf.GGUFWriter, sources: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((sources / "tokenizer.json").read_bytes())
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    vocabulary = tokenizer["model"]["vocab"] | {text: token["id"] for text, token in added.items()}
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = {text: "CONTROL" if token["special"] else "USER_DEFINED" for text, token in added.items()}
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType[kinds.get(token, "NORMAL")] for token in tokens])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if config["model_type"] == "smollm3":
        writer.add_tokenizer_pre("smaug-bpe")
        writer.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
        writer.add_chat_template(_SMOLLM3_TEMPLATE)
    else:
        writer.add_tokenizer_pre("smollm")
        writer.add_token_merges(tokenizer["model"]["merges"])
        writer.add_chat_template(json.loads((sources / "tokenizer_config.json").read_bytes())["chat_template"])
