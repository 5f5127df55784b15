"""What the owner wrote stays as it is, and forgetting takes only what it lists. The cases are model-written."""

import json
import os
import random
from types import SimpleNamespace

import pytest
from jacky_msgs.msg import Failure, Mic, Tool, Turn

from jacky_common.files import forgetting, paths
from jacky_common.tools import Outcome
from jacky_memory import settings
from jacky_memory.curation.verbs import Curation
from jacky_memory.facts import lines
from jacky_memory.refusals import Refusal
from jacky_sim.recording import bags

PAIRS = [
    *("I work at the Royal Infirmary.", "I work at the Hill Street Clinic."),
    *("My email is ann@example.org", "My email is ann.lee@example.com"),
    *("I like tea before lunch.", "I like tea after lunch."),
]
LITERAL = [
    "My email is me@example.org.",
    "My page is https://example.org/my/today",
    "I live in Portland, ME.",
    "My favourite song is Yesterday.",
    "Meine Adresse ist ich@example.org.",
]
ODD = ["#1 fan of Arsenal", "# of cats: 3", "Work:", "fact", '"Carpe diem"', "3. Mai ist mein Geburtstag", "[sic] 猫"]
LIFE = [
    *("I take my pills in the morning.", "I speak Spanish.", "I teach Spanish.", "I grow roses.", "Good morning!"),
    *("My friend is Rose.", "Rose plays the oboe.", "I take metformin every evening.", "Is metformin safe?"),
    *("I like tea.", "I like jazz.", "I live in Kiel.", "I moved to Bern.", "What a nice evening."),
]


@pytest.fixture
def curate(house):
    def perform(verb, **arguments):
        return Curation(house.memory, SimpleNamespace(), "").perform(verb, json.dumps(arguments, default=str))

    return perform


def turns(house):
    return [turn.text for _, turn in house.space.store.all_turns()]


def bag(name, request, *more):
    failure = Failure(tools=[Tool(description="Remember that I take metformin.")])
    entries = [bags.Entry("/jacky/failure", 1, failure), bags.Entry("/jacky/turns", 1, Turn(request=request)), *more]
    return bags.write(paths.bags_dir(""), name, entries)


@pytest.mark.parametrize("seed", range(8))
def test_a_saved_list_comes_back_line_for_line(house, curate, seed):
    chance = random.Random(seed)
    for _ in range(3):
        wanted = chance.sample(PAIRS + LITERAL + ODD + LIFE[:4], chance.randint(1, 20))
        curate("edit", text="\n".join(str(lines.Item(text)) for text in wanted))
        assert sorted(house.facts()) == sorted(wanted)
        before = house.space.knowledge
        assert curate("edit", text=curate("show")["text"]) == {"added": 0, "forgotten": 0}
        assert house.space.knowledge == before


def test_an_imported_list_keeps_both_of_each_pair_and_what_was_there(house, curate, tmp_path):
    house.teach("I work at Airbus.")
    (tmp_path / "facts.txt").write_text("\n".join(PAIRS))
    curate("import", path=tmp_path / "facts.txt")
    assert house.facts() == ["The user works at Airbus.", *PAIRS]


@pytest.mark.parametrize("text", LITERAL)
def test_what_is_remembered_is_exactly_as_typed_and_quoted_for_the_model(house, text):
    house.memory.remember("", text)
    assert house.facts() == [text]
    assert text in (head := house.memory.remind("", "", 4000)[0]) and not head.startswith(f"- {text}")


@pytest.mark.parametrize("text", LITERAL)
def test_an_address_or_a_title_is_not_reworded_in_talk(house, text):
    assert house.tool("remember", fact=text).ok
    assert text.split()[-1].rstrip(".") in house.facts()[0]


def test_a_typed_tomorrow_is_shown_with_its_day(house):
    house.memory.remember("", "I see the dentist tomorrow.")
    assert house.memory.remind("", "", 4000)[0] == "- On 8 May 2026, the user said: “I see the dentist tomorrow.”"


@pytest.mark.parametrize(
    ("about", "gone"),
    [
        ("I take my pills in the morning.", ["I take my pills in the morning."]),
        ("I speak Spanish.", ["I speak Spanish."]),
        ("Rose", ["My friend is Rose.", "Rose plays the oboe."]),
        ("I take metformin every evening.", ["I take metformin every evening.", "Is metformin safe?"]),
    ],
)
def test_forgetting_takes_only_what_says_it(house, about, gone):
    house.teach(*LIFE)
    facts = len(house.facts())
    assert house.tool("forget", about=about, confirmed=True).ok
    assert [text for text in LIFE if text not in turns(house)] == gone
    assert len(house.facts()) == facts - sum("?" not in text for text in gone)


def test_a_later_question_is_shown_and_goes_with_a_yes(house, curate):
    house.teach(*LIFE)
    assert "“Is metformin safe? / Okay.”" in curate("identify", words="metformin")["texts"]
    assert house.tool("forget", about="metformin").outcome is Outcome.UNCONFIRMED and house.on_disk("metformin")
    assert house.tool("forget", about="metformin", confirmed=True).ok and not house.on_disk("metformin")


@pytest.mark.parametrize(
    ("told", "later", "about", "word"),
    [
        ("I have back pain in the morning.", "Will the pain stop?", "my back pain", "pain"),
        ("My friend is Philippa.", "How old is philippa, Jacky?", "Philippa", "philippa"),
        ("Ich nehme jeden Abend Metformin.", "Ist Metformin gefährlich?", "dass ich Metformin nehme", "metformin"),
    ],
)
def test_a_later_mention_goes_in_other_words_and_spellings(house, told, later, about, word):
    house.teach(told, later, "Good morning!", "Guten Abend!")
    assert house.tool("forget", about=about, confirmed=True).ok
    assert not house.on_disk(word) and turns(house) == ["Good morning!", "Guten Abend!"]


def test_it_says_every_fact_that_would_go(house):
    house.teach(*(f"I like {thing}." for thing in ("tea", "jazz", "chess", "figs", "rain", "kites")))
    question = house.tool("forget", about="what I like").summary
    assert all(fact.rstrip(".") in question for fact in house.facts())


@pytest.mark.parametrize("seed", range(8))
def test_forgetting_removes_only_what_it_listed(house, seed):
    chance = random.Random(seed)
    house.teach(*chance.sample(LIFE, len(LIFE)))
    for _ in range(3):
        facts, said = dict(house.space.knowledge.facts), dict(house.space.store.all_turns())
        key = chance.choice(sorted(facts, key=lambda key: facts[key].text))
        loss = house.memory.loss("", key=key)
        house.memory.forget("", key=key)
        assert facts.keys() - house.space.knowledge.facts.keys() == {fact.id for fact in loss.facts}
        assert said.keys() - dict(house.space.store.all_turns()).keys() == loss.turns.keys()
        assert len(loss.texts) == len(loss.facts) + len(loss.other_turns)


def test_bags_without_the_text_stay(house):
    house.teach("I take metformin every evening.")
    other, _ = bag("1", "Open Firefox."), bag("2", "Note that my metformin ran out.")
    bag("3", "Open Firefox.", bags.Entry("/jacky/audio/mic", 1, Mic()))
    assert house.tool("forget", about="metformin").summary.endswith("recorded failures: 2?")
    assert house.tool("forget", about="metformin", confirmed=True).ok
    assert list(paths.bags_dir("").iterdir()) == [other]


def test_with_memory_off_what_was_just_said_goes_from_the_window_and_its_bag(house):
    house.settings.values[settings.ALLOWED.name] = False
    paths.write_private(paths.window_file(""), "The code is 4711.")
    assert house.tool("forget", about="my PIN").ok
    assert forgetting.epoch("") == 1 and not house.on_disk("4711")

    old, _ = bag("1", "Open Firefox."), bag("2", "The code is 4711.")
    os.utime(old, (0, 0))
    assert house.tool("forget", about="my PIN").outcome is Outcome.UNCONFIRMED
    assert house.tool("forget", about="my PIN", confirmed=True).ok
    assert list(paths.bags_dir("").iterdir()) == [old]


def test_health_and_what_was_asked_for_are_never_crowded_out(house):
    house.teach("I am allergic to sesame.")
    house.tool("remember", fact="I keep the spare key under the pot")
    house.teach(*(f"I own gadget{number} of brand{number}." for number in range(45)))
    head = house.memory.remind("", "Suggest a snack.", 600)[0]
    assert "sesame" in head and "spare key" in head and "gadget0 " not in head


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("facts.txt", '[work] "I am a nurse, mostly."\n"Likes ""Cats"""'),
        ("facts.txt", 'Category\tFact\nwork\tI am a nurse, mostly.\n\tLikes "Cats"\n'),
        ("facts.csv", 'fact,category,added\r\n"I am a nurse, mostly.",Work,2024\r\n"Likes ""Cats""",,\r\n,,\r\n'),
        ("facts.csv", '\ufeff"Kategorie";"Fakt"\nwork;I am a nurse, mostly.\n;"Likes ""Cats"""'),
        ("facts.txt", '1.\t[work] I am a nurse, mostly.\n2.\tLikes "Cats"\t'),
    ],
)
def test_a_spreadsheets_list_reads_like_a_clean_one(curate, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    curate("import", path=tmp_path / name)
    assert curate("show")["text"] == '[work] I am a nurse, mostly.\nLikes "Cats"'


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("1. I am a nurse.", ["I am a nurse."]),
        ("#1 fan of Arsenal\n# a comment", ["#1 fan of Arsenal"]),
        ("Fact\nLikes tea, cats and rain", ["Likes tea, cats and rain"]),
        ("Fact is, I like tea", ["Fact is, I like tea"]),
    ],
)
def test_numbers_comments_and_headers(text, facts):
    assert [item.text for item in lines.parse(text)] == facts


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("facts.txt", "work\tI am a nurse.", "Line 1 has several columns"),
        ("facts.txt", 'Likes tea\nwork,"I am a nurse, mostly."', "Line 2 has several columns"),
        ("facts.csv", "work,I am a nurse.", "Line 1 has several columns"),
        ("facts.csv", "fact,category\nLikes tea, cats,pets", "Line 2 has more columns"),
        ("facts.csv", 'fact,category\n"Likes tea,pets', "no row of a table"),
    ],
)
def test_columns_that_cannot_be_told_apart_are_refused(house, curate, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(Refusal, match=cause):
        curate("import", path=tmp_path / name)
    assert house.facts() == []


@pytest.mark.parametrize("name", ["all.json", "all.txt", "all.md", "all.jsonl"])
def test_importing_its_own_export_changes_nothing(house, curate, tmp_path, name):
    house.teach(*LIFE)
    curate("edit", text="\n".join([curate("show")["text"], *PAIRS, *map(str, map(lines.Item, ODD))]))
    curate("export", path=tmp_path / name)
    before = house.space.knowledge.copy()
    house.wait(days=3)
    assert curate("import", path=tmp_path / name) == {"turns": 0, "facts": 0}
    assert house.space.knowledge == before
