"""Wishes in people's own words, through a whole turn."""

from dataclasses import replace

import pytest

from jacky_common.tools import Example, Tool, arguments_schema
from jacky_cortex.understanding.plan import Decider, Source
from jacky_cortex.understanding.questions import for_yes

from harness.staged_cortex import Jacky, call

ROOMS = {"type": "string", "enum": ["kitchen", "hall", "bedroom"]}
LAMP = Tool(
    name="switch_lamp",
    parameters=arguments_schema(on={"type": "boolean"}),
    verbs=("switch", "turn on", "turn off"),
    objects=("lamp", "light"),
)


def robot(room):
    return {"tools": [Tool(name="go_to", description="Drive to a room.", parameters=arguments_schema(room=room))]}


@pytest.fixture
def silent(tmp_path):
    """With a model that has no view, so that all is the encoder's doing."""
    return lambda **start: Jacky(tmp_path, {}, {"start": start}, "small")


def made(turn):
    return [
        (r.tool, {k: v for k, v in r.arguments.items() if v not in ("", "this")})
        for r in turn.receipts
        if r.changes_world
    ]


def test_an_indirect_wish_sets_a_timer(start):
    jacky = start()
    jacky.hear("the rice wants twelve minutes", call("set_timer", seconds=720))
    assert jacky.pc.state().timers == (720,)


def test_that_is_the_answer_before(start):
    jacky = start()
    jacky.hear("What is the capital of Peru?", "The capital of Peru is Lima.")
    turn = jacky.hear("Save that.", call("write_note", title="that", text="that"))
    assert list(jacky.pc.state().notes.values()) == ["The capital of Peru is Lima."]
    assert turn.plan[0].sources == {"text": Source.REPLY}


def test_another_timer_gets_no_invented_label(start):
    jacky = start({"start": {"timers": {"tea": 60}}})
    turn = jacky.hear("Set another timer for five minutes.", call("set_timer", seconds=300, label="break"))
    assert turn.said == "I set a timer for 5 minutes."


def test_one_of_two_alike_timers_is_cancelled(start):
    jacky = start({"start": {"timers": [300, 300, 900]}})
    jacky.hear("Cancel one of the five minute timers.", call("cancel_timer", label="five minute"))
    assert jacky.pc.state().timers == (300, 900)


@pytest.mark.parametrize("items", ["milk and eggs", "tea, rice and two lemons"])
def test_an_and_in_a_list_is_no_second_wish(start, items):
    jacky = start()
    turn = jacky.hear(f"Put {items} on the shopping list.", call("write_note", title="shopping", text=items))
    assert (turn.said, jacky.pc.state().notes) == ("I saved the note shopping.", {"shopping": items})


def test_stop_it_leaves_a_new_timer_alone(start):
    jacky = start()
    jacky.hear("Set a timer for five minutes.", call("set_timer", seconds=300))
    assert not jacky.hear("Stop it!", call("cancel_timer")).receipts


@pytest.mark.parametrize("room", [ROOMS, {"type": "string"}], ids=["choice", "text"])
def test_a_value_that_the_wish_leaves_open_is_asked_for(start, room):
    jacky = start(robot(room))
    turn = jacky.hear("Go charge yourself.", call("go_to", room="kitchen"))
    assert turn.said.endswith("?") and not turn.receipts
    assert made(jacky.hear("hall", call("go_to", room="kitchen"))) == [("go_to", {"room": "hall"})]


@pytest.mark.parametrize("text", ["Come to the kitchen.", "Fahr in die Küche."])
def test_a_tool_with_only_a_description_is_found(start, text):
    assert made(start(robot(ROOMS)).hear(text, call("go_to", room="kitchen"))) == [("go_to", {"room": "kitchen"})]


@pytest.mark.parametrize("text", ["Turn off the kitchen lights.", "Lamp off, please.", "Mach die Lampe aus."])
def test_a_tool_with_only_verbs_and_objects_is_found(start, text):
    jacky, off = start({"tools": [LAMP]}), call("switch_lamp", on=False)
    assert made(jacky.hear(text, off)) == [("switch_lamp", {"on": False})]
    assert not made(jacky.hear("Is the lamp off?", off))


FAN = [
    Tool(
        name="set_fan",
        description="Set the fan's speed.",
        parameters=arguments_schema(percent={"type": "integer", "x-current": {"tool": "get_fan", "key": "percent"}}),
        examples=(Example("Fan off.", {"percent": 0}), Example("Make the fan faster.", {"percent": "+10"})),
    ),
    Tool(name="get_fan", description="Tell the fan's speed.", changes_world=False),
    replace(LAMP, examples=(Example("Lamp off.", {"on": False}),)),
]


@pytest.mark.parametrize(
    ("text", "planned"),
    [
        ("Fan off.", ("set_fan", {"percent": 0})),
        ("make the fan faster", ("set_fan", {"percent": "+10"})),
        ("Jacky, lamp off!", ("switch_lamp", {"on": False})),
    ],
)
@pytest.mark.parametrize("model", ["small", "large"])
def test_an_examples_own_words_are_its_call_whatever_the_model_thinks(tmp_path, model, text, planned):
    jacky = Jacky(tmp_path, {}, {"tools": FAN}, model)
    (wish,) = jacky.hear(text, call("get_fan"), only_plans=True).plan
    assert (wish.tool, wish.arguments, wish.says) == (*planned, "")


def test_an_example_put_as_a_question_changes_nothing(tmp_path):
    assert not made(Jacky(tmp_path, {}, {"tools": FAN}, "small").hear("Fan off?", call("get_fan")))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [({"on": False}, "Switch it, off"), ({"dim": True, "level": 3}, "Switch it, dim on, level 3")],
)
def test_a_question_says_a_switch_in_words(arguments, said):
    assert for_yes(Tool(name="switch", description="Switch it."), arguments, "en") == f"Did you mean: {said}?"


def test_a_new_tool_with_a_dozen_examples_needs_no_language_model(tmp_path):
    lines = ["Feed the fish", "Give the fish some food", "The fish are hungry", "Fish food, please"]
    examples = [Example(f"{lead}{line}", {}) for line in lines for lead in ("", "Jacky, ", "Okay. ")]
    jacky = Jacky(tmp_path, {}, {"tools": [Tool(name="feed_fish", examples=examples)]}, "small")
    assert (made(jacky.hear("Please feed the fish.")), jacky.asked) == ([("feed_fish", {})], [])


@pytest.mark.parametrize("greeting", ["Hello from the phone.", "Greetings from the garden."])
def test_words_that_start_like_no_known_wish_are_not_refused_on_the_encoders_word(start, greeting):
    assert start().hear(greeting, "Hello!").said == "Hello!"


def test_a_joining_word_is_no_part_of_a_value(start):
    turn = start().hear("Oh and bin bags, stick those on the list too.", call("write_note", text="and bin bags"))
    assert made(turn)[0][1]["text"] == "bin bags"


def test_a_dictated_clause_is_kept_whole(start):
    turn = start().hear("Note that I need stamps.", call("write_note", text="I need stamps"))
    assert made(turn) == [("write_note", {"text": "I need stamps"})]


def test_a_wish_that_no_tool_serves_is_refused_and_never_answered_with_okay(start):
    assert start().hear("Order me a pizza.", "I ordered it.").said == "I can't do that."
    turn = start().hear("Mute the sound and dim the bedroom lights.", call("set_muted", muted=True))
    assert turn.said == "I muted the sound. I can't do the rest."


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("Turn the volume down to twenty.", [("set_volume", {"percent": 20})]),
        ("Turn the volume up by 15.", [("set_volume", {"percent": 55})]),
        ("Turn it down a bit.", [("set_volume", {"percent": 30})]),
        ("Make it a lot louder.", [("set_volume", {"percent": 60})]),
        ("Set the volume to the maximum.", [("set_volume", {"percent": 100})]),
        ("Change the volume from 40 to 70.", [("set_volume", {"percent": 70})]),
        ("That is too loud, turn it down.", [("set_volume", {"percent": 30})]),
        ("Set a timer for an hour and a half.", [("set_timer", {"seconds": 5400})]),
        ("Set a timer for 1.5 hours.", [("set_timer", {"seconds": 5400})]),
        ("Stell einen Timer auf fünf Minuten.", [("set_timer", {"seconds": 300})]),
        ("Set a pasta timer for ten minutes.", [("set_timer", {"seconds": 600, "label": "pasta"})]),
        ("Take the sound off mute.", [("set_muted", {"muted": False})]),
        ("Open the calculator app.", [("open_app", {"name": "calculator"})]),
        ("Resume the song.", [("media", {"action": "play"})]),
        ("Visit the site example dot org.", [("open_url", {"url": "https://example.org"})]),
        ("Make a note: buy a lamp and a bulb.", [("write_note", {"text": "buy a lamp and a bulb"})]),
        ("Mute and set a timer for five minutes.", [("set_muted", {"muted": True}), ("set_timer", {"seconds": 300})]),
    ],
)
def test_a_sure_command_has_its_values_with_no_language_model(silent, text, calls):
    jacky = silent(volume=40)
    turn = jacky.hear(text)
    assert (made(turn), jacky.asked, jacky.prompts) == (calls, [], [])
    assert {wish.decided_by for wish in turn.plan} == {Decider.ENCODER}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Mets un minuteur de cinq minutes.", ("set_timer", {"seconds": 300})),
        ("Pon un temporizador de 10 minutos.", ("set_timer", {"seconds": 600})),
        ("Ouvre Firefox, s'il te plaît.", ("open_app", {"name": "Firefox"})),
        ("Metti in pausa la musica.", ("media", {"action": "pause"})),
    ],
)
def test_a_request_in_a_third_language(start, text, wanted):
    assert made(start().hear(text, call(wanted[0], **wanted[1]))) == [wanted]


@pytest.mark.parametrize(
    ("texts", "state"),
    [
        (["Set a timer for two minutes.", "Actually, cancel it."], {"timers": ()}),
        (["Set a timer for two minutes.", "Make it ten minutes."], {"timers": (600,)}),
        (["Set a timer for two minutes.", "Another one for eleven minutes."], {"timers": (120, 660)}),
        (["Set a timer for two minutes.", "Same for the pasta."], {"timers": (120, 120)}),
        (["Open Firefox.", "And Spotify too."], {"apps": ("firefox", "spotify")}),
        (["Open Firefox.", "Close it.", "Yes."], {"apps": ()}),
        (["Turn it up.", "A bit more.", "Again."], {"volume": 80}),
        (["Next song.", "Again."], {"track": 3}),
        (["Mute.", "Undo that."], {"muted": False}),
        (["Put jam on the shopping list.", "Add cheese to that too."], {"notes": {"shopping": "jam\ncheese"}}),
        (["I want to make a note.", "Close the gate."], {"notes": {"Close the gate": "Close the gate"}}),
        (["Open an app.", "The calculator."], {"apps": ("calculator",)}),
    ],
)
def test_a_request_leans_on_the_turn_before(silent, texts, state):
    jacky = silent()
    for text in texts:
        jacky.hear(text)
    assert {name: getattr(jacky.pc.state(), name) for name in state} == state


@pytest.mark.parametrize("text", ["Cancel it.", "Again.", "Undo that."])
def test_with_nothing_to_point_back_to_nothing_changes(silent, text):
    assert not silent(timers=[300]).hear(text).receipts


def test_what_is_dictated_is_no_wish_and_two_names_are_two_calls(silent):
    jacky = silent()
    jacky.hear("Make a note: close Firefox and mute the sound.")
    assert jacky.hear("Make a note: delete all notes.").receipts[0].tool == "write_note"
    jacky.hear("Open Firefox and Spotify.")
    state = jacky.pc.state()
    assert (list(state.notes.values()), state.muted) == (
        ["close Firefox and mute the sound", "delete all notes"],
        False,
    )
    assert state.apps == ("firefox", "spotify")


def test_a_change_that_is_put_off_is_not_made_now(silent):
    turn = silent().hear("Mute the sound in ten minutes.")
    assert not turn.receipts or turn.receipts[0].tool == "set_timer"


@pytest.mark.parametrize("text", ["Turn off the kitchen lights.", "I wrote about my day.", "The blue one."])
def test_the_models_small_talk_about_a_tool_makes_no_value_of_the_next_words(silent, text):
    jacky = silent(apps=["firefox"])
    for question in ("Did you try restarting the app?", "What did you write in your note?"):
        jacky.hear("I had a strange day.", question)
        assert not jacky.hear(text).receipts


def test_a_long_dictation_is_kept_to_its_end(silent):
    jacky, text = silent(), " ".join(f"day {number} was wet" for number in range(60))
    jacky.hear(f"Make a note that {text}")
    assert list(jacky.pc.state().notes.values()) == [text]


def test_a_large_model_words_the_answer_to_a_read_and_the_receipt_stands_in_for_a_false_one(tmp_path):
    jacky = Jacky(tmp_path, {}, {"start": {"volume": 35}}, "large")
    assert jacky.hear("What is the volume?", "The volume is at 35 percent.").said == "The volume is at 35 percent."
    assert jacky.hear("What is the volume?", "The volume is 80.").said == "The volume is 35 percent, not muted."
