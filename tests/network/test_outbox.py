from jacky_common.link.outbox import WINDOW_BYTES, Outbox


def contents(parcels):
    return [parcel.content for parcel in parcels]


def test_a_new_connection_gets_what_was_not_confirmed_in_order():
    outbox = Outbox()
    for route, content in [("out", b"1"), ("floor", b"2"), ("out", b"3")]:
        outbox.put(route, content, 8)
    first, *_ = outbox.take()
    assert outbox.take() == []
    outbox.confirm(first.number)
    outbox.rewind()
    assert contents(outbox.take()) == [b"2", b"3"]


def test_while_a_picture_is_under_way_only_the_newest_waits_with_its_depth():
    outbox = Outbox()
    outbox.put("colour", bytes(WINDOW_BYTES + 1), 1)
    [picture] = outbox.take()
    for frame in (b"old", b"new"):
        outbox.put("colour", frame + b" colour", 1)
        outbox.put("depth", frame + b" depth", 1)
        assert outbox.take() == [] and not outbox.confirm(0)
    assert outbox.confirm(picture.number)
    assert contents(outbox.take()) == [b"new colour", b"new depth"]
