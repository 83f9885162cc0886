"""The one setting that opens a site to other machines."""

import os
import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

LOOPBACK = ("127.0.0.1", "localhost")


def public_url() -> str:
    url = os.environ.get("FLAGDESK_PUBLIC_URL", "").strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise ImproperlyConfigured(
            "Write FLAGDESK_PUBLIC_URL without a path, as https://flagdesk.example.org."
        )
    return url


def listening_host(url: str, port: int) -> str:
    """Only a plain-HTTP address that names this very port has no proxy in front of it."""
    parts = urlsplit(url)
    direct = parts.scheme == "http" and parts.netloc.endswith(f":{port}") and parts.hostname not in LOOPBACK
    return "0.0.0.0" if direct else "127.0.0.1"
