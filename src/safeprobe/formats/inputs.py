"""What kind of thing has been given, and how its bytes become text."""

import json
import re
import unicodedata

from ..game.files import FilePath, checked_path

MAX_INPUT = 1_000_000  # Bytes or characters: the largest board, in spaced keycap emoji, is a sixth of this.
MAX_REPLAY = 20_000_000
_INVISIBLE = re.compile("[\ufeff\ufe0e\ufe0f\u20e3\u200b-\u200f\u2060\x1a]")  # A keycap is a digit and two of these.
_CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x19\x1b-\x1f]")
_PICTURE = re.compile(
    rb"\x89PNG"
    rb"|\xff\xd8\xff"  # JPEG
    rb"|GIF8[79]a"
    rb"|RIFF....WEBP"
    rb"|BM....\0{4}"  # BMP
    rb"|II\*\0|MM\0\*"  # TIFF
    rb"|....ftyp"  # HEIC and AVIF
    rb"|%PDF",
    re.DOTALL,
)
_ZIP = b"PK\3\4"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def file_content(path: FilePath) -> bytes:
    try:
        with checked_path(path).open("rb") as file:
            return file.read(MAX_REPLAY + 1)
    except OSError as error:
        raise ValueError(f"The file {str(path)[:200]!r} can't be read ({error.strerror}).") from None


def refuse_documents(content: bytes) -> None:
    if _PICTURE.match(content):
        raise ValueError(
            "This is a picture, and pictures can't be read; type the board as text, a row to a line, "
            "or save it from the game as a position, a board or a replay."
        )
    if content.startswith((_ZIP, _OLD_OFFICE)):
        raise ValueError("This is a workbook or an archive; save the sheet as CSV, or unpack the file, and give that.")


def plain(text: str) -> str:
    """With nothing invisible, and with the usual form of each character."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def decoded(content: str | bytes, limit: int = MAX_INPUT) -> str:
    """What can't be decoded is harmless in a remark, and is refused in a row."""
    if len(content) > limit:
        raise ValueError(f"The input is too large to hold a board; the limit is {limit:,} bytes or characters.")
    if not isinstance(content, str):
        content = content.decode(json.detect_encoding(content), errors="replace")
    return plain(content)


def is_binary(content: str | bytes) -> bool:
    if not isinstance(content, bytes):
        return False
    return bool(_CONTROL_CHARACTER.search(decoded(content[:MAX_INPUT])))
