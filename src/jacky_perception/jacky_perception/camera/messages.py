"""Frames and bodies as ROS messages."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from geometry_msgs.msg import Point
from jacky_msgs.msg import Skeleton, Skeletons
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, PointCloud2, PointField
from std_msgs.msg import Header

from jacky_common.errors import JackyError
from jacky_perception.bodies.skeleton import MAX_PEOPLE, Body
from jacky_perception.camera.frames import Array, Lens

JPEG_QUALITY = 80


def image(pixels: Array, header: Header) -> Image:
    height, width = pixels.shape[:2]
    encoding = "16UC1" if pixels.dtype == np.uint16 else "bgr8"
    return _filled(Image(header=header, height=height, width=width, encoding=encoding, step=pixels[0].nbytes), pixels)


def jpeg(colour: Array, header: Header) -> CompressedImage:
    data = cv2.imencode(".jpg", colour, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1]
    return _filled(CompressedImage(header=header, format="bgr8; jpeg compressed bgr8"), data)


def png(depth: Any, header: Header) -> CompressedImage:
    return _filled(CompressedImage(header=header, format="16UC1; png compressed"), cv2.imencode(".png", depth)[1])


def camera_info(lens: Lens, header: Header) -> CameraInfo:
    matrix = np.array([[lens.fx, 0, lens.cx], [0, lens.fy, lens.cy], [0, 0, 1]], float)
    return CameraInfo(
        header=header,
        width=lens.width,
        height=lens.height,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=matrix.ravel(),
        r=np.eye(3).ravel(),
        p=(matrix @ np.eye(3, 4)).ravel(),
    )


def cloud(points: Array, header: Header) -> PointCloud2:
    """As in PCL, `rgb` is four bytes that are declared as a float."""
    names = ("x", "y", "z", "rgb")
    fields = [PointField(name=n, offset=4 * at, datatype=PointField.FLOAT32, count=1) for at, n in enumerate(names)]
    height, width = points.shape
    sizes = {"height": height, "width": width, "point_step": points.itemsize, "row_step": points[0].nbytes}
    return _filled(PointCloud2(header=header, fields=fields, is_dense=False, **sizes), points)


def skeletons(bodies: Sequence[Body], header: Header) -> Skeletons:
    return Skeletons(header=header, skeletons=[_skeleton(body) for body in bodies])


def bodies_from(message: Skeletons) -> list[Body]:
    if len(message.skeletons) > MAX_PEOPLE:
        raise JackyError(f"A frame came with {len(message.skeletons):,} skeletons; the limit is {MAX_PEOPLE}.")
    bodies = (
        Body(np.array([(p.x, p.y, p.z) for p in one.joints]), np.array(one.states), one.depth_measured)
        for one in message.skeletons
    )
    return [body for body in bodies if np.isfinite(body.joints).all()]


def points(joints: Array) -> list[Point]:
    return [Point(x=x, y=y, z=z) for x, y, z in joints.tolist()]


def _skeleton(body: Body) -> Skeleton:
    return Skeleton(
        id=body.id,
        joints=points(body.joints),
        states=body.states,
        depth_measured=body.depth_measured,
        posture=body.posture,
        gestures=list(body.gestures),
    )


def _filled(message: Any, content: Array) -> Any:
    # Assigning to `data` would check every byte in Python: a second for one 1080p frame.
    message.data.frombytes(np.ascontiguousarray(content).view(np.uint8).data)
    return message
