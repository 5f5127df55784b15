"""What a small model is shown for a question of memory."""


def story(house, max_bytes=4000):
    return house.memory.story("", max_bytes)


def test_it_has_written_facts_and_then_the_turns_as_they_were_told_also_after_a_restart(house):
    house.memory.remember("", "The gate's code is 4417.")
    house.teach("My aunt Vera keeps bees in her back garden.", "What is the capital of Peru?", "I play the tuba.")
    house.restart()
    assert story(house) == [
        "The gate's code is 4417.",
        "The user says: “My aunt Vera keeps bees in her back garden.”",
        "The user plays the tuba.",
    ]


def test_a_turn_that_was_corrected_or_forgotten_is_not_in_it(house):
    house.teach("My old friend Bob lives in Hamburg these days.", "I take metformin every evening after my dinner.")
    house.teach("My old friend Bob moved to Bremen at last.")
    house.memory.forget("", about="metformin")
    assert story(house) == ["The user says: “My old friend Bob moved to Bremen at last.”"]


def test_old_turns_give_way_to_their_facts_in_blocks(house):
    starts = set()
    for number in range(40):
        house.teach(f"I own a painting with the number {number} on its back.")
        turns = [line for line in story(house, 1200) if line.startswith("The user says")]
        starts.add(turns[0])
        assert f" {number} " in turns[-1] and len(turns) <= 1200 // 45
    assert 1 < len(starts) <= 3 and story(house, 1200)[0].startswith("The user owns a painting")


def test_the_fact_lists_budget_does_not_shorten_the_turns(house):
    told = [f"I own a painting with the number {number} on its back, and a walnut frame." for number in range(30)]
    house.teach(*told)
    assert story(house) == [f"The user says: “{turn}”" for turn in told]
