"""What a model server on this machine says of itself. Ollama and llama-server each tell it in their own way."""

import ipaddress
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx2

from jacky_common.errors import JackyError

USUAL_PORTS = (11434, 8080, 1234)  # Ollama, llama-server, LM Studio
ASK_SECONDS, LOAD_SECONDS = 10.0, 600.0
_LOOK_SECONDS = 1.0


@dataclass(frozen=True)
class Facts:
    """Zero stands for what the server does not tell."""

    context_tokens: int = 0
    parameters: int = 0
    takes_tools: bool = True


class Server:
    """`url` is the API's base, with the model's name after `#` if the server has several."""

    def __init__(self, url: str, seconds: float = ASK_SECONDS) -> None:
        try:
            parts = urlsplit(url)
            local = parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname or "").is_loopback
            self.address = (parts.hostname or "", parts.port or 80)
        except ValueError:
            local = False
        if not local or parts.scheme != "http":
            raise JackyError(f"{url} is not http on this machine, and Jacky sends no conversation anywhere else.")
        self.url, self.model, self.path = url, parts.fragment, parts.path.rstrip("/") or "/v1"
        self._client = httpx2.Client(base_url=f"http://{parts.netloc}", timeout=seconds, trust_env=False)

    def facts(self) -> Facts:
        """It has Ollama load the model, since only then is the context known. That also keeps it loaded."""
        if not self.is_local_ollama():
            settings = self._ask("/props").get("default_generation_settings") or {}
            sizes = [(model.get("meta") or {}).get("n_params") for model in self._models(f"{self.path}/models", "data")]
            return Facts(_number(settings.get("n_ctx")), _number(sizes[0]) if len(sizes) == 1 else 0)
        shown = self._ask("/api/show", {"model": self.model})
        self._ask("/api/generate", {"model": self.model}, timeout=LOAD_SECONDS)
        running = next(filter(self._is_ours, self._models("/api/ps", "models")), {})
        parameters = _number((shown.get("model_info") or {}).get("general.parameter_count"))
        return Facts(_number(running.get("context_length")), parameters, "tools" in (shown.get("capabilities") or ()))

    def is_local_ollama(self) -> bool:
        """False for another server. A model that Ollama would run in its cloud, or does not have, is refused."""
        cloud = JackyError(f"{self.model} is a cloud model, and Jacky sends no conversation off this machine.")
        if re.search(r"[:-]cloud$", self.model, re.IGNORECASE):
            raise cloud
        listed = self._models("/api/tags", "models")
        if not any(model.get("digest") for model in listed):  # llama-server has this route too, with no digests
            return False
        ours = next(filter(self._is_ours, listed), None)
        if ours is None:
            raise JackyError(f"Name one of Ollama's models after a # in {self.url}: {', '.join(self.names())}.")
        if _is_remote(ours):
            raise cloud
        return True

    def names(self) -> list[str]:
        """Of the models that run on this machine."""
        remote = {model.get("name") for model in self._models("/api/tags", "models") if _is_remote(model)}
        named = (str(model.get("id")) for model in self._models(f"{self.path}/models", "data"))
        return [name for name in named if name not in remote]

    def _is_ours(self, model: dict[str, Any]) -> bool:
        return str(model.get("name")).lower() in (self.model.lower(), f"{self.model.lower()}:latest")

    def _models(self, path: str, key: str) -> list[dict[str, Any]]:
        found = self._ask(path).get(key)
        return [model for model in found if isinstance(model, dict)] if isinstance(found, list) else []

    def _ask(self, path: str, body: dict[str, Any] | None = None, **options: Any) -> dict[str, Any]:
        """Empty if the server has no such route."""
        try:
            response = self._client.request("POST" if body else "GET", path, json=body, **options)
        except httpx2.HTTPError as error:
            raise JackyError(f"The model server at {self.url} is not answering: {error}.") from error
        if response.status_code in (httpx2.codes.INTERNAL_SERVER_ERROR, httpx2.codes.SERVICE_UNAVAILABLE):
            detail = " ".join(response.text[:300].split())
            raise JackyError(f"The model server at {self.url} answered {response.status_code}: {detail}")
        try:
            return dict(response.json()) if response.is_success else {}
        except (ValueError, TypeError):
            return {}


def running_servers() -> Iterator[tuple[str, list[str]]]:
    """The address and the models of each server on a usual port."""
    for url in (f"http://127.0.0.1:{port}/v1" for port in USUAL_PORTS):
        try:
            if names := Server(url, _LOOK_SECONDS).names():
                yield url, names
        except JackyError:
            continue


def _is_remote(model: dict[str, Any]) -> bool:
    return bool(model.get("remote_host") or model.get("remote_model"))


def _number(value: object) -> int:
    return value if isinstance(value, int) else 0
