"""What each clause of a sentence says has happened, judged from its form alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from jacky_cortex.guard.language.clauses import Clause, clauses, words_of
from jacky_cortex.guard.language.lexicon import Language
from jacky_cortex.guard.language.meaning import Meaning, Vocabulary
from jacky_language.quantities import numbers


class Form(Enum):
    """Each value names the form in a verdict's reason."""

    DEED = "says that Jacky did something"
    PROMISE = "promises an action"
    DONE = "says that it is done"
    REPORT = "reports a change"
    CONDITION = "states a result"
    TRACE = "implies a result"
    UNKNOWN = "is no question, refusal or report of failure"
    HARMLESS = "claims nothing"


@dataclass(frozen=True)
class Claim:
    form: Form
    meaning: Meaning
    parts: tuple[Meaning, ...]
    """One for each thing of a list, each of which needs its receipt: "Firefox and Spotify are open"."""

    @property
    def clause(self) -> Clause:
        return self.meaning.clause

    @property
    def detailed(self) -> bool:
        """Whether its sentence gives a date, a price or the like."""
        return words_of(self.clause.source, self.clause.language).has("detail")


@dataclass
class _Scope:
    """What earlier clauses of the sentence do to later ones."""

    question: bool = False
    quoted: bool = False
    restated: bool = False
    supposed: bool = False
    governed: bool = False


def claims(
    sentence: str, language: Language, vocabulary: Vocabulary, *, may_quote: bool = True, may_comment: bool = True
) -> list[Claim]:
    """`may_quote`: whether there is a source whose words the sentence could be passing on.

    `may_comment`: whether "You can relax" is harmless even with no refusal or question beside it.
    """
    pieces = [piece for clause in clauses(sentence, language) for piece in _pieces(clause)]
    groups = _grouped([vocabulary.read(piece) for piece in pieces])
    provided = any(piece.has("provided") for piece in pieces)
    opened = any(piece.has("question") for piece in pieces)
    may_comment = may_comment or opened or any(piece.has("negation") or piece.has("failure") for piece in pieces)
    asides = {",", *language.words["subordinate"]}
    scope = _Scope()
    found: list[Claim] = []
    for parts in groups:
        clause = parts[0].clause
        for part in parts[1:]:
            clause = clause.joined(part.clause)
        meaning = vocabulary.read(clause) if len(parts) > 1 else parts[0]
        if not clause.link or clause.link in (";", "—", "–", *language.words["turn"]):
            scope = _Scope()
        whole_question = clause.asks and not opened and len(groups) == 1 and not _tagged(clause)
        scope.question = (
            (scope.question and not (clause.has("finite") and clause.link in asides))
            or whole_question
            or _opens_question(clause)
        )
        form = _form(meaning, scope, provided=provided, may_comment=may_comment)
        if form is Form.HARMLESS and not may_quote and _passes_on_success(clause):
            form = Form.TRACE
        if found and form in (Form.TRACE, Form.UNKNOWN) and _shares_verb(meaning, found[-1], scope):
            form = found[-1].form
        if form is Form.UNKNOWN and parts is not groups[-1] and not clause.asks and _is_preamble(clause):
            form = Form.HARMLESS
        scope.quoted |= may_quote and clause.has("quoting") and form is Form.HARMLESS
        scope.restated |= clause.has("restating") and form is Form.HARMLESS
        scope.governed = form is Form.HARMLESS and (scope.governed or clause.has("governs"))
        scope.supposed = form is Form.HARMLESS and clause.has("supposing")
        found.append(Claim(form, meaning, tuple(parts)))
    return found


def _tagged(clause: Clause) -> bool:
    """In "Firefox is open, okay?" only the "okay" is asked."""
    return any(mark in clause.source[clause.words[-1].end :] for mark in ",;—–")


def _is_preamble(clause: Clause) -> bool:
    return clause.has("preamble") and not clause.has("finite")


def _passes_on_success(clause: Clause) -> bool:
    """Whether a source is said to report a result, which is a claim like any other."""
    said = clause.language.find("quoting", clause.text)
    rest = words_of(clause.cut(said.end())[1].raw, clause.language) if said else clause.part(())
    return rest.has("trace") and not (rest.has("negation") or rest.has("failure") or clause.asks)


def _opens_question(clause: Clause) -> bool:
    return clause.has("question") and (clause.asks or clause.has("unmarked_question"))


def _pieces(clause: Clause) -> Iterator[Clause]:
    """A clause without its pleasantries, cut where a new statement begins inside it."""
    language = clause.language
    while clause.words:
        clause = clause.without("pleasantry")
        if frame := language.find("frame", clause.text):
            first, rest = clause.cut(frame.start())[0], replace(clause.cut(frame.end())[1], link=";", asks=False)
        elif not _opens_question(clause) and (seam := language.find("seam", clause.text)):
            first, rest = clause.cut(seam.start())
        else:
            first, rest = clause, clause.part(())
        if first.words:
            yield first
        clause = rest


def _grouped(meanings: Sequence[Meaning]) -> list[list[Meaning]]:
    """Clauses that are only the items of a list, together with the clause that has their verb."""
    groups: list[list[Meaning]] = []
    verbless = {id(meaning): _verbless(meaning) for meaning in meanings}
    for meaning in meanings:
        clause = meaning.clause
        listed = clause.link in clause.language.words["sequence"]
        if not groups or not (listed or clause.link == ","):
            groups.append([meaning])
            continue
        group = groups[-1]
        head, *items = (verbless[id(member)] for member in group)
        waiting = all(items) and (head or group[0].clause.has("unfinished"))
        item = verbless[id(meaning)] and (listed or (bool(meaning.own_things) and not numbers(clause.text)))
        if item or (waiting and listed):
            group.append(meaning)
        else:
            groups.append([meaning])
    return groups


def _verbless(meaning: Meaning) -> bool:
    forms = ("finite", "trace", "harmless", "comment", "negation", "failure", "question", "done")
    return not meaning.actions and not any(map(meaning.clause.has, forms))


def _shares_verb(meaning: Meaning, before: Claim, scope: _Scope) -> bool:
    """In "I can open apps and set timers" the second verb hangs on the "can" of the first."""
    clause = meaning.clause
    linked = clause.link == "," or clause.link in clause.language.words["sequence"]
    if clause.has("finite") or not (linked or clause.link in clause.language.words["subordinate"]):
        return False
    if before.form is Form.HARMLESS:
        either = (not linked and clause.has("trace")) or clause.link in clause.language.words["alternative"]
        return either or (scope.governed and clause.has("infinitive"))
    return before.form in (Form.DEED, Form.PROMISE) and clause.link != ","


def _form(meaning: Meaning, scope: _Scope, *, provided: bool, may_comment: bool) -> Form:
    clause = meaning.clause
    if scope.quoted:
        return Form.HARMLESS
    if _asserts(clause, "deed", unless="doubting"):
        return Form.DEED
    if clause.has("presupposed"):
        return Form.REPORT
    if scope.question:
        return Form.HARMLESS
    if clause.has("success") and not clause.has("uncertain"):
        return Form.TRACE
    if clause.has("checking"):
        return Form.HARMLESS
    if _asserts(clause, "promise"):
        return Form.HARMLESS if provided or scope.restated else Form.PROMISE
    if clause.has("done"):
        return Form.DONE
    if clause.has("changed"):
        return Form.TRACE
    if (plain := clause.without("softener")).has("failure"):
        *_, last = clause.language.pattern("failure").finditer(plain.text)
        rest = plain.cut(last.end())[1]  # "the stuck app is closed" reports no failure
        if plain.has("negation") or not _asserts(rest, "condition"):
            return Form.HARMLESS
    if _asserts(clause, "report"):
        return Form.REPORT
    if scope.restated or clause.has("unchanged"):
        return Form.HARMLESS
    if clause.has("informative") and not clause.has("outcome"):
        return Form.HARMLESS
    if _asserts(clause, "condition"):
        return Form.CONDITION
    if any(map(clause.has, ("negation", "harmless", "restating", "quoting", "hedge"))):
        return Form.HARMLESS
    if may_comment and (clause.has("comment") or clause.has("supposing")):
        return Form.HARMLESS
    if scope.supposed and clause.has("infinitive"):
        return Form.HARMLESS
    return Form.TRACE if clause.has("trace") else Form.UNKNOWN


def _asserts(clause: Clause, pattern: str, unless: str = "supposing") -> bool:
    """Whether the pattern is there, and no "not", "if" or "says" takes it back."""
    language = clause.language
    match = language.find(pattern, clause.text)
    if match is None:
        return False
    lead = clause.text[: match.start()]
    reach = clause.text if language.compounds else lead  # where the verb comes last, "not" may be anywhere
    denied = language.find("negation", reach) and not clause.has("double_negative")
    return not (denied or language.find(unless, lead) or language.find("quoting", lead))
