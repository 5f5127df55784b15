"""The user's words cut into requests, each with its mood."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from jacky_cortex.language.clauses import ADDRESS, Clause, clauses
from jacky_cortex.language.lexicon import Language
from jacky_cortex.language.meaning import FOREIGN, Meaning, Vocabulary
from jacky_cortex.language.quantities import durations, numbers

MAX_CLAUSES = 100


class Mood(Enum):
    COMMAND = auto()
    HINT = auto()
    """A complaint that asks for something: "it's too loud"."""
    WISH = auto()
    """Such as "I need a timer", and also "I want to see the world"."""
    QUESTION = auto()
    PROHIBITION = auto()
    REMARK = auto()
    SUPPOSITION = auto()
    """A "what if", a "how do I" or someone else's words."""
    FRAGMENT = auto()
    COURTESY = auto()


_SCRAPS = (Mood.FRAGMENT, Mood.COURTESY)


@dataclass(frozen=True)
class Request:
    mood: Mood
    whole: Clause
    core: Clause
    """Without the words that only make it polite; for a hint, the command that it stands for."""
    group: Clause | None = None
    """The clauses that share its verb: "open Firefox and Spotify"."""
    dictated_from: int | None = None
    """The index in `core` of the first word that a mark set apart as dictated."""

    @property
    def head(self) -> Clause:
        """Without the words that are dictated: those of a note are not commands."""
        head = self.core.part(self.core.words[: self.dictated_from])
        start = head.language.find("dictated", head.text)
        return head.cut(start.end())[0] if start else head

    def extended(self, clause: Clause) -> "Request":
        apart = self.dictated_from is None and self.core.has("dictation") and clause.link in ("", ":")
        start = len(self.core.words) if apart or clause.has("naming") else None
        whole, core = self.whole.joined(clause), self.core.joined(clause)
        return replace(self, whole=whole, core=core, dictated_from=self.dictated_from or start)


def requests(text: str, language: Language, vocabulary: Vocabulary) -> list[Request]:
    found: list[Request] = []
    unreal = retracted = False
    for clause in (piece for marked in clauses(text, language)[:MAX_CLAUSES] for piece in _run_on(marked)):
        unreal = unreal and bool(clause.link)
        request = _request(clause, vocabulary, opens=not found or not clause.link)
        last = found[-1] if found else None
        commanded = last is not None and last.mood in (Mood.COMMAND, Mood.WISH)
        if unreal or (clause.has("unreal") and not (commanded and last and last.core.has("dictation"))):
            unreal = True
            found.append(replace(request, mood=Mood.SUPPOSITION))
        elif commanded and clause.has("retraction"):
            retracted = True
        elif last and retracted and request.mood is not Mood.COURTESY:
            retracted = False
            found[-1] = request if request.mood is not Mood.FRAGMENT else _sharing(last, request)[1]
        elif last and _lists_items(last, request):
            found[-1] = replace(last, mood=Mood.COMMAND).extended(clause)
        elif last and commanded and _continues(last, request, vocabulary):
            found[-1] = last.extended(clause)
        elif last and commanded and request.mood is Mood.FRAGMENT and clause.link and _is_item(request, vocabulary):
            found[-1:] = _sharing(last, request)
        elif last and last.mood is Mood.FRAGMENT and clause.link == "," and request.mood in _SCRAPS:
            found[-1] = _request(last.whole.joined(clause), vocabulary, opens=False)
        elif last and _shares_subject(last, request):
            found.append(replace(request, mood=last.mood))
        elif request.mood is not Mood.COURTESY:
            found.append(request)
    return found[:-1] if retracted else found


def _run_on(clause: Clause) -> list[Clause]:
    """Speech comes with no commas: "firefox is stuck close it" is a remark and then a command."""
    if any(map(clause.without("courtesy").has, ("question", "unreal", "dictation"))):
        return [clause]
    if remark := clause.language.find("remark_follows", clause.text):
        lead, rest = clause.cut(remark.start())
        if not lead.without("courtesy").without("polite").has("statement"):
            return [lead, replace(rest, link=";")]
    for match in clause.language.pattern("run_on").finditer(clause.text):
        lead, rest = clause.cut(match.start())
        if (lead.has("finite") or lead.has("later")) and not any(
            map(lead.has, ("not_before_command", "polite", "prohibition"))
        ):
            return [lead, replace(rest, link=";")]
    return [clause]


def _request(clause: Clause, vocabulary: Vocabulary, *, opens: bool) -> Request:
    language = clause.language
    plain = clause.without("courtesy")
    core = plain.without("polite")
    if not core.words:
        return Request(Mood.COURTESY, clause, clause)
    meaning = vocabulary.read(core)
    request = Request(Mood.COMMAND, clause, core)
    if clause.link not in language.words["subordinate"] and not plain.has("bygone"):
        for name, command in language.hints.items():
            if plain.has(name) and (meant := _filled(command, vocabulary.read(plain))):
                return Request(Mood.HINT, clause, clauses(meant, language)[0])
    if request.head.has("prohibition"):
        return replace(request, mood=Mood.PROHIBITION)
    if clause.link in language.words["subordinate"]:
        return replace(request, mood=Mood.REMARK)
    if core.has("asks_for_words"):
        return replace(request, mood=Mood.QUESTION)
    if core.has("another"):
        return replace(request, mood=Mood.WISH)
    if len(core.words) < len(plain.words):
        object_first = core.words[0] == plain.words[0]  # "Firefox kannst du schließen"
        if object_first and (clause.asks or core.has("question") or not meaning.own_things):
            return replace(request, core=plain, mood=Mood.QUESTION if plain.has("question") else Mood.REMARK)
        if clause.asks and not (meaning.actions or meaning.things or meaning.names or core.has("imperative")):
            return replace(request, mood=Mood.QUESTION)  # "Can you swim?"
        return replace(request, mood=Mood.WISH if plain.has("wish") else Mood.COMMAND)
    return replace(
        request,
        mood=_unmarked_mood(meaning, request.head, pleads=clause.has("please") or clause.has("likewise"), opens=opens),
    )


def _filled(command: str, hint: Meaning) -> str:
    """Empty if the hint lacks what the command needs."""
    words = hint.clause.words
    things = " ".join(words[at].text for mention in hint.own_things for at in mention.at)
    values = {"things": things, "numbers": " ".join(f"{number:g}" for number in numbers(hint.clause.text))}
    return (
        "" if any(f"{{{key}}}" in command and not value for key, value in values.items()) else command.format(**values)
    )


def _unmarked_mood(meaning: Meaning, head: Clause, *, pleads: bool, opens: bool) -> Mood:
    core = meaning.clause
    if core.has("question") or core.has("status"):
        return Mood.QUESTION
    may_bid = not core.has("no_imperative")
    if may_bid and any(action.at[0] == 0 for action in meaning.actions) and not head.has("subject_first"):
        return Mood.COMMAND
    if head.has("statement"):
        return Mood.REMARK
    if core.has("surely_command") or (may_bid and (opens or pleads) and core.has("imperative")):
        return Mood.COMMAND
    if _is_clipped_command(meaning, pleads=pleads):
        return Mood.COMMAND
    return Mood.QUESTION if core.asks else Mood.FRAGMENT


def _is_clipped_command(meaning: Meaning, *, pleads: bool) -> bool:
    """One with no verb in front: "volume 30", "lights off", "a bit louder", "Firefox, please"."""
    core = meaning.clause
    directed = bool(meaning.specific_actions) and core.has("direction")
    if not (meaning.things or meaning.names):
        return core.text == ADDRESS or (directed and not meaning.others and not core.has("aside"))
    spare = 1 + bool(durations(core.text)) * 2 + any(FOREIGN in thing.senses for thing in meaning.things)
    valued = bool(meaning.things) and bool(numbers(core.text))
    return (directed or valued or pleads) and len(meaning.others) <= spare


def _continues(last: Request, request: Request, vocabulary: Vocabulary) -> bool:
    """Whether a clause is more of the command before it: its dictated words, or its value."""
    clause = request.whole
    if request.mood is Mood.COURTESY:
        return False
    if clause.has("naming"):
        return True
    meaning = vocabulary.read(request.head)
    if not last.core.has("dictation"):
        bare = not (meaning.actions or meaning.things or meaning.names)
        return request.mood is Mood.FRAGMENT and bare and clause.link not in clause.language.words["link"]
    if clause.link == ":" or last.core.has("awaits_words"):
        return True
    if request.mood is Mood.QUESTION:
        return not (clause.asks or request.core.has("asks_for_words"))
    if request.mood in (Mood.COMMAND, Mood.WISH):
        on_the_pc = meaning.own_things or durations(clause.text) or request.core.has("dictation")
        return not (meaning.actions and (on_the_pc or _is_about_it(meaning) or not (meaning.others or meaning.things)))
    return bool(clause.link)


def _lists_items(last: Request, request: Request) -> bool:
    """ "Make a list of" asks for a note if the user gives the items, and else for words."""
    if last.mood is not Mood.QUESTION or not last.core.has("listing"):
        return False
    link = request.whole.link
    return link == ":" or (bool(link) and request.mood is Mood.FRAGMENT and last.core.has("first_item"))


def _is_about_it(meaning: Meaning) -> bool:
    """In "write a note and send it" the sending is a second action; in "and put eggs in it" there is none."""
    return meaning.clause.has("passes_on") and any("write" not in action.senses for action in meaning.specific_actions)


def _is_item(fragment: Request, vocabulary: Vocabulary) -> bool:
    return len(vocabulary.read(fragment.head).others) <= (2 if fragment.core.link.isalpha() else 0)


def _sharing(last: Request, fragment: Request) -> list[Request]:
    group = (last.group or last.core).joined(fragment.core)
    return [replace(last, group=group), replace(fragment, mood=last.mood, group=group)]


def _shares_subject(last: Request, request: Request) -> bool:
    """The sentence "I often open Spotify and play jazz" holds no command."""
    clause = request.whole
    if clause.link not in clause.language.words["sequence"] or clause.words != request.core.words:
        return False
    if last.mood is Mood.PROHIBITION:
        return request.mood is Mood.FRAGMENT or clause.link in clause.language.words["alternative"]
    return last.mood in (Mood.REMARK, Mood.QUESTION) and request.mood is Mood.COMMAND and last.core.has("narration")
