"""What a frame loses on its way from a robot, and what a relay refuses."""

import numpy as np
import pytest
from jacky_msgs.msg import Skeleton, Skeletons
from std_msgs.msg import Header

from jacky_common.errors import JackyError
from jacky_perception.camera import messages
from jacky_perception.camera.frames import QHD_WIDTH, SD_WIDTH
from jacky_perception.camera.pictures import frame_from, frame_of
from jacky_perception.sources.synthetic import scene


def test_depth_arrives_to_the_millimetre_and_colour_nearly_unchanged():
    sent, header = scene(0).at_width(QHD_WIDTH), Header()
    small = sent.at_width(SD_WIDTH).depth
    colour, depth = messages.jpeg(sent.colour, header), messages.png(small, header)
    arrived = frame_from(colour, depth, messages.camera_info(sent.lens, header))
    assert np.array_equal(arrived.depth, small) and arrived.lens == sent.lens
    assert np.abs(arrived.colour.astype(int) - sent.colour).mean() < 3
    assert len(colour.data) + len(depth.data) < (sent.colour.nbytes + sent.depth.nbytes) / 10


def test_a_picture_past_the_limit_is_refused_raw_or_compressed():
    with pytest.raises(JackyError, match="9000x9000 has more than 64 megapixels"):
        frame_of(np.broadcast_to(np.uint8(0), (9000, 9000, 3)), None)
    picture = messages.png(np.zeros((8001, 8000), np.uint8), Header())
    with pytest.raises(JackyError, match="more than 64 megapixels"):
        frame_from(picture, None, None)


def test_more_than_six_skeletons_are_refused():
    assert len(messages.bodies_from(Skeletons(skeletons=[Skeleton()] * 6))) == 6
    with pytest.raises(JackyError, match="7 skeletons; the limit is 6"):
        messages.bodies_from(Skeletons(skeletons=[Skeleton()] * 7))
