"""Writes a GGUF file of Qwen3.5's hybrid architecture with random weights. It talks nonsense, at the true cost."""

import math
from dataclasses import dataclass

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Type
from gguf import TokenType

ATTENTION_INTERVAL = 4
CONVOLUTION = 4
CONTROL_TOKENS = ("<|endoftext|>", "<|im_start|>", "<|im_end|>")
TAGS = ("<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>", "<think>", "</think>")


@dataclass(frozen=True, kw_only=True)
class Shape:
    layers: int
    width: int
    feed_forward: int
    heads: int
    kv_heads: int
    head_size: int
    key_heads: int
    value_heads: int
    state_size: int
    vocabulary: int
    quantised: bool


TINY = Shape(
    layers=4, width=64, feed_forward=128, heads=2, kv_heads=1, head_size=64,
    key_heads=1, value_heads=2, state_size=32, vocabulary=288, quantised=False,
)  # fmt: skip
QWEN_27B = Shape(
    layers=64, width=5120, feed_forward=17408, heads=24, kv_heads=4, head_size=256,
    key_heads=16, value_heads=48, state_size=128, vocabulary=248320, quantised=True,
)  # fmt: skip


def write(file, shape, *, words, merges, template):
    """`words` and `merges` are a byte-level BPE vocabulary without special tokens."""
    writer = gguf.GGUFWriter(file, "qwen35")
    _describe(writer, shape)
    unused = [f"[PAD{number}]" for number in range(len(words) + len(CONTROL_TOKENS + TAGS), shape.vocabulary)]
    kinds = {
        TokenType.NORMAL: words,
        TokenType.CONTROL: CONTROL_TOKENS,
        TokenType.USER_DEFINED: TAGS,
        TokenType.UNUSED: unused,
    }
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("qwen35")
    writer.add_token_list([token for tokens in kinds.values() for token in tokens])
    writer.add_token_types([kind for kind, tokens in kinds.items() for _ in tokens])
    writer.add_token_merges(merges)
    writer.add_eos_token_id(len(words) + CONTROL_TOKENS.index("<|im_end|>"))
    writer.add_chat_template(template)
    tensors = [(name, size, kind if shape.quantised else Type.F32) for name, size, kind in _tensors(shape)]
    for name, size, kind in tensors:
        block, block_bytes = gguf.GGML_QUANT_SIZES[kind]
        writer.add_tensor_info(name, size, np.dtype(np.float32), math.prod(size) // block * block_bytes, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    random = np.random.default_rng(0)
    for name, size, kind in tensors:
        writer.write_tensor_data(_floats(name, size, random) if kind == Type.F32 else _blocks(size, kind, random))
    writer.close()


def _describe(writer, shape):
    rotated = shape.head_size // 4
    third = math.ceil(rotated / 6)
    writer.add_block_count(shape.layers)
    writer.add_context_length(262144)
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(shape.feed_forward)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.kv_heads)
    writer.add_key_length(shape.head_size)
    writer.add_value_length(shape.head_size)
    writer.add_layer_norm_rms_eps(1e-6)
    writer.add_rope_freq_base(1e7)
    writer.add_rope_dimension_count(rotated)
    writer.add_rope_dimension_sections([third, third, rotated // 2 - 2 * third, 0])
    writer.add_ssm_conv_kernel(CONVOLUTION)
    writer.add_ssm_state_size(shape.state_size)
    writer.add_ssm_group_count(shape.key_heads)
    writer.add_ssm_time_step_rank(shape.value_heads)
    writer.add_ssm_inner_size(shape.value_heads * shape.state_size)
    writer.add_full_attention_interval(ATTENTION_INTERVAL)


def _tensors(shape):
    """Each one's name, size, and type in a Q4_K_M file."""
    width, values = shape.width, shape.value_heads * shape.state_size
    mixed = 2 * shape.key_heads * shape.state_size + values
    queries, keys = shape.heads * shape.head_size, shape.kv_heads * shape.head_size
    yield "token_embd.weight", (shape.vocabulary, width), Type.Q4_K
    yield "output_norm.weight", (width,), Type.F32
    yield "output.weight", (shape.vocabulary, width), Type.Q6_K
    for layer in range(shape.layers):
        eighth = shape.layers // 8  # llama.cpp's rule for the layers that get more bits
        finer = Type.Q6_K if not eighth <= layer < 7 * eighth or (layer - eighth) % 3 == 2 else Type.Q4_K
        attention = [
            ("attn_q.weight", (2 * queries, width), Type.Q4_K),
            ("attn_k.weight", (keys, width), Type.Q4_K),
            ("attn_v.weight", (keys, width), finer),
            ("attn_output.weight", (width, queries), Type.Q4_K),
            ("attn_q_norm.weight", (shape.head_size,), Type.F32),
            ("attn_k_norm.weight", (shape.head_size,), Type.F32),
        ]
        recurrent = [
            ("attn_qkv.weight", (mixed, width), Type.Q5_K),
            ("attn_gate.weight", (values, width), Type.Q4_K),
            ("ssm_conv1d.weight", (mixed, CONVOLUTION), Type.F32),
            ("ssm_dt.bias", (shape.value_heads,), Type.F32),
            ("ssm_a", (shape.value_heads,), Type.F32),
            ("ssm_alpha.weight", (shape.value_heads, width), Type.Q8_0),
            ("ssm_beta.weight", (shape.value_heads, width), Type.Q8_0),
            ("ssm_norm.weight", (shape.state_size,), Type.F32),
            ("ssm_out.weight", (width, values), Type.Q5_K),
        ]
        for name, size, kind in [
            ("attn_norm.weight", (width,), Type.F32),
            *(recurrent if (layer + 1) % ATTENTION_INTERVAL else attention),
            ("post_attention_norm.weight", (width,), Type.F32),
            ("ffn_gate.weight", (shape.feed_forward, width), Type.Q4_K),
            ("ffn_up.weight", (shape.feed_forward, width), Type.Q4_K),
            ("ffn_down.weight", (width, shape.feed_forward), finer),
        ]:
            yield f"blk.{layer}.{name}", size, kind


def _floats(name, size, random):
    if name.endswith("ssm_a"):  # the state fades slowly, so that a stale one shows in the logits
        return np.full(size, -0.005, np.float32)
    if len(size) == 1:
        return np.ones(size, np.float32)
    return random.standard_normal(size, np.float32) / math.sqrt(size[-1])


def _blocks(size, kind, random):
    """Random bits, under scales that give a mean near 0 and rows of length 1."""
    block, block_bytes = gguf.GGML_QUANT_SIZES[kind]
    count = math.prod(size) // block
    data = random.bit_generator.random_raw(count * block_bytes // 8).view(np.uint8).reshape(count, block_bytes)
    levels = {Type.Q4_K: 16, Type.Q5_K: 32, Type.Q6_K: 64, Type.Q8_0: 256}[kind]
    step = math.sqrt(12 / size[-1]) / levels
    if kind == Type.Q8_0:
        data[:, :2] = np.float16([step]).view(np.uint8)
    elif kind == Type.Q6_K:
        data[:, -18:] = [*[1, 255] * 8, *np.float16([step]).view(np.uint8)]  # scales of 1 and -1
    else:
        data[:, :16] = [*np.float16([step, step * (levels - 1) / 2]).view(np.uint8), *[1] * 8, *[0x11] * 4]
    return data
