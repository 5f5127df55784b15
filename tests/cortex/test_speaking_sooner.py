"""What is done on an early transcript, and a reply's first clause."""

import pytest

from jacky_common.files import paths
from jacky_cortex.turn.sentences import Sentences
from jacky_cortex.turn.turn import Turn

from harness.staged_cortex import Jacky


@pytest.fixture
def jacky(tmp_path):
    jacky = Jacky(tmp_path, {"memory_persist": True}, {}, model="large")
    jacky.rounds, jacky.primed = ("I see.",), []
    jacky.prime = lambda prompt, _: jacky.primed.append(prompt.messages[-1].content)
    return jacky


def early(jacky, text):
    jacky.conversations.read_ahead(Turn(text=text, transcript_id="a"))


def test_an_early_command_is_planned_but_neither_run_nor_read_by_the_model(jacky):
    early(jacky, "Set the volume to 30.")
    assert not (jacky.primed or jacky.asked or jacky.spoken) and jacky.pc.state().volume != 30
    jacky.remind = jacky.tools = None  # all that it needs is there
    assert jacky.hear("Set the volume to 30.", transcript_id="a").receipts[0].arguments == {"percent": 30}


def test_early_talk_has_its_prompt_read_and_other_final_words_get_their_own_plan(jacky):
    early(jacky, "I had a long day.")
    assert jacky.primed[0].endswith("I had a long day.")
    early(jacky, "Set the volume to 30.")
    assert jacky.hear("Set the volume to 35.", transcript_id="a").receipts[0].arguments == {"percent": 35}


@pytest.mark.parametrize(
    ("reply", "is_spoken", "spoken"),
    [
        ("That sounds tiring, so take a rest. Poor you.", True, "That sounds tiring,|so take a rest.|Poor you."),
        ("That sounds tiring, so take a rest.", False, "That sounds tiring, so take a rest."),
        ("Oh, that sounds tiring.", True, "Oh, that sounds tiring."),
        ("That sounds tiring, so I opened Spotify.", True, "That sounds tiring,|I haven't changed anything."),
        ("I opened Spotify, so relax.", True, "I haven't changed anything."),
    ],
)
def test_a_first_clause_is_spoken_ahead_only_if_it_claims_nothing(jacky, reply, is_spoken, spoken):
    turn = jacky.hear("I had a long day.", reply, transcript_id="a" * is_spoken)
    assert "|".join(jacky.spoken) == spoken and turn.said == " ".join(jacky.spoken)


@pytest.mark.parametrize(
    ("text", "ends"), [("How lovely!", True), ("Ask Dr.", False), ("It costs 3.", False), ("So", False)]
)
def test_a_first_sentence_ends_without_the_next_token_where_that_is_plain(text, ends):
    sentences = Sentences("en")
    assert not sentences.feed(text) and sentences.ended() == [text] * ends


def test_a_visitors_words_stay_out_of_the_owners_window_and_off_the_disk(jacky):
    jacky.hear("My PIN is 4711.", transcript_id="a")
    assert not jacky.conversations.has_company
    jacky.hear("I am a pilot.", transcript_id="b", workspace=paths.VISITOR)
    assert "4711" not in str(jacky.prompts[-1]) and "pilot" not in str(jacky.history())
    assert jacky.conversations.has_company and not paths.workspace_dir(paths.VISITOR).exists()
