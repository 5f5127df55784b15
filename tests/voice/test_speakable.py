import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_voice.language import language
from jacky_voice.speaking.clauses import clauses
from jacky_voice.speaking.speakable import speakable


def said(text, code="en"):
    return " ".join(word.said for word in speakable(text, code) if word.said)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("**Sure!** Use `ls` or _this_.", "Sure! Use ls or this."),
        ("## Steps\n- one\n- two", "Steps one two"),
        ("Done 🎉👨‍👩‍👧 ❤️!", "Done !"),
        ("See [the manual](https://example.com/a).", "See the manual."),
        ("Open https://www.example.com/a?b=1, please.", "Open example dot com, please."),
        ("Write to ann@example.org.", "Write to ann at example dot org."),
        (
            "$3.50, $1, £0.05, 12 € or $2 million",
            "3 dollars and 50 cents, one dollar, 5 pence, 12 euros or 2 million dollars",
        ),
        ("It is -5 °C, 40% and 1 km.", "It is minus 5 degrees Celsius, 40 percent and one kilometre."),
        ("At 9:05, 14:30 or 7:00.", "At 9 oh 5, 14 30 or 7 o'clock."),
        ("On 2031-03-09, for 3-5 days.", "On March 9, 2031, for 3 to 5 days."),
        ("Dr. Lee has 2*3 = 6, e.g. 3.14.", "Doctor Lee has 2 times 3 equals 6, for example 3.14."),
        ("Call 555-123-4567.", "Call 555-123-4567."),
    ],
)
def test_english_is_read_as_a_person_would(written, spoken):
    assert said(written) == spoken


def test_german_is_read_as_a_person_would():
    assert said("Das sind z. B. 3,50 € um 14:30 Uhr.", "de") == "Das sind zum Beispiel 3 Euro und 50 Cent um 14 Uhr 30."
    assert (
        said("Heute ist der 3. Mai, bis zum 21. Mai.", "de")
        == "Heute ist der dritte Mai, bis zum einundzwanzigsten Mai."
    )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("a1 0.,:$€%*[]()-/😀\n°\u0301ßz"), st.sampled_from(["en", "de"]))
def test_every_written_word_is_kept_for_the_history(text, code):
    parts = clauses(speakable(text, code), language(code), opening=True)
    assert " ".join(word.written for clause in parts for word in clause) == " ".join(text.split())


def split(text, opening):
    return [" ".join(w.written for w in c) for c in clauses(speakable(text, "en"), language("en"), opening=opening)]


def test_only_the_opening_clause_may_be_short():
    text = "Sure, I can do that, if you like."
    assert split(text, opening=True) == ["Sure,", "I can do that,", "if you like."]
    assert split(text, opening=False) == ["Sure, I can do that,", "if you like."]


def test_text_without_marks_is_broken_before_it_outgrows_a_voice():
    assert max(map(len, split("word " * 500, opening=False))) <= 200
    assert len(said("x" * 100_000)) == 80
