"""Starts llama.cpp, quietly."""

import logging
from functools import cache

import llama_cpp


@cache
def start_library() -> None:
    # The binding prints llama.cpp's log at this logger's level. Jacky reports each fault itself, in one line.
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
    llama_cpp.llama_backend_init()


def has_gpu() -> bool:
    start_library()
    return bool(llama_cpp.llama_supports_gpu_offload())
