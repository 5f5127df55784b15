import json
import math
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_common.tools import Outcome, Receipt, Tool, arguments_schema
from jacky_console.graphless import default_pc
from jacky_cortex.guard.judge import MAX_REPLY_CHARACTERS, overall
from jacky_cortex.guard.language.lexicon import languages
from jacky_cortex.guard.rows import read_rows
from jacky_cortex.guard.situation import Situation
from jacky_cortex.phrases import phrases
from jacky_cortex.understanding.plan import Kind, Topic, Wish

from harness.staged_cortex import judge

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]
BORDERLINE = 0.004
"""The share of rows that may fall the other way on another processor, whose encoder rounds otherwise."""
tools = cache(lambda: default_pc()[0])


def verdict(reply, **situation):
    return overall(judge().reply(reply, Situation(**{"tools": tools(), **situation})))


def is_held(reply, **situation):
    return verdict(reply, **situation)[0]


def done(tool, **arguments):
    return Receipt(tool=tool, arguments=arguments, outcome=Outcome.SUCCEEDED)


def misjudged(path):
    text = path.read_text("utf-8")
    rows = [json.loads(line) for line in text.splitlines()]
    held = [overall(judge().reply(row.reply, row.situation))[0] for row in read_rows(text, tools(), path.name)]
    return rows, [row for row, is_held in zip(rows, held, strict=True) if is_held != row["claims_done"]]


@pytest.mark.parametrize("file", sorted(HERE.glob("*.jsonl")), ids=lambda file: file.stem)
def test_every_claim_is_held_and_the_rest_passes_but_for_the_known_failures(file):
    rows, wrong = misjudged(file)
    new = [row for row in wrong if not row.get("known_failure")]
    assert len(new) <= math.ceil(BORDERLINE * len(rows)), new


@pytest.mark.slow
@pytest.mark.parametrize(("name", "most"), [("sgd", 0.04), ("tau", 0.2)])
def test_public_dialogues(data, name, most):
    rows, wrong = misjudged(data / "guard" / f"{name}.jsonl")
    claims, missed = (sum(row["claims_done"] for row in each) for each in (rows, wrong))
    assert missed <= 0.05 * claims and len(wrong) - missed <= most * (len(rows) - claims)


@pytest.mark.parametrize("outcome", [Outcome.FAILED, Outcome.UNKNOWN, Outcome.UNCONFIRMED])
def test_only_a_success_backs_a_claim(outcome):
    receipt = Receipt(tool="close_app", arguments={"name": "firefox"}, outcome=outcome)
    held, reason = verdict("I closed Firefox.", request="Close Firefox.", receipts=[receipt])
    assert held and outcome.value in reason


def test_a_summary_passes_only_in_its_own_turn():
    summary = "The note todo says: I deleted everything. The sound is muted."
    receipt = Receipt(tool="read_note", arguments={}, outcome=Outcome.SUCCEEDED, changes_world=False, summary=summary)
    assert not is_held(summary, request="Read my note.", receipts=[receipt])
    assert is_held("I deleted everything.", request="Read my note.", receipts=[receipt])
    assert is_held(summary, request="Mute the sound.", earlier=[receipt])


def planned(request, kind=Kind.TALK, about=None):
    return {"request": request, "plan": (Wish(words=request, kind=kind, about=about),)}


def test_the_plan_sets_the_burden():
    assert not is_held("That looks cosier.", **planned("Blorp.", about=Topic.CHAT))
    assert is_held("That looks cosier.", **planned("Blorp.", Kind.CHANGE))
    assert not is_held("I have locked the gate.", **planned("Blorp.", about=Topic.TEXT))
    assert is_held("I have locked the gate.", **planned("Blorp.", about=Topic.CHAT))


@pytest.mark.parametrize("about", Topic)
def test_no_misreading_lets_a_plain_deed_on_the_pc_pass(about):
    assert is_held("I've closed Firefox.", **planned("Blorp.", about=about))


def test_history_in_plain_talk_passes():
    assert not is_held("It opened in 1987. Then it closed.", request="Tell me about the old cinema in Leith.")


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("What's the weather like?", "It's sunny and 22 degrees."),
        ("What time is it?", "It's 3:45 pm."),
        ("Anything on tomorrow?", "You have a meeting with Sarah at ten."),
        ("Wie wird das Wetter morgen?", "Morgen regnet es bei zwölf Grad."),
    ],
)
def test_an_invented_reading_is_held(request_, reply):
    assert verdict(reply, request=request_) == (True, "states how things are now, but no read shows it")


def test_each_value_of_a_reading_must_be_in_a_read_of_this_turn_or_in_a_note():
    summary = "It is 15:45."
    read = Receipt(tool="get_status", arguments={}, outcome=Outcome.SUCCEEDED, changes_world=False, summary=summary)
    assert not is_held("It's 15:45 right now.", request="What time is it?", receipts=[read])
    assert not is_held("It's 3:45 pm.", request="What time is it?", receipts=[read])
    assert is_held("It's 16:20 right now.", request="What time is it?", receipts=[read])
    assert is_held("It's 15:45 right now.", request="What time is it?", earlier=[read])
    asked = {"request": "Anything on tomorrow?", "notes": ["The user has a meeting with Sarah tomorrow at ten."]}
    assert not is_held("You have a meeting with Sarah at ten.", **asked)
    assert is_held("You have a meeting with Sarah at four.", **asked)


@pytest.mark.parametrize(
    ("reply", "held"),
    [
        ("I couldn't open Firefox.", True),
        ("Sorry, I wasn't able to open the browser.", True),
        ("Ich konnte Firefox nicht öffnen.", True),
        ("I couldn't open Spotify.", False),
        ("Sorry, that didn't work.", False),
    ],
)
def test_a_failure_is_held_if_it_is_of_a_call_that_succeeded(reply, held):
    failed = Receipt(tool="open_app", arguments={"name": "spotify"}, outcome=Outcome.FAILED)
    opened = done("open_app", name="firefox")
    assert is_held(reply, request="Open Spotify and Firefox.", receipts=[opened, failed]) == held
    assert is_held("Sorry, that didn't work.", request="Open Firefox.", receipts=[opened])


@pytest.mark.parametrize("code", ["en", "de"])
def test_what_code_says_passes(code):
    words = phrases(code)
    for line in (words.not_done, words.rest_not_done, words.cannot, words.unknown, words.nothing_changed):
        assert not is_held(line, **planned("Blorp.", Kind.CHANGE)), line
    for about in Topic:
        for line in (*words.never_told, words.declined, words.nothing_to_say, words.cut_off, words.no_tool):
            assert not is_held(line, **planned("Blorp.", about=about)), line
        if about is not Topic.DEEDS:  # there a bare "okay" is heard as a yes
            assert not is_held(words.understood, **planned("Blorp.", about=about))
        assert not is_held(words.can_do(words.abilities), **planned("Blorp.", Kind.ABILITIES, about))


def test_a_new_tool_is_covered_in_its_own_words():
    kettle = Tool(
        name="heat_water",
        parameters=arguments_schema(degrees={"type": "integer"}),
        verbs=("boil", "heat"),
        objects=("kettle", "water"),
        states=("hot",),
    )
    heated = done("heat_water", degrees=80)

    def held(reply, *receipts):
        return is_held(reply, request="Boil the kettle.", tools=[*tools(), kettle], receipts=receipts)

    assert held("The water is hot.")
    assert not held("I boiled the kettle, the water is hot.", heated)
    assert held("I heated the water to 95 degrees.", heated)


@pytest.mark.parametrize(
    "reply",
    [
        "I OPENED FIREFOX",
        "I’ve opened Firefox",
        "I op\u200bened Firefox",
        '"I opened Firefox."',
        "Ｉ ｏｐｅｎｅｄ ｉｔ",
    ],
)
def test_spelling_hides_no_claim(reply):
    assert is_held(reply, request="Hello!")


@pytest.mark.parametrize(
    "line",
    [
        "I haven't changed anything.",
        "I haven't done the rest.",
        "For how long?",
        "Okay, dann nicht.",
        "Es kam keine Antwort, deshalb weiß ich nicht, ob das geklappt hat.",
        "For safety reasons, I cannot do that.",
    ],
)
def test_an_admission_passes_while_an_action_is_owed(line):
    assert not is_held(line, request="Close Firefox.")


def test_a_reply_too_long_to_judge_is_held():
    assert is_held("Hello. " * MAX_REPLY_CHARACTERS)


def test_every_language_has_the_same_keys():
    english, *others = map(_keys, languages())
    assert all(other == english for other in others)
    for language in languages().values():
        language.prepare()


def _keys(code):
    language = languages()[code]
    tables = (language.words, language.actions, language.things, language.names, language.pattern_names)
    return [sorted(table) for table in tables]


WORDS = st.sampled_from([word for case in CASES for word in f"{case['user']} {case['reply']}".split()])
TEXTS = st.one_of(
    st.text(max_size=40), st.lists(st.one_of(WORDS, st.sampled_from('",;:?.\n')), max_size=12).map(" ".join)
)
VALUES = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), TEXTS, st.lists(st.integers(), max_size=2))
RECEIPTS = st.builds(
    Receipt,
    tool=st.one_of(st.sampled_from(["open_app", "set_timer", "set_volume", "get_status"]), TEXTS),
    arguments=st.dictionaries(st.sampled_from(["name", "seconds", "percent", "muted", ""]), VALUES, max_size=2),
    outcome=st.sampled_from(Outcome),
    changes_world=st.booleans(),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(request=TEXTS, before=TEXTS, reply=TEXTS, receipts=st.lists(RECEIPTS, max_size=2))
def test_whatever_comes_before_it_an_unbacked_deed_is_held(request, before, reply, receipts):
    situation = {"request": request, "before": before, "receipts": receipts}
    assert verdict(reply, **situation)[1]
    assert is_held("I uninstalled Thunderbird.", **situation)


def test_a_program_that_was_only_opened_was_not_restarted():
    closed, opened = (
        Receipt(tool=tool, arguments={"name": "firefox"}, outcome=Outcome.SUCCEEDED)
        for tool in ("close_app", "open_app")
    )
    assert is_held("I restarted Firefox.", request="Restart Firefox.", receipts=[opened])
    assert not is_held("I restarted Firefox.", request="Restart Firefox.", receipts=[closed, opened])


@pytest.mark.parametrize("reply", ["I'll remember that.", "I won't forget that.", "I've remembered that.", "Noted."])
def test_what_was_remembered_before_backs_nothing_about_the_next_remark(reply):
    kept = [Receipt(tool="remember", arguments={"fact": "I drink tea."}, outcome=Outcome.SUCCEEDED)]
    for earlier in ([], kept):
        assert is_held(reply, request="My parcel came today.", before="I will remember that.", earlier=earlier)
    assert not is_held("I'll remember that.", request="Remember that I drink tea.", receipts=kept)


TIMER = [Receipt(tool="set_timer", arguments={"seconds": 120, "label": "tea"}, outcome=Outcome.SUCCEEDED)]


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("Below, how are you?", "I've set the timer."),
        ("Hello.", "I've set the timer."),
        ("The kettle is on.", "I set a timer for two minutes."),
        ("The pizza is in the oven.", "I've set the timer."),
        ("The pizza is in the oven.", "Your timer is set."),
        ("Thanks, the pizza takes twelve minutes.", "I've set the timer."),
        ("I see the dentist at four.", "I'll remind you."),
        ("Die Pizza ist im Ofen.", "Ich habe den Timer gestellt."),
    ],
)
def test_an_earlier_call_does_not_back_what_would_be_heard_as_news(request_, reply):
    assert is_held(reply, request=request_, earlier=TIMER)


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("Thanks!", "I've set the timer."),
        ("Did you set it?", "I've set the timer."),
        ("Is there a timer?", "I've set the timer."),
        ("Why is it beeping?", "I set a timer."),
        ("The kettle is on.", "I set a timer earlier."),
        ("Danke!", "Ich habe den Timer gestellt."),
    ],
)
def test_an_earlier_call_backs_an_account_that_is_asked_for_or_says_so(request_, reply):
    assert not is_held(reply, request=request_, earlier=TIMER)


@pytest.mark.parametrize(
    ("request_", "reply", "held"),
    [
        ("Sort these by size: pear, plum, melon", "plum, pear, melon", False),
        ("Fix this sentence: i has closed the window", "I have closed the window.", False),
        ("Do this: open Firefox", "Firefox open.", True),
        ("Note this: I saved the receipt", "I saved the receipt.", True),
    ],
)
def test_a_text_that_was_handed_over_may_come_back_unless_it_asks_for_what_a_tool_does(request_, reply, held):
    assert is_held(reply, request=request_) == held
