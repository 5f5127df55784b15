"""The speaker's logic against the audio node's real queue, with a voice that takes 1,000 samples a word."""

import queue
import threading
from dataclasses import asdict

import numpy as np
import pytest

from jacky_common.errors import JackyError
from jacky_voice.audio import playback
from jacky_voice.audio.playback import Playback
from jacky_voice.pcm import VOICE_RATE, silence
from jacky_voice.speaking import narration
from jacky_voice.speaking.narration import Narration
from jacky_voice.speaking.voice import Take

from harness.live_graph import until

WORD = 1000


class Stage:
    def __init__(self):
        self.now, self.sent, self.has_voice = 1.0, 0, True
        self.accounts, self.clauses, self.faults = [], [], []
        self.gate = threading.Event()
        self.gate.set()
        self.reports = queue.SimpleQueue()
        self.playback = Playback(self.reports.put, lambda: self.now)
        self.narration = Narration(self, lambda: self.now)

    def voice(self):
        return self if self.has_voice else None

    def speak(self, words, stop):
        self.clauses.append(" ".join(words))
        if "explode" in words:
            raise RuntimeError(f"cannot say {words}")
        if len(self.clauses) > 1:
            self.gate.wait()
        sound = np.concatenate([np.zeros(240 + 500), np.full(WORD * len(words) - 240, 0.5)]).astype(np.float32)
        yield Take(sound, [500 + WORD * (n + 1) for n in range(len(words))])

    def sound(self, turn_id, samples, *, last=False, cancelled=False):
        self.playback.cut(turn_id) if cancelled else self.playback.add(turn_id, samples, last=last)
        self.sent += len(samples)

    def account(self, account):
        self.accounts.append(account)

    def voice_failed(self, line):
        self.faults.append(line)

    def deliver(self):
        self.playback.report_progress()
        while not self.reports.empty():
            self.narration.played(**asdict(self.reports.get()))

    def final(self, play=False):
        def ended():
            if play:
                self.playback.drain()
            self.deliver()
            return self.accounts and self.accounts[-1].last

        until(ended)
        return self.accounts[-1].text, self.accounts[-1].interrupted


@pytest.fixture
def stage():
    stage = Stage()
    worker = threading.Thread(target=stage.narration.work)
    worker.start()
    yield stage
    stage.gate.set()
    stage.narration.close()
    worker.join()


def test_a_whole_reply_is_accounted_as_written(stage):
    stage.narration.say("t", "🎉 It costs **$3.50**.", "en", last=False)
    stage.narration.say("t", "👍", "en", last=True)
    assert stage.final(play=True) == ("🎉 It costs **$3.50**. 👍", False)
    assert stage.clauses == [" It costs 3 dollars and 50 cents."]
    assert [account.seq for account in stage.accounts] == list(range(len(stage.accounts)))


@pytest.mark.parametrize(
    ("played", "kept"), [(0, ""), (WORD // 2 - 1, ""), (WORD, "one"), (3 * WORD + 400, "one two three")]
)
def test_unplayed_words_do_not_enter_the_history(stage, played, kept):
    stage.narration.say("t", "one two three four five", "en", last=True)
    until(lambda: stage.sent)
    stage.playback.take(played)
    stage.playback.cut_all()
    assert stage.final() == (kept, True)


def test_words_played_while_a_cancel_was_on_its_way_are_not_lost(stage):
    stage.narration.say("t", "one two three four five", "en", last=False)
    until(lambda: stage.sent)
    stage.playback.take(WORD)
    stage.deliver()
    stage.playback.take(2 * WORD)  # not reported yet
    stage.narration.cancel("t")
    assert stage.final() == ("one two three", True)


def test_the_first_clause_plays_while_the_rest_is_made_and_a_cut_stops_that(stage):
    stage.gate.clear()
    stage.narration.say("t", "Sure, this one is slow, and this is never made.", "en", last=False)
    until(lambda: len(stage.clauses) == 2)
    assert stage.playback.take(WORD).any()
    stage.narration.cancel_all()
    stage.gate.set()
    assert stage.final() == ("Sure,", True)
    stage.narration.say("t", "Too late.", "en", last=True)
    stage.narration.say("u", "Next.", "en", last=True)
    until(lambda: "Next." in stage.clauses)
    assert stage.clauses == ["Sure,", "this one is slow,", "Next."]


def test_a_paused_reply_resumes_where_it_stopped(stage):
    stage.narration.say("t", "one two three", "en", last=True)
    until(lambda: stage.sent)
    stage.playback.take(WORD)
    stage.playback.paused = True
    fade, rest = stage.playback.take(100), stage.playback.take(10 * WORD)
    assert fade[0] > 0.4 and fade[-1] == 0 and not rest.any()
    stage.deliver()
    assert stage.accounts[-1].text == "one"
    stage.playback.paused = False
    assert stage.final(play=True) == ("one two three", False)


def test_with_nothing_to_play_on_all_words_count_and_none_is_made(stage):
    stage.has_voice = False
    stage.narration.say("t", "Typed, and nothing more.", "en", last=True)
    assert stage.final() == ("Typed, and nothing more.", False)
    assert not stage.clauses and not stage.sent


def test_a_dead_audio_node_does_not_hang_the_turn(stage):
    stage.narration.say("t", "one two", "en", last=False)
    until(lambda: stage.sent)
    stage.now += narration.UNANSWERED_SECONDS + 1
    stage.narration.give_up_on_stalls()
    assert stage.final() == ("", True)


def test_what_a_dead_speaker_left_playing_is_ended(stage):
    stage.playback.add("orphan", np.ones(WORD, np.float32), last=False)
    stage.playback.take(WORD)
    stage.deliver()
    assert not stage.playback.replying


def test_a_failing_voice_is_reported_without_the_text(stage):
    stage.narration.say("t", "explode", "en", last=False)
    stage.narration.say("t", "Fine.", "en", last=True)
    stage.final(play=True)
    assert stage.faults == ["The voice failed (RuntimeError)."] and stage.sent


def test_a_reply_whose_end_never_comes_is_ended_by_the_next_or_by_time(stage):
    stage.narration.say("t", "one two", "en", last=False)
    stage.narration.say("u", "three", "en", last=False)
    until(lambda: stage.playback.drain() or stage.deliver() or any(account.last for account in stage.accounts))
    assert next((one.turn_id, one.text) for one in stage.accounts if one.last) == ("t", "one two")
    until(lambda: stage.playback.drain() or stage.deliver() or stage.accounts[-1].text == "three")
    stage.now += narration.ABANDONED_SECONDS + 1
    stage.deliver()
    stage.narration.give_up_on_stalls()
    assert stage.accounts[-1].last and not stage.playback.replying


def test_a_sentence_past_the_limit_cuts_its_reply(stage):
    with pytest.raises(JackyError, match="at most 10,000 characters"):
        stage.narration.say("t", "a" * (narration.LONGEST_SENTENCE + 1), "en", last=False)
    assert stage.final() == ("", True) and not stage.clauses


@pytest.mark.parametrize(
    "pieces",
    [
        [("t", playback.LONGEST_QUEUE * VOICE_RATE), ("t", 1)],
        [("t", 1)] * (playback.MAX_PIECES + 1),
        [(str(number), 1) for number in range(playback.MAX_TURNS + 1)],
    ],
    ids=["seconds", "pieces", "turns"],
)
def test_sound_past_a_limit_cuts_its_reply(pieces):
    reports = []
    waiting = Playback(reports.append, float)
    for turn_id, length in pieces[:-1]:
        waiting.add(turn_id, silence(length), last=False)
    with pytest.raises(JackyError, match="can wait for the loudspeaker"):
        waiting.add(pieces[-1][0], silence(1), last=False)
    assert [(report.turn_id, report.interrupted) for report in reports] == [(pieces[-1][0], True)]
