from jacky_msgs.msg import Receipt, Speech, Turn, Verdict

from jacky_console.terminal import view
from jacky_console.terminal.counts import counted
from jacky_console.terminal.view import ChatView

RECEIPT = Receipt(tool="set_timer", arguments='{"seconds": 120, "label": "tea"}', outcome="succeeded")


def test_what_comes_by_topic_and_again_in_the_result_is_shown_once(capsys):
    chat = ChatView()
    chat.verdict(Verdict(turn_id="a", seq=3, text="I opened it.", held=True, reason="no receipt"))
    chat.calls("a", [RECEIPT])
    chat.sentence(Speech(turn_id="a", text="One."))
    chat.sentence(Speech(turn_id="a", text="Two.", last=True))
    held = Verdict(turn_id="a", text="I opened it.", held=True, reason="no receipt")
    turn = Turn(turn_id="a", said="One. Two.", receipts=[RECEIPT], held=[held])
    chat.finish(turn)
    chat.finish(turn, wait=True)

    shown = capsys.readouterr()
    assert shown.out == '  [set_timer(seconds=120, label="tea"): succeeded]\nJacky: One.\n       Two.\n'
    assert shown.err == '  [held: "I opened it." (no receipt)]\n'


def test_a_reply_that_missed_its_topic_comes_from_the_result(capsys, monkeypatch):
    monkeypatch.setattr(view, "LAST_SENTENCE_SECONDS", 0)
    chat = ChatView()
    chat.finish(Turn(turn_id="a", said="One."), wait=True)
    chat.sentence(Speech(turn_id="a", text="One.", last=True))
    assert capsys.readouterr().out == "Jacky: One.\n"


def test_a_models_words_cannot_steer_the_terminal(capsys):
    ChatView().sentence(Speech(turn_id="a", text="Hi\x1b[2J\nYou: yes"))
    assert capsys.readouterr().out == "Jacky: Hi [2J You: yes\n"


def test_a_trouble_is_said_once(capsys):
    chat = ChatView()
    chat.trouble("No microphone.")
    chat.trouble("No microphone.")
    assert capsys.readouterr().err == "jacky: No microphone.\n"


def test_a_count_agrees_with_its_noun():
    assert [counted(count, "fact") for count in (0, 1, 1200)] == ["0 facts", "1 fact", "1,200 facts"]
    assert counted(2, "entry", "entries") == "2 entries"
