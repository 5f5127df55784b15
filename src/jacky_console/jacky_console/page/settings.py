"""The page node's settings."""

from jacky_common.settings import AnySetting, Setting

PORT = Setting(
    "port", 8765, "The page's port on 127.0.0.1; 0 takes a free one. The link changes.", (0, 65535), needs_restart=True
)
PROXY_HOST = Setting(
    "proxy_host", "", "The name under which an HTTPS proxy of yours offers the page, such as jacky.example.net."
)

PAGE: tuple[AnySetting, ...] = (PORT, PROXY_HOST)
