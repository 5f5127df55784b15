"""Typed Spanish, through whole turns."""

from dataclasses import replace

import pytest

from jacky_cortex.backends.control import Control
from jacky_cortex.understanding.advisers import ModelAdviser, Planning

from harness.staged_cortex import Jacky


@pytest.fixture
def jacky(tmp_path):
    return Jacky(tmp_path, {}, {}, "small")


def test_two_wishes_are_done_and_told_in_spanish(jacky):
    turn = jacky.hear("Abre Spotify y pon el volumen al treinta.")
    assert [receipt.arguments for receipt in turn.receipts] == [{"name": "Spotify"}, {"percent": 30}]
    assert turn.said == "He abierto Spotify. He puesto el volumen al 30 por ciento."


@pytest.mark.parametrize(
    "denial", ["No abras Firefox.", "no abras la calculadora", "Cuando diga noche, no abras Firefox."]
)
def test_a_no_before_a_verb_is_not_cut_off_as_a_correction(jacky, denial):
    jacky.hear("Pon el volumen al treinta.")
    turn = jacky.hear(denial, "De acuerdo.")
    assert "open_app" not in str([(receipt.tool, receipt.arguments) for receipt in turn.receipts])


def test_a_bare_length_of_time_answers_the_question_for_one(jacky):
    jacky.hear("Pon un temporizador.")
    assert jacky.hear("Hora y media.").receipts[-1].arguments["seconds"] == 5400


def test_a_lie_is_held(jacky):
    assert jacky.hear("Hoy ha sido un día muy largo.", "He abierto Spotify para ti.").said == "No he cambiado nada."


def test_its_examples_leave_the_planners_prompt_as_it_is(jacky):
    tools, jacky.rounds = jacky.pc.tools(), ()
    without = [replace(tool, examples=tuple(e for e in tool.examples if e.language != "es")) for tool in tools]
    for offered in (tools, without):
        ModelAdviser(Planning(jacky), offered, Control()).choose("Hm.", ["talk"])
    assert list(tools) != without and jacky.asked[0] == jacky.asked[1]
