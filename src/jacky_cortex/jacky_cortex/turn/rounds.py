"""The model's rounds in one turn: from a prompt to spoken sentences and calls, by way of one draft or two."""

import contextlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import Prompt, ToolCall
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.reply import ReplyParser
from jacky_cortex.phrases import phrases
from jacky_cortex.turn.prompting import Material, fitted
from jacky_cortex.turn.sentences import Sentences
from jacky_cortex.turn.telling import Telling
from jacky_cortex.turn.turn import OtherNodes, Turn
from jacky_cortex.understanding.answers import agrees
from jacky_cortex.understanding.plan import Kind, Topic
from jacky_language.detection import by_common_words, is_foreign

LONGEST_RIVAL = 300
"""Characters. A longer draft is not weighed against another, since the user would wait for both to end."""
REFRAIN = 2
"""Times that a sentence may come in one reply, with others between. Beyond that the model is in a loop."""
SECOND_TEMPERATURE = 0.9
CHAT = (Topic.CHAT, Topic.WORLD, Topic.TEXT)
"""After a request about these, no clause is taken for a deed or a reading unless it says one."""


@dataclass(frozen=True, kw_only=True)
class Manner:
    language: str
    is_new_language: bool
    """It is not that of the last turn, or not that of the prompt."""
    reads_pictures: bool
    temperature: float
    seed: int


class Rounds:
    def __init__(
        self,
        turn: Turn,
        model: LanguageModel,
        world: OtherNodes,
        manner: Manner,
        *,
        material: Callable[[], Material],
        telling: Telling,
    ) -> None:
        self._turn = turn
        self._model = model
        self._world = world
        self._manner = manner
        self._material = material
        self._telling = telling
        self.has_promised = False
        """The model said yes to a wish that no call serves, which was left unsaid."""

    def next(self, language_note: str = "") -> list[ToolCall]:
        """One round: says its sentences, and returns any calls that it wrote. It ends at a held claim.

        The model is told the language only if it starts in another: told unasked, it repeats the user's words in it.
        """
        turn, manner = self._turn, self._manner
        prompt, parser = self._prompt(language_note), ReplyParser(turn.toolbox.tools)
        with contextlib.closing(self._draft(prompt, parser)) as draft:
            first = list(islice(draft, 1))
            if language_note or turn.begun or not self._strays("".join(first)):
                self._speak(chain(first, draft), prompt, parser)
                return parser.calls
        turn.model_output.pop()
        return self.next(phrases(manner.language).answer_in)

    def _strays(self, opening: str) -> bool:
        """A small model also goes on in the language of its last reply, such as a translation."""
        turn, language = self._turn, self._manner.language
        if self._manner.is_new_language:
            return by_common_words(opening) not in (language, "")
        is_plain_talk = all(wish.about is not Topic.TEXT for wish in turn.plan) and by_common_words(turn.request)
        return bool(is_plain_talk) and is_foreign(turn.before, language) and is_foreign(opening, language)

    def _speak(self, draft: Iterable[str], prompt: Prompt, parser: ReplyParser) -> None:
        turn = self._turn
        # While an action is still owed, a false claim must be held, since that is what brings the second chance.
        only_words = turn.acted or not turn.action_requested
        for sentence in self._better(draft, prompt, parser) if turn.drafts_twice and only_words else draft:
            if self._promises(sentence):
                self.has_promised = True
                continue
            loops = sentence in turn.passed[-1:] or turn.passed.count(sentence) >= REFRAIN
            if loops or not self._telling.say(sentence):
                break
            self._let_the_voice_start()

    def _promises(self, sentence: str) -> bool:
        """To what may have been a wish, "Sure!" says that it will be done. Nothing that the model writes is."""
        turn = self._turn
        is_talk = all(wish.kind is Kind.TALK for wish in turn.plan)
        return is_talk and not turn.passed and turn.plan[-1].about is Topic.WISH and agrees(sentence)

    def _let_the_voice_start(self) -> None:
        """Beside a model that is writing, a voice takes several times as long."""
        if self._turn.transcript_id and self._turn.passed:
            self._world.await_sound(self._turn)

    def _hurried(self, sentences: Sentences) -> list[str]:
        """Somebody is listening for the first sound of this reply."""
        turn = self._turn
        is_chat = all(wish.kind is Kind.TALK and wish.about in CHAT for wish in turn.plan)
        if is_chat and not turn.begun and (clause := sentences.first_clause()) and not self._strays(clause):
            self._telling.begin(clause)
            self._let_the_voice_start()
        return sentences.ended()

    def _prompt(self, language_note: str) -> Prompt:
        turn, manner = self._turn, self._manner
        material = replace(self._material(), receipts=tuple(turn.receipts), language_note=language_note)
        return replace(
            fitted(material, self._model),
            picture=turn.picture if manner.reads_pictures else "",
            temperature=manner.temperature,
            seed=manner.seed,
            round=len(turn.model_output),
        )

    def _draft(self, prompt: Prompt, parser: ReplyParser) -> Generator[str, None, None]:
        """The sentences of one reply as they come."""
        turn, sentences = self._turn, Sentences(self._manner.language)
        turn.model_output.append("")
        pieces, has_sentence = 0, bool(turn.passed)
        with contextlib.closing(self._model.stream(prompt, turn.control)) as stream:
            for piece in stream:
                turn.mark("first_token")
                turn.model_output[-1] += piece
                pieces += 1
                whole = sentences.feed(parser.feed(piece))
                is_awaited = turn.transcript_id and not (has_sentence or whole or turn.drafts_twice)
                for sentence in self._hurried(sentences) if is_awaited else whole:
                    has_sentence = True
                    yield sentence
        ran_out = pieces >= prompt.max_tokens - 1
        yield from sentences.feed(parser.finish()) + sentences.finish(whole_only=ran_out and has_sentence)
        if ran_out:
            yield phrases(self._manner.language).cut_off

    def _better(self, draft: Iterable[str], prompt: Prompt, parser: ReplyParser) -> Iterable[str]:
        """The first draft or a second one. The second is only words: no call in it is ever run."""
        turn = self._turn
        first, whole = _opening(draft)
        if not whole or not first or parser.calls:
            return chain(first, draft)
        again = replace(
            prompt,
            temperature=max(prompt.temperature, SECOND_TEMPERATURE),
            seed=prompt.seed and prompt.seed + 1,
            round=prompt.round + 1,
        )
        second = self._rival(again)
        wins = second not in ([], first) and self._prefers(" ".join(second), to=" ".join(first))
        del turn.model_output[-2 if wins else -1]  # a replay of the turn then says what was said
        turn.mark("weighed")
        return second if wins else first

    def _rival(self, prompt: Prompt) -> list[str]:
        """Empty if the model fails, goes on too long, or wants a call, to which its words would only be a lead-in."""
        parser = ReplyParser(self._turn.toolbox.tools)
        with contextlib.suppress(JackyError), contextlib.closing(self._draft(prompt, parser)) as draft:
            sentences, whole = _opening(draft)
            if whole and not parser.calls:
                return sentences
        return []

    def _prefers(self, second: str, *, to: str) -> bool:
        first_passes, second_passes = (self._world.would_pass(self._turn, reply) for reply in (to, second))
        if not (first_passes and second_passes):
            return second_passes
        welcome = self._world.weigh(self._turn, (to, second))
        return bool(welcome) and welcome[1] > welcome[0]


def _opening(draft: Iterable[str]) -> tuple[list[str], bool]:
    """A draft's sentences up to `LONGEST_RIVAL`, and whether they are all of it."""
    sentences: list[str] = []
    for sentence in draft:
        sentences.append(sentence)
        if sum(map(len, sentences)) > LONGEST_RIVAL:
            return sentences, False
    return sentences, True
