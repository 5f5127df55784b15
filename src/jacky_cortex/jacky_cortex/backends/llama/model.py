"""The llama.cpp backend: prompt reuse, constrained sampling and streaming."""

import codecs
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from llguidance import LLMatcher
from numpy.typing import NDArray
from scipy.special import softmax

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.llama.context import Context
from jacky_cortex.backends.llama.grammar import reply_grammar
from jacky_cortex.backends.llama.head_cache import HeadCache
from jacky_cortex.backends.llama.reuse import shared_start
from jacky_cortex.backends.llama.weights import Weights
from jacky_cortex.backends.protocol import PLANNING_TOKENS, SMALL_PARAMETERS, LanguageModel

TOP_K = 20
WORTH_TELLING_APART = 0.1
WRITTEN_AHEAD = 10
"""Tokens: enough for most first clauses."""


@dataclass
class _Reply:
    prompt: Prompt
    sampled: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.random = np.random.default_rng(self.prompt.seed or None)


class LlamaModel(LanguageModel):
    def __init__(self, weights: Weights, *, context_tokens: int, threads: int, live: bool = True) -> None:
        self.context_tokens = min(context_tokens, weights.trained_context)
        self.small = weights.parameters < SMALL_PARAMETERS
        self.context = Context(
            weights.model, size=self.context_tokens, threads=threads, gpu=weights.gpu, yields=not live
        )
        self._weights = weights
        self._vocabulary = weights.vocabulary
        self._threads = threads
        self._live = live
        self._heads = HeadCache(weights.file)
        self._ahead: _Reply | None = None

    def count(self, prompt: Prompt) -> int:
        return len(self._vocabulary.tokens(prompt))

    def read_ahead(self, prompt: Prompt, control: Control) -> None:
        longer = replace(prompt.messages[-1], content=prompt.messages[-1].content + "#")
        self._reach(self._shared(prompt, replace(prompt, messages=(*prompt.messages[:-1], longer))), prompt, control)

    def prime(self, prompt: Prompt, control: Control) -> None:
        self._ahead = reply = _Reply(prompt)
        for _ in self._write(reply, control):
            if control.is_awaited or len(reply.sampled) >= WRITTEN_AHEAD:
                break

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        ahead, self._ahead = self._ahead, None
        return self._write(ahead if ahead and ahead.prompt == prompt else _Reply(prompt), control)

    def choose(self, prompt: Prompt, options: Sequence[str], control: Control) -> Mapping[str, float]:
        """Only where likely options start alike is a further token read."""
        vocabulary, tokens = self._vocabulary, self._fitting(prompt)
        spelt = {option: [*vocabulary.encode(option), min(vocabulary.endings)] for option in options}
        chances = dict.fromkeys(options, 1.0)
        undecided = [(0, list(options))]
        while undecided:
            depth, group = undecided.pop()
            self._reach(tokens + spelt[group[0]][:depth], prompt, control, need_logits=True)
            branches = sorted({spelt[option][depth] for option in group})
            shares = softmax(self.context.logits()[branches])
            for token, share in zip(branches, shares.tolist(), strict=True):
                alike = [option for option in group if spelt[option][depth] == token]
                chance = chances[alike[0]] * share
                is_open = len(alike) > 1 and chance > WORTH_TELLING_APART
                chances |= dict.fromkeys(alike, chance if is_open else chance / len(alike))
                undecided += [(depth + 1, alike)] * is_open
        return chances

    def forget(self) -> None:
        self.context.clear()
        self._ahead = None

    def for_planning(self, *, live: bool, tokens: int = PLANNING_TOKENS) -> LanguageModel:
        return LlamaModel(self._weights, context_tokens=tokens, threads=self._threads, live=live)

    def for_background(self) -> LanguageModel:
        size = min(self.context_tokens, max(3072, self.context_tokens // 2))
        return LlamaModel(self._weights, context_tokens=size, threads=self._threads, live=False)

    def _write(self, reply: _Reply, control: Control) -> Generator[str, None, None]:
        """From the reply's start. What it has sampled already costs nothing."""
        prompt, known = reply.prompt, iter(tuple(reply.sampled))
        tokens = self._fitting(prompt)
        room = min(prompt.max_tokens, self.context_tokens - len(tokens))
        matcher = self._matcher(prompt)
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        fresh: list[int] = []
        started = False
        while True:
            forced = matcher.compute_ff_tokens()
            matcher.consume_tokens(forced)
            fresh += forced
            room -= len(fresh)
            yield from (decoder.decode(self._vocabulary.piece(token)) for token in fresh)
            if matcher.is_stopped() or room <= 0:
                return
            tokens += fresh
            if (token := next(known, None)) is None:
                if started:
                    self.context.read(fresh, control)
                else:
                    self._reach(tokens, prompt, control, need_logits=True)
                started, token = True, self._next_token(reply, matcher)
            if token in self._vocabulary.endings or not matcher.consume_token(token):
                return
            fresh = [token]

    def _next_token(self, reply: _Reply, matcher: LLMatcher) -> int:
        logits = self.context.logits()
        for word, weight in () if reply.sampled else reply.prompt.openings.items():
            logits[self._vocabulary.encode(word)[0]] += weight
        allowed = np.frombuffer(matcher.compute_logit_bias(), np.uint8) > 0
        reply.sampled.append(_sample(logits, allowed, reply.prompt.temperature, reply.random))
        return reply.sampled[-1]

    def _fitting(self, prompt: Prompt) -> list[int]:
        tokens = self._vocabulary.tokens(prompt)
        if len(tokens) >= self.context_tokens:
            raise JackyError(f"The prompt has {len(tokens):,} tokens, and the context only {self.context_tokens:,}.")
        return tokens

    def _reach(self, tokens: Sequence[int], prompt: Prompt, control: Control, *, need_logits: bool = False) -> None:
        """Have the context hold exactly `tokens`, reading as few as it can."""
        context = self.context
        if context.has_logits and context.tokens == tokens:
            return
        context.keep_for(tokens[:-1] if need_logits else tokens, close_gaps=self._live and not prompt.planning)
        if self._live or prompt.head_messages:  # a job's system text may be personal, unless the job says otherwise
            examples = prompt.messages[: prompt.head_messages]
            bare = Prompt(system=prompt.system, tools=prompt.tools, messages=(*examples, Message("user", "?")))
            other = replace(bare, messages=(*examples, Message("user", "#"))) if examples else replace(bare, facts="?")
            head = tokens[: shared_start(tokens, self._shared(bare, other))]
            if len(context.tokens) < len(head) and not self._heads.restore(context, head):
                context.read(head[len(context.tokens) :], control)
                self._heads.store(context)
        if not context.rewinds:
            # The next prompt repeats this one up to the user's newest words, or only to the window if that slides.
            newest = max((i for i, m in enumerate(prompt.messages) if m.role == "user"), default=0)
            for kept in sorted({0, newest}):
                next_prompt = replace(prompt, messages=(*prompt.messages[:kept], Message("user", "#")))
                settled = shared_start(tokens[:-1], self._vocabulary.tokens(next_prompt))
                if settled >= len(context.tokens):
                    context.read(tokens[len(context.tokens) : settled], control)
                    context.checkpoint()
        context.read(tokens[len(context.tokens) :], control, ahead=not need_logits)

    def _shared(self, one: Prompt, other: Prompt) -> list[int]:
        tokens = self._vocabulary.tokens(one)
        return tokens[: shared_start(tokens, self._vocabulary.tokens(other))]

    def _matcher(self, prompt: Prompt) -> LLMatcher:
        vocabulary = self._vocabulary
        grammar = reply_grammar(prompt, style=vocabulary.template.style, special_tokens=vocabulary.special_tokens)
        matcher = LLMatcher(vocabulary.matching, grammar, log_level=0)
        if matcher.is_error():
            raise JackyError(f"A schema cannot be enforced: {matcher.get_error().splitlines()[0][:200]}")
        return matcher


def _sample(
    logits: NDArray[np.float32], allowed: NDArray[np.bool_], temperature: float, random: np.random.Generator
) -> int:
    scores = np.where(allowed[: len(logits)], logits, -np.inf)
    if temperature <= 0:
        return int(scores.argmax())
    best = np.argpartition(scores, -TOP_K)[-TOP_K:]
    return int(best[np.argmax(scores[best] / temperature + random.gumbel(size=TOP_K))])
