"""One llama.cpp context and the tokens that it has read."""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llama_cpp as ll
import numpy as np
from numpy.typing import NDArray

from jacky_common.errors import JackyError
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.llama import reuse

_ABORTED = 2
_ROWS = 4
"""llama.cpp's CPU kernels take so many tokens at once, and the rest one by one: three cost more than four."""
_PARTIAL_STATE = ll.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY


class Context:
    def __init__(self, model: Any, *, size: int, threads: int, gpu: bool, yields: bool = False) -> None:
        self._yields = yields
        """It is a background job's, which even in mid-token must leave the cores to a live turn."""
        # A GPU cannot be stopped inside a chunk, but takes one in a moment.
        self._chunk = 512 if gpu else 64
        options = ll.llama_context_default_params()
        options.n_ctx = size
        options.n_batch = options.n_ubatch = self._chunk
        options.n_outputs_max = 1  # or room is set aside for the logits of a whole chunk
        if not gpu:  # there flash attention reads a long text a quarter faster, but a turn's few tokens a third slower
            options.flash_attn_type = ll.LLAMA_FLASH_ATTN_TYPE_DISABLED
        options.n_threads = options.n_threads_batch = threads
        context = ll.llama_init_from_model(model, options)
        if not context:
            raise JackyError(f"There is not enough memory for a context of {size:,} tokens. Lower context_tokens.")
        self._context, self._size, self._gpu = context, size, gpu
        self._memory: Any = ll.llama_get_memory(context)
        self._vocabulary_size = ll.llama_vocab_n_tokens(ll.llama_model_get_vocab(model))
        self._control: Control | None = None
        self._abort = ll.ggml_abort_callback(lambda _: self._control is not None and self._control.must_break_off())
        self._checkpoints: list[tuple[int, Any]] = []
        self.rewinds = not (ll.llama_model_is_hybrid(model) or ll.llama_model_is_recurrent(model))
        """False for a model with recurrent layers, which can go back only to a checkpoint."""
        self.tokens: list[int] = []
        self._read_to: list[int] = []

    @property
    def has_logits(self) -> bool:
        """Those that follow `tokens`."""
        return bool(self.tokens) and self._read_to == self.tokens

    def keep_for(self, wanted: Sequence[int], *, close_gaps: bool) -> None:
        """Drop what does not lead to `wanted`. Afterwards `tokens` is a start of it."""
        if close_gaps and self.rewinds and ll.llama_memory_can_shift(self._memory):
            while cut := reuse.gap(self.tokens, wanted):
                ll.llama_memory_seq_rm(self._memory, 0, cut.start, cut.stop)
                ll.llama_memory_seq_add(self._memory, 0, cut.stop, -1, -len(cut))
                del self.tokens[cut.start : cut.stop]
        self._truncate(reuse.shared_start(self.tokens, wanted))

    def read(self, tokens: Sequence[int], control: Control, *, ahead: bool = False) -> None:
        """Append tokens. If it is cancelled, the chunks that were finished stay; to read `ahead` they are short."""
        done, size = 0, self._chunk // 4 if ahead else self._chunk
        while done < len(tokens):
            control.proceed()
            chunk = tokens[done : done + size]
            # The callback takes Python's lock for each graph node, which only a long computation is worth.
            self._control, self._read_to = control, []
            abort = self._abort if (len(chunk) > 4 or self._yields) and self.rewinds else ll.ggml_abort_callback()
            ll.llama_set_abort_callback(self._context, abort, ctypes.c_void_p())
            status = self._decode(chunk)
            if status == _ABORTED:
                ll.llama_memory_seq_rm(self._memory, 0, len(self.tokens), -1)
            elif status:
                self.clear()
                raise JackyError(f"The language model failed while reading (llama.cpp status {status}).")
            else:
                self.tokens += chunk
                self._read_to = list(self.tokens)
                done += len(chunk)

    def logits(self) -> NDArray[np.float32]:
        return np.ctypeslib.as_array(ll.llama_get_logits_ith(self._context, -1), (self._vocabulary_size,)).copy()

    def checkpoint(self) -> None:
        """Make the present position one that a model with recurrent layers can return to.

        Only the first and the newest are kept, since each is a copy of the whole recurrent state.
        """
        if self._checkpoints and self._checkpoints[-1][0] == len(self.tokens):
            return
        del self._checkpoints[1:]
        size = ll.llama_state_seq_get_size_ext(self._context, 0, _PARTIAL_STATE)
        state = (ctypes.c_uint8 * size)()
        ll.llama_state_seq_get_data_ext(self._context, state, size, 0, _PARTIAL_STATE)
        self._checkpoints.append((len(self.tokens), state))

    def save(self, file: Path) -> bool:
        array = (ll.llama_token * len(self.tokens))(*self.tokens)
        return bool(ll.llama_state_seq_save_file(self._context, bytes(file), 0, array, len(array)))

    def load(self, file: Path, tokens: Sequence[int]) -> bool:
        """Become the state that was saved after reading `tokens`, or else empty."""
        self._truncate(0)
        array, count = (ll.llama_token * len(tokens))(), ctypes.c_size_t()
        if ll.llama_state_seq_load_file(self._context, bytes(file), 0, array, len(array), ctypes.pointer(count)):
            self.tokens = list(array[: count.value])
        if self.tokens != list(tokens):
            self.clear()
        return bool(self.tokens)

    def clear(self) -> None:
        ll.llama_memory_clear(self._memory, True)
        self.tokens, self._checkpoints, self._read_to = [], [], []

    def _decode(self, chunk: Sequence[int]) -> int:
        """Fillers round the chunk up. No token sees those after it, so they change nothing, and are dropped again."""
        end, fillers = len(self.tokens) + len(chunk), -len(chunk) % _ROWS
        if self._gpu or not self.rewinds or fillers == _ROWS - 1 or end + fillers > self._size:
            fillers = 0
        count = len(chunk) + fillers
        tokens, wanted = (ll.llama_token * count)(*chunk), (ctypes.c_int8 * count)()
        wanted[len(chunk) - 1] = 1
        batch = ll.llama_batch_get_one(tokens, count)
        batch.logits = wanted
        status = ll.llama_decode(self._context, batch)
        if fillers:
            ll.llama_memory_seq_rm(self._memory, 0, end, -1)
        return int(status)

    def _truncate(self, length: int) -> None:
        if length == len(self.tokens):
            return
        self._checkpoints = [checkpoint for checkpoint in self._checkpoints if checkpoint[0] <= length]
        if not self.rewinds:
            length, state = self._checkpoints[-1] if self._checkpoints else (0, None)
            if state and not ll.llama_state_seq_set_data_ext(self._context, state, len(state), 0, _PARTIAL_STATE):
                length = 0
        if length and ll.llama_memory_seq_rm(self._memory, 0, length, -1):
            del self.tokens[length:]
        else:
            ll.llama_memory_clear(self._memory, False)
            self.tokens, self._checkpoints = [], []
