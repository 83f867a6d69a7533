"""The folder that holds a Markdown walkthrough's pictures."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from stepsolver.errors import InvalidInputError


def save_picture(folder: Path, name: str, svg: str) -> str:
    """Returns its address. The file is also named for its content, so it replaces no other."""
    content = f"{svg}\n".encode()
    path = folder / f"{name}-{sha256(content).hexdigest()[:8]}.svg"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else str(error.strerror).lower()
        raise InvalidInputError(f"cannot write the pictures: {cause}", str(folder)) from None
    return quote(path.as_posix())
