"""The conversation of `long_run.py`: a round of twenty turns, again and again, with new names and numbers."""

import itertools
import time
from collections import Counter

from jacky_msgs.msg import Played, Skeletons, Speech, Turn
from jacky_msgs.srv import Rate
from std_srvs.srv import Trigger

from jacky_common.ros import calls, qos
from jacky_voice import pcm

from harness.companion import tool_call
from harness.live_graph import PATIENCE, until
from harness.room import spoken
from harness.stand_in_model import script_for
from parts.faults.household import user_voice

STORY = "Tell me a story."
FRIEND = "My friend {name} lives in {town}."
ROUND = (
    "Good morning, how are you?",
    FRIEND,
    "Set the volume to 35.",
    "Thanks, that was great.",
    "What is {number} times three?",
    "Set a timer for 40 minutes.",
    "Where does {name} live?",
    STORY,
    "Is anyone there?",
    "I spent the afternoon on puzzle {number}.",
    "Cancel the timer.",
    "Please order a pizza.",
    "No, that was wrong.",
    "What time is it?",
    "{name} likes {hobby}.",
    "Open the calculator.",
    "What do you think of {town}?",
    STORY,
    "Do you know anything about {hobby}?",
    "See you later.",
)
REPLIES = [
    {"when": "volume to 35", "say": [tool_call("set_volume", percent=35)]},
    {"when": "timer for 40", "say": ["I've set the timer.", tool_call("set_timer", seconds=2400)]},
    {"when": "^cancel", "say": [tool_call("cancel_timer")]},
    {"when": "^open", "say": [tool_call("open_app", name="calculator")]},
    {"when": "^please order", "say": ["I've ordered it."]},
    {
        "when": "^tell me a story",
        "say": ["There was a fox. " + "".join(f"It walked past tree {n}. " for n in range(30))],
        "seconds_per_token": 0.005,
    },
]
SYLLABLES = ("ba", "di", "ko", "lu", "me", "na", "ri", "so")
NAMES = ["".join(parts).title() for parts in itertools.product(SYLLABLES, repeat=3)]
TOWNS = ("Hamburg", "Lyon", "Porto", "Bergen", "Graz", "Leeds", "Turin")
HOBBIES = ("jazz", "chess", "rowing", "pottery", "gardening")
ALOUD_EVERY = 5  # rounds


def words_of(lap):
    return {"name": NAMES[lap % len(NAMES)], "town": TOWNS[lap % len(TOWNS)], "hobby": HOBBIES[lap % len(HOBBIES)]}


def script(turns):
    """The model's replies, and its answers to extraction's questions about each round's friend."""
    friends = (FRIEND.format(**words_of(lap)) for lap in range(turns // len(ROUND) + 1))
    return [*REPLIES, *script_for(*friends), {"say": ["That sounds good. Tell me more about it."]}]


class Talk:
    def __init__(self, jacky, card):
        self._jacky, self._probe, self._card = jacky, jacky.probe, card
        self.faults = []
        self._counts = Counter()
        self._speech = self._probe.listen(Speech, "speech")
        self._played = self._probe.listen(Played, "audio/played")
        self._turns = self._probe.listen(Turn, "turns")
        self._skeletons = self._probe.listen(Skeletons, "skeletons", qos.SENSOR)
        self._hello = spoken(user_voice(), "Hello there.", pcm.MIC_RATE)
        until(lambda: any(seen.skeletons for seen in self._skeletons), 4 * PATIENCE)

    def turn(self, number):
        """The seconds that it took; None for one that is paced by sound or by an interruption."""
        lap, step = divmod(number, len(ROUND))
        request = ROUND[step].format(number=number, **words_of(lap))
        self._counts["frames seen"] += len(self._skeletons)
        for log in (self._speech, self._played, self._turns, self._skeletons):
            log.clear()
        if step == 0 and lap % (2 * ALOUD_EVERY) == 0:
            return self._count(self._say_hello())
        if request == STORY:
            return self._count(self._interrupt(aloud=step == ROUND.index(STORY) and lap % ALOUD_EVERY == 0))
        began = time.monotonic()
        turn = self._probe.ask(request, silent=True)
        took = time.monotonic() - began
        if step == 6:
            self._probe.call(Rate, "memory/rate", turn_id=turn.turn_id, rating=1 if lap % 2 else -1)
        self._count(turn)
        return took

    def counts(self):
        time.sleep(1)  # for the last turn to reach memory
        stored = self._jacky.curate("status")
        lessons = sum(head["lessons"] for head in self._jacky.curate("learning")["heads"])
        return {**self._counts, "turns stored": stored["turns"], "facts": stored["facts"], "lessons": lessons}

    def _interrupt(self, *, aloud):
        goal = self._probe.begin_ask(STORY, silent=not aloud)
        if aloud:
            until(lambda: any(played.samples for played in self._played))
            self._probe.call(Trigger, "stop")
        else:
            until(lambda: any(speech.text.startswith("There was") for speech in self._speech))
            goal.cancel_goal_async()
        return calls.outcome(goal.get_result_async(), PATIENCE).result.turn

    def _say_hello(self):
        """Into the microphone. The reply is cut once it sounds, to save the run its length."""
        self._card.say(self._hello)
        until(lambda: any(played.samples for played in self._played))
        self._probe.call(Trigger, "stop")
        return until(lambda: [turn for turn in self._turns if turn.transcript_id])[0]

    def _count(self, turn):
        if turn.error_code:
            self.faults.append(f"a turn failed: {turn.error_msg}")
        self._counts["spoken"] += bool(turn.transcript_id)
        self._counts["interrupted"] += turn.interrupted
        self._counts["tool calls"] += sum(receipt.outcome == "succeeded" for receipt in turn.receipts)
        self._counts["claims held"] += len(turn.held)
