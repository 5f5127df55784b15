"""Skeletons for RViz: joints, bones and a label for each person."""

from collections.abc import Iterable, Iterator, Sequence

from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Point, Pose, Vector3
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from jacky_perception.bodies.skeleton import BONES, Body, Joint, State
from jacky_perception.camera.messages import points

LIFETIME_SECONDS = 3
"""So that a camera that stops leaves nobody standing."""

_PARTS = ("joints", "bones", "label")
_PEOPLE = ((0.1, 0.9, 0.4), (0.2, 0.7, 1.0), (1.0, 0.8, 0.1), (1.0, 0.4, 0.8), (1.0, 0.5, 0.1), (0.7, 0.5, 1.0))
_INFERRED = ColorRGBA(r=0.6, g=0.6, b=0.6, a=1.0)


def markers(bodies: Sequence[Body], gone: Iterable[int], header: Header) -> MarkerArray:
    deleted = [Marker(header=header, ns=part, id=number, action=Marker.DELETE) for number in gone for part in _PARTS]
    return MarkerArray(markers=[*(marker for body in bodies for marker in _drawn(body, header)), *deleted])


def _drawn(body: Body, header: Header) -> Iterator[Marker]:
    red, green, blue = _PEOPLE[(body.id - 1) % len(_PEOPLE)]
    own = ColorRGBA(r=red, g=green, b=blue, a=1.0)
    places = points(body.joints)

    def marker(part: str, kind: int, scale: Vector3, **fields: object) -> Marker:
        lifetime = Duration(sec=LIFETIME_SECONDS)
        return Marker(
            header=header, ns=part, id=body.id, type=kind, scale=scale, color=own, lifetime=lifetime, **fields
        )

    for part, kind, scale, groups in (
        ("joints", Marker.SPHERE_LIST, Vector3(x=0.06, y=0.06, z=0.06), [(joint,) for joint in Joint]),
        ("bones", Marker.LINE_LIST, Vector3(x=0.025), BONES),
    ):
        shown = [group for group in groups if all(body.states[joint] != State.MISSING for joint in group)]
        colours = [own if body.tracks(*group) else _INFERRED for group in shown for _ in group]
        yield marker(part, kind, scale, points=[places[joint] for group in shown for joint in group], colors=colours)
    head = places[Joint.HEAD]
    text = "\n".join([f"{body.id}:{body.posture}".rstrip(":"), *body.gestures])
    above = Pose(position=Point(x=head.x, y=head.y, z=head.z + 0.45))
    yield marker("label", Marker.TEXT_VIEW_FACING, Vector3(z=0.12), text=text, pose=above)
