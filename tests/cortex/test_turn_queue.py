import contextlib
import threading

from jacky_cortex.backends.control import CancelledError
from jacky_cortex.conversation.turn_queue import TurnQueue
from jacky_cortex.turn.turn import Fault, Turn


def test_the_owner_goes_before_guests_and_each_keeps_its_order():
    order = []
    queue = TurnQueue(lambda turn: order.append(turn.text) or turn, lambda *_: None)
    turns = [("ann", "a"), ("bob", "b"), ("home", "c"), ("ann", "d"), ("home", "e")]
    done = [queue.submit(Turn(text=text, workspace=workspace)) for workspace, text in turns]
    threading.Thread(target=queue.serve, daemon=True).start()
    assert all(each.result(60) for each in done)
    queue.close()
    assert "".join(order) == "ceabd"


def test_the_owner_cuts_a_guests_reply_short_and_a_guest_nobodys():
    began = threading.Semaphore(0)

    def run(turn):
        began.release()
        with contextlib.suppress(CancelledError):
            turn.control.sleep(60 if turn.text == "story" else 0)
        return turn

    queue = TurnQueue(run, lambda *_: None)
    threading.Thread(target=queue.serve, daemon=True).start()
    story = queue.submit(told := Turn(text="story", workspace="ann"))
    began.acquire()
    other = queue.submit(Turn(text="hello", workspace="bob"))
    assert not told.control.cancelled
    assert not queue.submit(Turn(text="hello")).result(30).fault
    assert story.result().fault is Fault.BUSY and not other.result(30).fault
    queue.close()
