import threading

from jacky_cortex.conversation.turn_queue import TurnQueue
from jacky_cortex.turn.turn import Turn


def test_the_owner_goes_before_guests_and_each_keeps_its_order():
    order = []
    queue = TurnQueue(lambda turn: order.append(turn.text) or turn, lambda *_: None)
    turns = [("ann", "a"), ("bob", "b"), ("home", "c"), ("ann", "d"), ("home", "e")]
    done = [queue.submit(Turn(text=text, workspace=workspace)) for workspace, text in turns]
    threading.Thread(target=queue.serve, daemon=True).start()
    assert all(each.result(60) for each in done)
    queue.close()
    assert "".join(order) == "ceabd"
