"""Turns Whisper's published safetensors into a CTranslate2 model, with numpy alone."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

TIMESTAMP_STEP = 0.02


def convert(sources: Path, out: Path) -> None:
    config = json.loads((sources / "config.json").read_bytes())
    generation = json.loads((sources / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Weights(sources / "model.safetensors").fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    ids = Tokenizer.from_file(str(sources / "tokenizer.json")).get_vocab()
    timestamps = [f"<|{step * TIMESTAMP_STEP:.2f}|>" for step in range(config["vocab_size"] - len(ids))]
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__) + timestamps)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(out))
    shutil.copyfile(sources / "tokenizer.json", out / "tokenizer.json")
    (out / "preprocessor_config.json").write_text(json.dumps({"feature_size": config["num_mel_bins"]}))


class _Weights:
    def __init__(self, file: Path) -> None:
        self._tensors = {name.removeprefix("model."): tensor for name, tensor in load_file(file).items()}

    def fill(self, spec: Any) -> None:
        for name, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._take(f"{name}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{name}.layer_norm")
            for number, layer in enumerate(stack.layer):
                self._layer(layer, f"{name}.layers.{number}")
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._take("decoder.embed_tokens.weight")

    def _layer(self, layer: Any, name: str) -> None:
        self._attention(layer.self_attention, f"{name}.self_attn", ("qkv", "o"))
        if name.startswith("decoder"):
            self._attention(layer.attention, f"{name}.encoder_attn", ("q", "kv", "o"))
        self._linear(layer.ffn.linear_0, f"{name}.fc1")
        self._linear(layer.ffn.linear_1, f"{name}.fc2")
        self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _attention(self, attention: Any, name: str, fusions: tuple[str, ...]) -> None:
        parts = {"q": "q_proj", "k": "k_proj", "v": "v_proj", "o": "out_proj"}
        for linear, fused in zip(attention.linear, fusions, strict=True):
            self._linear(linear, *(f"{name}.{parts[part]}" for part in fused))
        self._norm(attention.layer_norm, f"{name}_layer_norm")

    def _linear(self, linear: Any, *names: str) -> None:
        weights = [self._take(f"{name}.weight") for name in names]
        # Whisper's key projections have no bias.
        biases = [self._tensors.get(f"{n}.bias", np.zeros(len(w))) for n, w in zip(names, weights, strict=True)]
        linear.weight = np.concatenate(weights)
        linear.bias = np.concatenate(biases, dtype=np.float32)

    def _norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._take(f"{name}.weight"), self._take(f"{name}.bias")

    def _take(self, name: str) -> Any:
        return self._tensors.pop(name).astype(np.float32, copy=False)
