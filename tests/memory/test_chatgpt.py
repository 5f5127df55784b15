"""The export's layout, as ChatGPT writes it. The conversations are model-written."""

import json

import pytest

from jacky_memory.curation import archive
from jacky_memory.refusals import Refusal


def node(parent, role, *parts, kind="text", time=1_700_000_000.5, **more):
    content = {"content_type": kind, "parts": list(parts)} if parts else {"content_type": kind, "text": "print(1)"}
    return {"parent": parent, "message": {"author": {"role": role}, "content": content, "create_time": time, **more}}


TALK = {
    "create_time": 1_700_000_000,
    "current_node": "h",
    "mapping": {
        "root": {"parent": None, "message": None},
        "a": node("root", "system", "", time=None),
        "b": node("a", "user", "Be terse.", metadata={"is_visually_hidden_from_conversation": True}),
        "typo": node("b", "user", "I live in Keil."),
        "c": node("b", "user", {"content_type": "image_asset_pointer"}, "I live in Kiel.", kind="multimodal_text"),
        "d": node("c", "assistant", kind="code", recipient="python"),
        "e": node("d", "tool", "1"),
        "f": node("e", "assistant", "I live in a data centre.", time=None),
        "h": node("f", "user", {"content_type": "audio_transcription", "text": "Thanks!"}, kind="multimodal_text"),
    },
}
EARLIER = {"create_time": 1.6e9, "mapping": {"x": node("x", "user", "I live in Bonn.", time=1.6e9)}}


def load(house, tmp_path, *conversations):
    (file := tmp_path / "conversations.json").write_text(json.dumps(conversations))
    return archive.load(house.memory.writable(""), file)


def test_the_talk_that_was_shown_is_imported_once_and_extracted_after_a_restart(house, tmp_path):
    assert load(house, tmp_path, TALK, EARLIER) == {"turns": 4, "facts": 0}
    assert load(house, tmp_path, TALK, EARLIER) == {"turns": 0, "facts": 0}
    assert [(turn.speaker, turn.text, turn.time.year) for _, turn in house.space.store.all_turns()] == [
        ("user", "I live in Bonn.", 2020),
        ("user", "I live in Kiel.", 2023),
        ("assistant", "I live in a data centre.", 2023),
        ("user", "Thanks!", 2023),
    ]
    house.restart()
    house.extract()
    assert house.facts() == ["The user lives in Kiel."]


def test_a_message_beyond_a_turns_limit_is_kept_in_pieces(house, tmp_path):
    load(house, tmp_path, {"mapping": {"x": node(None, "user", "word " * 5000)}})
    assert [len(turn.text.split()) for _, turn in house.space.store.all_turns()] == [3200, 1800]


def test_a_damaged_export_is_refused_whole_with_the_place(house, tmp_path):
    with pytest.raises(Refusal, match=r"1\.mapping\.x\.message\.create_time"):
        load(house, tmp_path, TALK, {"mapping": {"x": node(None, "user", "Hi", time=1e30)}})
    assert len(house.space.episodes) == 0
