"""What a machine keeps of its pairing: a key of its own, and the one certificate that it trusts."""

import secrets
import ssl
import tempfile
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import BaseModel, Field, ValidationError

from jacky_common.errors import JackyError
from jacky_common.files import paths

# A robot with no battery for its clock wakes up in 1970.
VALID_FROM, VALID_UNTIL = datetime(1960, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)


class Side(StrEnum):
    ROBOT = "robot"
    COMPANION = "companion"


class Identity(BaseModel):
    """Both in PEM. Each pairing has new ones."""

    key: str = Field(repr=False)
    certificate: str


class Pairing(BaseModel):
    own: Identity
    trusted: str
    """The other machine's certificate."""
    secret: str = Field(repr=False)
    """Both have it, and know the robot's beacon by it."""
    address: str = ""
    """The robot's, where the owner gave it."""


def new_identity() -> Identity:
    key = Ed25519PrivateKey.generate()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, secrets.token_hex(16))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), VALID_FROM, VALID_UNTIL)
    pem = serialization.Encoding.PEM
    return Identity(
        key=key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()).decode(),
        certificate=draft.sign(key, None).public_bytes(pem).decode(),
    )


def tls(pairing: Pairing, side: Side) -> ssl.SSLContext:
    """TLS 1.3, in which each side must show the very certificate that it was paired with."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if side is Side.ROBOT else ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED
    try:
        context.load_verify_locations(cadata=pairing.trusted)
        with tempfile.NamedTemporaryFile("w", dir=paths.private_dir(_folder())) as own:  # ssl wants a file
            own.write(pairing.own.key + pairing.own.certificate)
            own.flush()
            context.load_cert_chain(own.name)
    except (OSError, ValueError, TypeError) as error:
        raise JackyError(f"The keys in {_folder()} cannot be used: {error}.") from None
    return context


def file(side: Side, namespace: str) -> Path:
    """`namespace` is the companion's, on the robot too."""
    return _folder() / f"{side}{namespace.rstrip('/').replace('/', '.')}.json"


def saved(side: Side, namespace: str) -> Pairing | None:
    path = file(side, namespace)
    try:
        return Pairing.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise JackyError(f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError:
        raise JackyError(f"{path} is damaged.") from None


def save(side: Side, namespace: str, pairing: Pairing) -> None:
    try:
        paths.write_private(file(side, namespace), pairing.model_dump_json())
    except OSError as error:
        raise JackyError(f"{file(side, namespace)} cannot be written: {error.strerror}.") from None


def forget(namespace: str) -> bool:
    """Whether there was a pairing."""
    found = [path for side in Side if (path := file(side, namespace)).exists()]
    try:
        for path in found:
            path.unlink()
    except OSError as error:
        raise JackyError(f"{error.filename} cannot be removed: {error.strerror}.") from None
    return bool(found)


def _folder() -> Path:
    return paths.home() / "link"
