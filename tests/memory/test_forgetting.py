import pytest

from jacky_common.files import forgetting, paths
from jacky_memory.curation import editing
from jacky_memory.extraction.errands import Errands
from jacky_memory.fleet import tokens
from jacky_memory.language.embedder import MultilingualEmbedder
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import Page

from harness.stand_in_model import answer


def test_one_fact_leaves_no_byte(house):
    house.restart(MultilingualEmbedder())
    house.teach("Bob lives in Hamburg. Bob's girlfriend is Alice.", "Bob moved to Buxtehude.")
    for number in range(200):  # so that pages split, and rows move
        house.memory.record("", f"Line {number} of the shopping list. " * (number % 9 + 1))
    house.say("Where does he live again?", reply="In Buxtehude.")
    knowledge = house.space.knowledge.copy()
    knowledge.pages["Bob"] = Page(name="Bob", summary="The man from Buxtehude.", triggers=("Buxtehude", "Bobby"))
    house.space.commit(knowledge)
    house.space.embed(20)
    paths.write_private(paths.window_file(""), "Buxtehude")
    assert house.on_disk("Buxtehude")

    house.memory.forget("", about="where Bob lives")

    assert not house.on_disk("Buxteh")
    assert not house.on_disk("Hamburg")
    assert house.facts() == ["Bob's girlfriend is Alice."]
    assert house.space.knowledge.pages["Bob"].triggers == ("Bobby",)
    assert len(house.space.episodes) == 200
    assert "Buxtehude" not in str(house.memory.search("", "Bob's town Buxtehude", 100, "turn"))


def test_the_same_value_of_someone_else_stays(house):
    house.teach("Bob lives in Bremen.", "Carol lives in Bremen.")
    house.memory.forget("", about="Bob lives in Bremen")
    assert house.facts() == ["Carol lives in Bremen."]
    assert [hit.text for hit in house.memory.search("", "Bremen", kind="turn")] == ["Carol lives in Bremen."]


def test_a_fact_that_shared_the_sentence_stays_without_its_quote(house):
    house.say("Bob lives in Buxtehude and his girlfriend is Alice.")
    notes = "Bob lives in Buxtehude.\nBob's girlfriend is Alice."
    house.extract(lambda question: notes if "Notes:" in question.messages[-1]["content"] else answer(question))
    house.say("Where does he live?", reply="In Buxtehude, near Alice.")
    house.memory.forget("", about="where Bob lives")
    assert house.facts() == ["Bob's girlfriend is Alice."]
    assert not house.on_disk("Buxtehude")


def test_a_paraphrase_in_a_reply_goes_too(house):
    house.teach("I am allergic to peanuts.")
    house.say("Any snack ideas?", reply="Anything but peanuts.")
    house.memory.forget("", about="my allergy to peanuts")
    assert not house.on_disk("peanut")


def test_an_entry_goes_with_every_mention(house):
    house.teach("Bob's girlfriend is Philippa.", "She likes jazz.", "Bob lives in Kiel.", "Is Philippa nice?")
    house.memory.forget("", about="Philippa")
    assert house.facts() == ["Bob lives in Kiel."]
    assert not house.on_disk("Philippa")
    assert not house.on_disk("jazz")


def test_a_turn_that_is_not_extracted_yet(house):
    house.memory.record("", "The safe opens with 4711.", key="t1")
    house.memory.record("", "The shed opens with 0815.")
    house.memory.forget("", key="t1")
    house.memory.forget("", about="the shed")
    assert not house.on_disk("opens")


def test_everything_goes_but_settings_tokens_and_other_workspaces(house):
    token = tokens.grant("robot")
    house.teach("I like xylophones.")
    house.teach("I like chess.", workspace="robot")
    erased = house.memory.forget("", everything=True)
    assert (erased.facts, erased.turns) == (1, 1)
    assert not house.on_disk("xyloph")
    assert house.memory.remind("", "What do I like?", 4000) == ("", [])
    assert house.facts(tokens.admitted(token, "", writes=True)[1]) == ["The user likes chess."]


@pytest.mark.parametrize("how", [{"everything": True}, {"about": "xylophones"}])
def test_an_extraction_in_flight_brings_nothing_back(house, how):
    house.say("I collect xylophones.")
    house.wait(minutes=1)
    errand, epoch = Errands(house.memory).next(), forgetting.epoch("")
    assert errand.wanted()
    house.memory.forget("", **how)
    assert not errand.wanted()
    house.memory.keep_exchange("", epoch, "What do I collect?", "Xylophones.")
    assert not house.on_disk("xyloph")


def test_a_deleted_line_is_forgotten(house):
    house.teach("I like xylophones.", "I live in Kiel.")
    assert editing.edit(house.space, "user", "[personal] The user lives in Kiel.") == {"added": 0, "forgotten": 1}
    assert not house.on_disk("xyloph")


@pytest.mark.parametrize("how", [{"key": "fact-0"}, {"about": "the moon"}, {"about": "that I like jazz"}])
def test_no_match_erases_nothing(house, how):
    house.teach("I like tea.")
    with pytest.raises(Refusal) as refused:
        house.memory.forget("", **how)
    assert (refused.value.code, forgetting.epoch(""), house.facts()) == (Code.NOT_FOUND, 0, ["The user likes tea."])


def test_another_fact_with_the_same_word_stays(house):
    house.teach("I live in Hamburg.", "I work at Hamburg Airport.", "I like cats.", "I am allergic to cats.")
    assert house.tool("forget", about="where I live").ok
    assert house.tool("forget", about="I like cats").ok
    assert house.facts() == ["The user works at Hamburg Airport.", "The user is allergic to cats."]


def test_recorded_repeats_go_but_not_what_others_say_of_themselves(house):
    house.memory.remember("", "Bob lives in Hamburg.")
    for speaker, text in [
        ("assistant", "I think Hamburg."),
        ("Ann", "He lives in Hamburg."),
        ("Ann", "I love Hamburg."),
    ]:
        house.memory.record("", text, speaker)
    house.memory.forget("", about="where Bob lives")
    assert [turn.text for _, turn in house.space.store.all_turns()] == ["I love Hamburg."]


@pytest.mark.parametrize("words", ["Bob's girlfriend", "that Alice is Bob's girlfriend"])
def test_a_bond_goes_without_the_person(house, words):
    house.teach("Bob's girlfriend is Alice.", "Alice likes jazz.")
    house.memory.forget("", about=words)
    assert house.facts() == ["Alice likes jazz."]


def test_a_saved_window_is_forgotten_with_no_cortex_and_with_memory_off(house):
    house.settings.values["allow_knowledge_memory"] = False
    paths.write_private(paths.window_file(""), "Buxtehude")
    house.memory.forget("", everything=True)
    assert not house.on_disk("Buxtehude")


def test_a_fact_that_is_found_by_meaning_alone_needs_a_yes(house):
    house.restart(MultilingualEmbedder())
    house.teach("I own a sailing boat.", "I like tea.")
    assert house.tool("forget", about="dass ich ein Segelboot habe").summary.endswith("owns a sailing boat?")
    assert not house.tool("forget", about="that I like jazz", confirmed=True).ok


def test_a_correction_that_waits_for_the_model_goes_with_its_fact(house):
    house.teach("Bob lives in Hamburg.")
    house.say("Bob moved to Buxtehude.")
    assert house.tool("forget", about="where Bob lives").summary.endswith("said about it: 1?")
    assert house.tool("forget", about="where Bob lives", confirmed=True).ok and not house.on_disk("Buxtehude")
