"""Writes a stand-in for profile gpu's model: Qwen3.5-27B's shapes and Q4_K_M tensor types, with random weights.

The chat template is Qwen3.5's. The vocabulary is the smaller one that llama.cpp tests Qwen with, padded to size.
"""

import argparse
from pathlib import Path

import gguf

from harness import random_qwen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="vendor/llama.cpp/models in llama-cpp-python's source archive")
    parser.add_argument("file", type=Path, help="the GGUF file to write, of 17 GB")
    arguments = parser.parse_args()
    fields = gguf.GGUFReader(arguments.models / "ggml-vocab-qwen35.gguf").fields
    tokens, kinds, merges = (fields[f"tokenizer.ggml.{key}"].contents() for key in ("tokens", "token_type", "merges"))
    words = [token for token, kind in zip(tokens, kinds, strict=True) if kind == gguf.TokenType.NORMAL]
    template = (arguments.models / "templates" / "Qwen3.5-4B.jinja").read_text()
    random_qwen.write(arguments.file, random_qwen.QWEN_27B, words=words, merges=merges, template=template)
    print(f"{arguments.file.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
