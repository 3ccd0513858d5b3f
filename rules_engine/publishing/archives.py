"""Files in memory, and archives of them that are the same on every run."""

from __future__ import annotations

import hashlib
import io
import zipfile
import zlib

Files = dict[str, bytes]


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            undated = zipfile.ZipInfo(name)
            undated.external_attr = 0o100644 << 16
            archive.writestr(undated, data, method)
    return packed.getvalue()


def squeezed(files: Files) -> bytes:
    """A zip that is deflated as a whole: smaller, and quicker for a browser to unpack."""
    return zlib.compress(zipped(files, zipfile.ZIP_STORED))


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def digest_of(files: Files) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:16]
