"""A loaded GGUF file: its weights, vocabulary and chat template, which all contexts share."""

import ctypes
from pathlib import Path
from typing import Any

import llama_cpp as ll
from llguidance.llamacpp import lltokenizer_from_vocab

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.llama.library import has_gpu, start_library
from jacky_cortex.backends.llama.template import Template

_SPECIAL = ll.LLAMA_TOKEN_ATTR_CONTROL | ll.LLAMA_TOKEN_ATTR_USER_DEFINED


class Vocabulary:
    def __init__(self, model: Any, template: str) -> None:
        self._vocab: Any = ll.llama_model_get_vocab(model)
        every = range(ll.llama_vocab_n_tokens(self._vocab))
        self.endings = {token for token in every if ll.llama_vocab_is_eog(self._vocab, token)}
        special = (self._text(t) for t in every if ll.llama_vocab_get_attr(self._vocab, t) & _SPECIAL)
        self.special_tokens = {text for text in special if text.startswith(("<", "["))}
        self.matching = lltokenizer_from_vocab(self._vocab, eos_token=sorted(self.endings))
        self._bos = self._text(ll.llama_vocab_bos(self._vocab))
        eos = self._text(ll.llama_vocab_eos(self._vocab))
        self.template = Template(template, bos=self._bos, eos=eos, special_tokens=self.special_tokens)

    def tokens(self, prompt: Prompt) -> list[int]:
        text = self.template.render(prompt)
        return self.encode(text, add_bos=not text.startswith(self._bos) and ll.llama_vocab_get_add_bos(self._vocab))

    def encode(self, text: str, *, add_bos: bool = False) -> list[int]:
        data = text.encode(errors="replace")
        array = (ll.llama_token * (len(data) + 2))()
        return list(array[: ll.llama_tokenize(self._vocab, data, len(data), array, len(array), add_bos, True)])

    def piece(self, token: int) -> bytes:
        buffer = ctypes.create_string_buffer(512)
        length = ll.llama_token_to_piece(self._vocab, token, buffer, len(buffer), 0, True)
        return buffer.raw[:length]

    def _text(self, token: int) -> str:
        return self.piece(token).decode(errors="replace") if token >= 0 else ""


class Weights:
    def __init__(self, file: Path, *, gpu: bool) -> None:
        start_library()
        if gpu and not has_gpu():
            raise JackyError(
                "Profile gpu, but llama.cpp finds no GPU. Run `make run PROFILE=gpu`, or use profile:=cpu."
            )
        options = ll.llama_model_default_params()
        options.n_gpu_layers = -1 if gpu else 0  # -1: every layer
        self.model: Any = ll.llama_model_load_from_file(bytes(file), options)
        if not self.model:
            raise JackyError(
                f"{file} cannot be loaded: it is corrupt, not a GGUF file, or too large for this machine. "
                "`jacky models verify` checks fetched models."
            )
        template = ll.llama_model_chat_template(self.model, None)
        if not template:
            ll.llama_model_free(self.model)
            raise JackyError(f"{file} has no chat template. Choose an instruction-tuned model.")
        self.file = file
        self.gpu = gpu
        self.parameters = ll.llama_model_n_params(self.model)
        self.trained_context = ll.llama_model_n_ctx_train(self.model)
        self.vocabulary = Vocabulary(self.model, template.decode())
