"""Opens a ZIP, such as a Word file, without letting it unpack to more than it may."""

import zipfile
from io import BytesIO

from documents.document import Unreadable
from documents.limits import LARGEST_UNPACKED
from translatable import translatable

SIGNATURE = b"PK\x03\x04"
MOST_PARTS = 10_000


def unpack(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        parts = archive.infolist()
        if any(part.flag_bits & 1 for part in parts):
            raise Unreadable(
                translatable("This file is locked with a password. Save a copy without one, and try that.")
            )
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            limit = translatable("{size} MB or {count:,} files").format(
                size=LARGEST_UNPACKED // 2**20, count=MOST_PARTS
            )
            raise Unreadable(
                translatable(
                    "This file unpacks to more than {limit}. Split it, or save it with smaller pictures."
                ).format(limit=limit)
            )
        # Reading no more than a part's stated size catches an archive that lies about it.
        return {part.filename.replace("\\", "/"): archive.open(part).read(part.file_size) for part in parts}


def repack(parts: dict[str, bytes]) -> BytesIO:
    """The checked parts as an archive again, for a library that opens its own."""
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file
