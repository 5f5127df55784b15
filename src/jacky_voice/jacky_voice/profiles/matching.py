"""Which profile a voiceprint fits, and which may be added."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jacky_common.errors import JackyError
from jacky_voice.pcm import Samples
from jacky_voice.profiles.store import LONGEST_NAME, MAX_PROFILES, Profile
from jacky_voice.profiles.who import NOT_SURE, STRANGER, Who

LEAST_SECONDS = 4.0
"""Of speech, for a profile."""
_SHORTEST = 0.6  # seconds
_SECONDS, _SAME, _OTHER = (0.6, 1.5, 3.0), (0.67, 0.74, 0.79), (0.63, 0.71, 0.76)
"""For so much speech: the cosine from which it is a profile's voice, and that under which it is clearly not."""
_LEAD = 0.02
_TWINS = 0.93


@dataclass(frozen=True)
class Voiceprint:
    vector: Samples
    seconds: float
    """Of speech. From little, the vector is less like the voice's own."""


def who_is(heard: Voiceprint, profiles: Sequence[Profile]) -> Who:
    owner = next((profile for profile in profiles if profile.owner), None)
    if not owner or heard.seconds < _SHORTEST:
        return NOT_SURE
    likeness = {profile: float(heard.vector @ profile.vector) for profile in profiles}
    best, *others = sorted(profiles, key=likeness.__getitem__, reverse=True)
    same, other = (float(np.interp(heard.seconds, _SECONDS, cosines)) for cosines in (_SAME, _OTHER))
    if likeness[best] >= same and all(likeness[best] - likeness[each] >= _LEAD for each in others):
        return Who(best.name, "" if best.owner else best.workspace)
    return STRANGER if likeness[owner] < other else NOT_SURE


def named(name: str, profiles: Sequence[Profile]) -> Profile | None:
    return next((profile for profile in profiles if profile.name.casefold() == name.strip().casefold()), None)


def check_place(name: str, profiles: Sequence[Profile], *, owner: bool) -> None:
    """Before anybody is asked to speak."""
    if not (0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()):
        raise JackyError(f"Give a name of 1 to {LONGEST_NAME} printable characters.")
    earlier, owners = named(name, profiles), [profile for profile in profiles if profile.owner]
    if owner and owners not in ([], [earlier]):
        raise JackyError(f"{owners[0].name} is the owner. Erase that profile first.")
    if not (owner or owners):
        raise JackyError("The owner's voice comes first: add it with --owner.")
    if not earlier and len(profiles) >= MAX_PROFILES:
        raise JackyError(f"There are {MAX_PROFILES} profiles, which is the limit.")


def with_profile(name: str, heard: Voiceprint, profiles: Sequence[Profile], *, owner: bool) -> list[Profile]:
    """One of that name gets the new voiceprint, and stays who it was."""
    if heard.seconds < LEAST_SECONDS:
        raise JackyError(f"That was {heard.seconds:.1f} s of speech, and a profile needs {LEAST_SECONDS:g}.")
    earlier = named(name, profiles)
    others = [profile for profile in profiles if profile is not earlier]
    if twin := next((profile for profile in others if heard.vector @ profile.vector > _TWINS), None):
        raise JackyError(f"Jacky cannot tell that voice from the one of {twin.name}.")
    new = Profile(name=name.strip(), owner=owner or bool(earlier and earlier.owner), vector=heard.vector.tolist())
    return [*others, new.model_copy(update={"workspace": (earlier or new).workspace})]
