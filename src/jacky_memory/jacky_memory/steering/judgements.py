"""Lessons from the language model's judgement of an exchange.

Interest has none: only the user can show what they want to go on about.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jacky_memory.asking.questions import Question, by_example
from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.index.ranking import Candidate
from jacky_memory.steering.exchange import Exchange, is_a_subject, statements
from jacky_memory.steering.observations import lesson, relevance_lesson

JUDGEMENT = "judgement"
PLACES_JUDGED = slice(0, 8, 2)
"""Of the ranked turns. The head has most to learn from those that are not at the top."""
MAX_READ = 400  # characters of each text


@dataclass(frozen=True)
class Rubric:
    instruction: str
    layout: str  # of a lesson's texts
    labels: Mapping[str, float]
    examples: Sequence[tuple[str, ...]]  # texts, then the answer

    def question(self, texts: Sequence[str]) -> Question:
        examples = [(self.layout.format(*given), answer) for *given, answer in self.examples]
        case = self.layout.format(*(" ".join(text[:MAX_READ].split()) for text in texts))
        return by_example(self.instruction, examples, case, {"enum": list(self.labels)})

    def label(self, answer: str) -> float | None:
        """None if the answer is none of the choices."""
        return {json.dumps(word): label for word, label in self.labels.items()}.get(answer.strip())


RUBRICS = {
    Head.APPRAISAL: Rubric(
        "Is this good news, bad news or neutral for the speaker?",
        "News: {0}",
        {"good": 1, "bad": 0, "neutral": 0.5},
        (
            ("I passed my driving test!", "good"),
            ("I am sitting in the kitchen.", "neutral"),
            ("Mein Fahrrad wurde gestohlen.", "bad"),
            ("Ich habe Urlaub bekommen.", "good"),
            ("My back hurts again.", "bad"),
            ("Ich gehe nachher einkaufen.", "neutral"),
        ),
    ),
    # A small model tells what a sentence is about far better than whether it matters.
    Head.IMPORTANCE: Rubric(
        "Say what each sentence tells about the speaker's life: family, health, work, home, hobby or plan. "
        "If it tells nothing lasting, say smalltalk.",
        "Sentence: {0}",
        {"family": 1, "health": 1, "work": 1, "home": 1, "hobby": 1, "plan": 1, "smalltalk": 0},
        (
            ("My brother lives in Graz.", "family"),
            ("It looks like rain.", "smalltalk"),
            ("Ich habe Diabetes.", "health"),
            ("Hallo, da bin ich wieder.", "smalltalk"),
            ("I collect stamps.", "hobby"),
            ("The phone is ringing.", "smalltalk"),
            ("I start at the bakery in June.", "work"),
            ("Moment, ich hole kurz meine Brille.", "smalltalk"),
            ("Wir wohnen in Ulm.", "home"),
            ("My niece's name is Pia.", "family"),
            ("Oh, how odd.", "smalltalk"),
        ),
    ),
    Head.REACTION: Rubric(
        "Is the reply helpful and kind?",
        "Request: {0}\nReply: {1}",
        {"yes": 0.6, "no": 0.2},  # less than a reply gets that the user goes on from, or dull ones would win
        (
            ("I failed my exam.", "I'm sorry. Do you want to talk about it?", "yes"),
            ("Name a fruit.", "I don't have an answer to that.", "no"),
            ("Mir geht es schlecht.", "Das Wetter ist schön.", "no"),
            ("Was ist 2 plus 2?", "Vier.", "yes"),
        ),
    ),
    # Asked for yes or no, a small model nearly always says no.
    Head.RELEVANCE: Rubric(
        "Is the reply an answer to the question, or about something else?",
        "Question: {0}\nReply: {1}",
        {"unrelated": 0, "answer": 1},
        (
            ("Where is my car?", "I parked on level 3.", "answer"),
            ("When is the dentist?", "I like jazz.", "unrelated"),
            ("Wo wohnt Eva?", "Eva zieht nach Graz.", "answer"),
            ("Was isst Tim gern?", "Tim hat ein rotes Auto.", "unrelated"),
            ("What does Sue teach?", "Sue teaches maths.", "answer"),
            ("Wann fängt der Kurs an?", "Der Kurs beginnt um acht.", "answer"),
        ),
    ),
}


def unlabelled(exchange: Exchange, recalled: Sequence[Candidate]) -> list[Lesson]:
    """The lessons that the model can label. A command and its receipt leave it nothing to judge."""
    if exchange.tools:
        return []
    found = []
    if statements(exchange.request):
        found = [lesson(exchange, head, JUDGEMENT, 0) for head in (Head.APPRAISAL, Head.IMPORTANCE)]
    elif "?" in exchange.request or is_a_subject(exchange.request):
        found = [relevance_lesson(exchange, memory, JUDGEMENT, 0) for memory in recalled[PLACES_JUDGED]]
    if exchange.said and not exchange.interrupted:
        found.append(lesson(exchange, Head.REACTION, JUDGEMENT, 0))
    return found
