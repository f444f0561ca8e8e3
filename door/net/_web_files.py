"""The page's files, held in memory as they are sent."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple, Self

from aiohttp import hdrs, web

# Not the system's table, which on Windows can say that a script is plain text. Other kinds aren't served.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class File(NamedTuple):
    content_type: str
    body: bytes
    compressed: bytes
    digest: str

    @classmethod
    def of(cls, body: bytes, suffix: str) -> Self:
        return cls(TYPES[suffix], body, gzip.compress(body, mtime=0), hashlib.sha256(body).hexdigest()[:20])

    def answer(self, request: web.BaseRequest) -> web.Response:
        # The tag is weak, as it stands for both encodings.
        headers = {"ETag": f'W/"{self.digest}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if any(tag.value == self.digest for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self.content_type
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "") and len(self.compressed) < len(self.body):
            return web.Response(body=self.compressed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self.body, headers=headers)


def read_files(folder: Path) -> dict[str, File]:
    """By their paths in a URL. A request is looked up here, and never reaches the disk."""
    return {
        f"/{path.relative_to(folder).as_posix()}": File.of(path.read_bytes(), path.suffix)
        for path in folder.rglob("*")
        if path.suffix in TYPES
    }
