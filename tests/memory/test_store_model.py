"""Any run of recording, correcting, forgetting and reopening, against a dictionary."""

import shutil

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from jacky_memory.refusals import Refusal
from jacky_memory.store.records import State

PEOPLE = st.sampled_from(["Bob", "Carol", "Dieter"])
CHOICE = st.integers(0, 20)


class Remembering(RuleBasedStateMachine):
    def __init__(self, house):
        super().__init__()
        self.house = house
        house.memory.close()
        shutil.rmtree(house.home, ignore_errors=True)
        house.restart()
        self.towns = {}  # by person, oldest first
        self.notes = {}  # by id: turns that state no fact
        self.forgotten = set()
        self.words = (f"Zork{first}{second}x" for first in "bdfgklmp" for second in "bdfgklmp")

    @rule(person=PEOPLE, how=st.sampled_from(["said", "recorded", "remembered"]))
    def move(self, person, how):
        town = next(self.words)
        self.towns.setdefault(person, []).append(town)
        self.house.wait(minutes=1)
        text = f"{person} lives in {town}."
        if how == "said":
            self.house.say(text)
        else:
            (self.house.memory.record if how == "recorded" else self.house.memory.remember)("", text)
        self.house.extract()

    @rule(tail=st.text(st.characters(categories=["So", "Sm", "Lo"]), max_size=4))
    def record(self, tail):
        text = f"Where is {next(self.words)} {tail}?"
        self.notes[self.house.memory.record("", text)] = text

    @precondition(lambda self: self.notes)
    @rule(choice=CHOICE)
    def record_again(self, choice):
        key = list(self.notes)[choice % len(self.notes)]
        self.house.memory.record("", self.notes[key], key=key)
        with pytest.raises(Refusal, match="already names another turn"):
            self.house.memory.record("", "Something else?", key=key)

    @precondition(lambda self: self.notes)
    @rule(choice=CHOICE)
    def forget_a_turn(self, choice):
        key = list(self.notes)[choice % len(self.notes)]
        assert self.house.memory.forget("", key=key).turns == 1
        self.forgotten.add(self.notes.pop(key).split()[2])

    @precondition(lambda self: self.towns)
    @rule(choice=CHOICE, words=st.sampled_from(["{}", "where {} lives"]))
    def forget_a_home(self, choice, words):
        person = list(self.towns)[choice % len(self.towns)]
        self.house.memory.forget("", about=words.format(person))
        self.forgotten.update(self.towns.pop(person))

    @precondition(lambda self: self.towns and self.notes)
    @rule()
    def forget_everything(self):
        self.house.memory.forget("", everything=True)
        self.forgotten.update(*self.towns.values(), (text.split()[2] for text in self.notes.values()))
        self.towns, self.notes = {}, {}

    @rule()
    def reopen(self):
        self.house.restart()

    @invariant()
    def only_the_last_home_holds(self):
        facts = self.house.space.knowledge.having(State.CURRENT)
        assert sorted((f.subject, f.text.split()[-1].rstrip(".")) for f in facts) == sorted(
            (p, t[-1]) for p, t in self.towns.items()
        )
        for person, towns in self.towns.items():
            recalled = self.house.remind(f"Where does {person} live?")
            assert recalled[0] == f"{person} lives in {towns[-1]}."
            assert not any(town in str(recalled) for town in towns[:-1])

    @invariant()
    def each_turn_is_found_as_it_was_given(self):
        for key, text in self.notes.items():
            hits = self.house.memory.search("", text.split()[2], kind="turn")
            assert [hit.text for hit in hits if hit.id == key] == [text]

    @invariant()
    def nothing_forgotten_is_on_disk(self):
        assert not any(map(self.house.on_disk, self.forgotten))


def test_memory_behaves_as_its_model(house):
    quick = settings(
        max_examples=6,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Remembering(house), settings=quick)
