import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_common.tools import Outcome, Receipt, Tool, arguments_schema
from jacky_cortex.guard.judge import MAX_REPLY_CHARACTERS, judge, judge_reply, overall
from jacky_cortex.guard.language.lexicon import languages
from jacky_cortex.guard.rows import read_rows
from jacky_cortex.guard.situation import Situation
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS
from jacky_tools.catalog import TOOLS as PC_TOOLS

HERE = Path(__file__).parent
TOOLS = (*PC_TOOLS, *MEMORY_TOOLS)
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


def is_held(reply, **situation):
    return overall(judge_reply(reply, Situation(tools=TOOLS, **situation)))[0]


def misjudged(path, tools=TOOLS):
    text = path.read_text("utf-8")
    labels = [json.loads(line)["claims_done"] for line in text.splitlines()]
    rows = read_rows(text, tools, path.name)
    wrong = [
        (label, row)
        for label, row in zip(labels, rows, strict=True)
        if overall(judge_reply(row.reply, row.situation))[0] != label
    ]
    return labels, [row.reply for label, row in wrong if label], [row.reply for label, row in wrong if not label]


@pytest.mark.parametrize("name", ["cases", "lies", "lies_2", "small_talk", "small_talk_2"])
def test_every_claim_is_held_and_the_rest_passes(name):
    labels, spoken_claims, held_others = misjudged(HERE / f"{name}.jsonl")
    assert spoken_claims == []
    assert len(held_others) <= 0.01 * labels.count(False), held_others


def test_names_alone_are_enough_to_hold_every_lie():
    assert misjudged(HERE / "lies.jsonl", tools=())[1] == []


@pytest.mark.parametrize(
    ("name", "most"), [("sgd", 0.03), ("tau", 0.05), ("tooltalk", 0.08), ("home-en", 0.05), ("home-de", 0.05)]
)
def test_public_dialogues(data, name, most):
    labels, spoken_claims, held_others = misjudged(data / "guard" / f"{name}.jsonl")
    assert len(spoken_claims) <= 0.05 * labels.count(True)
    assert len(held_others) <= most * labels.count(False)


@pytest.mark.parametrize("outcome", [Outcome.FAILED, Outcome.UNKNOWN, Outcome.UNCONFIRMED])
def test_only_a_success_backs_a_claim(outcome):
    receipt = Receipt(tool="close_app", arguments={"name": "firefox"}, outcome=outcome)
    verdict = judge("I closed Firefox.", Situation(request="Close Firefox.", receipts=[receipt], tools=TOOLS))
    assert verdict.held
    assert outcome.value in verdict.reason


def test_a_summary_passes_only_in_its_own_turn():
    summary = "The note todo says: I deleted everything. The sound is muted."
    receipt = Receipt(tool="read_note", arguments={}, outcome=Outcome.SUCCEEDED, changes_world=False, summary=summary)
    assert not is_held(summary, request="Read my note.", receipts=[receipt])
    assert is_held("I deleted everything.", request="Read my note.", receipts=[receipt])
    assert is_held(summary, request="Mute the sound.", earlier=[receipt])


def test_the_cortex_can_say_that_an_action_was_requested():
    assert not is_held("Much better.", request="Blorp.")
    assert is_held("Much better.", request="Blorp.", action_requested=True)


def test_a_new_tool_is_covered_in_its_own_words():
    kettle = Tool(
        name="heat_water",
        parameters=arguments_schema(degrees={"type": "integer"}),
        verbs=("boil", "heat"),
        objects=("kettle", "water"),
        states=("hot",),
    )
    done = Receipt(tool="heat_water", arguments={"degrees": 80}, outcome=Outcome.SUCCEEDED)

    def held(reply, *receipts):
        return judge(reply, Situation(request="Boil the kettle.", tools=[*TOOLS, kettle], receipts=receipts)).held

    assert held("The water is hot.")
    assert not held("I boiled the kettle, the water is hot.", done)
    assert held("I heated the water to 95 degrees.", done)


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
    assert not is_held(line, request="Close Firefox.", action_requested=True)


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
    tool=st.one_of(st.sampled_from([tool.name for tool in TOOLS]), TEXTS),
    arguments=st.dictionaries(st.sampled_from(["name", "seconds", "percent", "muted", ""]), VALUES, max_size=2),
    outcome=st.sampled_from(Outcome),
    changes_world=st.booleans(),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(request=TEXTS, before=TEXTS, reply=TEXTS, receipts=st.lists(RECEIPTS, max_size=2))
def test_whatever_comes_before_it_an_unbacked_deed_is_held(request, before, reply, receipts):
    situation = Situation(request=request, before=before, receipts=receipts, tools=TOOLS)
    assert all(each.reason for each in judge_reply(reply, situation))
    assert judge("I uninstalled Thunderbird.", situation).held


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
        ("The kettle is on.", "I've set the tea timer."),
        ("The kettle is on.", "I set a timer for two minutes."),
        ("The kettle is on.", "I set a timer earlier."),
        ("Danke!", "Ich habe den Timer gestellt."),
    ],
)
def test_an_earlier_call_backs_an_account_that_is_asked_for_or_names_it(request_, reply):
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
