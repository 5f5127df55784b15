import json
import re
import stat
from types import SimpleNamespace

import pytest

from jacky_memory import settings
from jacky_memory.curation.verbs import Curation
from jacky_memory.fleet import tokens
from jacky_memory.refusals import Code, Refusal

CLEAN = "[work] I work at Airbus.\nLikes cats\n[health] Allergic to peanuts\n"
WINDOWS = "\ufeff[Work]  I work at Airbus. \r\n\r\nLikes cats\r\n   \r\nAllergic to peanuts"


@pytest.fixture
def curate(house):
    def perform(verb, workspace="", **arguments):
        return Curation(house.memory, SimpleNamespace(), workspace).perform(verb, json.dumps(arguments, default=str))

    return perform


def test_a_list_saved_on_windows_reads_like_a_clean_one(curate, tmp_path):
    for name, text in (("clean", CLEAN), ("windows", WINDOWS)):
        (tmp_path / "facts.txt").write_bytes(text.encode())
        curate("import", name, path=tmp_path / "facts.txt")
        assert curate("show", name)["text"] == CLEAN.strip()


def test_saving_an_unchanged_list_changes_nothing(house, curate):
    curate("edit", text=CLEAN)
    before = house.space.knowledge
    assert curate("edit", text=curate("show")["text"]) == {"added": 0, "forgotten": 0}
    assert house.space.knowledge == before


def test_an_edit_that_crosses_an_extraction_loses_neither(house, curate):
    house.teach("I live in Kiel.", "I like tea.")
    base = curate("show")["text"]
    house.teach("I like chess.")
    curate("edit", base=base, text=re.sub(r"(?m)^.*(?=The user likes tea)", "[food] ", base).replace("Kiel", "Bern"))
    assert house.facts() == ["The user likes tea.", "The user likes chess.", "The user lives in Bern."]
    assert curate("show")["text"].startswith("[food] The user likes tea.")


def test_a_deletion_that_crosses_a_correction_is_still_forgotten(house, curate):
    house.teach("I live in Hamburg.")
    base = curate("show")["text"]
    house.teach("I moved to Bremen.")
    assert curate("edit", base=base, text="")["forgotten"] == 1
    assert house.facts() == ["The user lives in Bremen."]
    assert not house.on_disk("Hamburg")


@pytest.mark.parametrize("robot", ["home", "guest-anna"])
def test_a_robots_name_alone_opens_no_persons_memory(curate, robot):
    with pytest.raises(Refusal, match="in so many words"):
        curate("grant", robot=robot)


def test_the_list_is_merged_beyond_its_limit_and_says_what_it_leaves_out(house, curate):
    house.settings.values[settings.MAX_FACTS.name] = 5
    curate("edit", text="\n".join([*(f"I like thing{n}." for n in range(20)), *(f"Owns item{n}" for n in range(9))]))
    head, _ = house.memory.remind("", "", 4000)
    assert len(head.splitlines()) == 5
    assert all(f"thing{n}" in head for n in range(20))
    assert all(f"item{n}" in head for n in range(9))

    house.settings.values[settings.TOKEN_BUDGET.name] = 50
    head, _ = house.memory.remind("", "", 4000)
    assert 100 < len(head.encode()) <= 150
    assert "I like thing0." in [fact["text"] for fact in curate("list")["facts"] if not fact["in_prompt"]]
    assert house.remind("Do I like thing0?")[0] == "The user says: “I like thing0.”"


def test_an_entry_keeps_five_revisions_and_restores_one(house, curate):
    for town in ("Kiel", "Bern", "Graz", "Oslo", "Riga", "Rome"):
        house.teach(f"Bob lives in {town}.")
    entry = curate("show", name="bobs")
    assert [revision["number"] for revision in entry["revisions"]] == [2, 3, 4, 5, 6]
    assert entry["facts"][0]["quote"] == "Bob lives in Rome."
    assert curate("restore", name="Bob", revision=3)["summary"] == "Bob lives in Graz."
    assert house.remind("Where does Bob live?") == ["Bob lives in Graz."]
    with pytest.raises(Refusal, match="it has 3, 4, 5, 6, 7"):
        curate("restore", name="Bob", revision=1)


def test_the_owners_summary_and_triggers(house, curate):
    house.teach("Bob's girlfriend is Alice.")
    curate("edit", name="Bob", summary="An old friend from school.", triggers=["the captain"])
    assert house.remind("Who is the captain?")[0] == "An old friend from school."
    assert curate("show", name="Alice")["links"] == ["Bob"]


@pytest.mark.parametrize("name", ["all.json", "folder"])
def test_an_export_is_lossless(house, curate, tmp_path, name):
    house.teach("Bob lives in Hamburg.", "His girlfriend is Alice.", "He moved to Bremen.", "I collect 猫.")
    house.say("I like tea.\u2028Really.")
    curate("edit", name="Bob", triggers=["Bobby"])
    for file in curate("export", path=tmp_path / name)["files"]:
        assert stat.S_IMODE((tmp_path / file).stat().st_mode) == 0o600
        if file.endswith(".json"):
            curate("import", "copy", path=file)
            assert curate("import", "copy", path=file) == {"turns": 0, "facts": 0}
    copy = house.memory.inspected("copy")
    assert copy.knowledge == house.space.knowledge
    assert list(copy.store.all_turns()) == list(house.space.store.all_turns())


@pytest.mark.parametrize(
    "lesson", ["I live in Kiel.|Bob's girlfriend is Alice.", "Ich wohne in Kiel.|Mein Hund heißt Rex."]
)
def test_markdown_comes_back(house, curate, tmp_path, lesson):
    house.teach(*lesson.split("|"), "Tom repairs clocks.")
    curate("export", path=tmp_path / "wiki.md")
    curate("import", "copy", path=tmp_path / "wiki.md")
    listed = [[(f["subject"], f["text"]) for f in curate("list", name)["facts"]] for name in ("", "copy")]
    assert listed[0] == listed[1]


def test_plain_lists_of_facts_and_messages(house, curate, tmp_path):
    (tmp_path / "knowledge.json").write_text('["I like tea.", {"fact": "Owns a boat", "category": "Toys"}]')
    (tmp_path / "memory.json").write_text(
        '[{"role": "user", "content": "Ahoy"}, {"role": "assistant", "content": "Hi"}]'
    )
    assert curate("import", path=tmp_path / "knowledge.json") == {"turns": 0, "facts": 2}
    assert curate("import", path=tmp_path / "memory.json") == {"turns": 2, "facts": 0}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"id": 2, "text": "b", "time": "01/02/2024"}', "line 2: time: .*ISO 8601"),
        (b'{"id": 2}', "line 2: text: Field required"),
        (b'{"id": 2, ', "line 2: .*Invalid JSON"),
        (b'{"id": 1, "text": "other"}', "already names another turn"),
        (b'{"text": "' + b"x" * 16_001 + b'"}', "at most 16000"),
        (b'{"text": "\xfc"}', "not UTF-8"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_whole(house, curate, tmp_path, bad, cause):
    (tmp_path / "turns.jsonl").write_bytes(b'{"id": 1, "speaker": "Ann", "text": "a", "time": "2024-02-01"}\n' + bad)
    with pytest.raises(Refusal, match=cause):
        curate("import", path=tmp_path / "turns.jsonl")
    assert len(house.space.episodes) == 0


def test_tokens(house, curate):
    token = curate("grant", robot="rover")["token"]
    reader = curate("grant", "home", robot="lamp", read_only=True)["token"]
    assert not house.on_disk(token)
    assert (tokens.admitted(token, "", writes=True), tokens.admitted(reader, "home", writes=False)) == (
        ("rover", "rover"),
        ("lamp", "home"),
    )
    curate("revoke", robot="rover")
    for given, workspace, writes in [(token, "", False), ("", "", False), (reader, "", True), (reader, "rover", False)]:
        with pytest.raises(Refusal) as refused:
            tokens.admitted(given, workspace, writes=writes)
        assert refused.value.code is Code.DENIED


@pytest.mark.parametrize(("verb", "arguments"), [("dance", {}), ("show", {"colour": 1}), ("restore", {"name": "x"})])
def test_bad_requests(curate, verb, arguments):
    with pytest.raises(Refusal) as refused:
        curate(verb, **arguments)
    assert refused.value.code is Code.BAD_REQUEST


def test_a_terse_line_can_be_corrected(house, curate):
    curate("edit", text="Lives in Hamburg")
    house.teach("I moved to Bremen.")
    assert house.facts() == ["The user lives in Bremen."]


def test_a_reworded_line_is_kept(house, curate):
    house.teach("I like jazz.")
    curate("edit", text="The user likes jazz very much.")
    assert house.facts() == ["The user likes jazz very much."]


@pytest.mark.parametrize(("name", "taken"), [("notes.txt", "notes.txt"), ("", "knowledge.md")])
def test_an_export_overwrites_nothing_unless_told_to(house, curate, tmp_path, name, taken):
    house.teach("I like tea.")
    (folder := tmp_path / "out").mkdir()
    (folder / taken).write_text("Mine.")
    with pytest.raises(Refusal, match=f"{taken} exists already.*--overwrite"):
        curate("export", path=folder / name)
    assert [file.read_text() for file in folder.iterdir()] == ["Mine."]
    curate("export", path=folder / name, overwrite=True)
    assert "tea" in (folder / taken).read_text()


def test_a_preview_names_what_an_edit_erases_and_changes_nothing(house, curate):
    house.teach("I live in Kiel.", "I like tea.", "I like chess.")
    before, text = house.facts(), "The user lives in Bern.\nThe user likes chess."
    assert curate("preview", text=text) == {"erases": ["The user likes tea."]}
    assert house.facts() == before
    assert curate("edit", text=text)["forgotten"] == 1
