"""A table's own rules file: read as data, checked whole, and stored as JSON."""

import tomllib

import msgspec

from bot.engine import limits
from bot.engine.books.shelf import BOOKS, HouseRules, build, shipped_text
from bot.engine.parsing.files import checked, read_text
from bot.engine.parsing.typed import fold, read_name
from bot.engine.refusal import Refusal

# tomllib takes quadratic time over a dotted key, and a key never spans lines.
_DOTS_IN_A_LINE = 60


def template(book: str) -> bytes:
    return shipped_text("template").replace('extends = "ose"', f'extends = "{book}"').encode()


def read_house_rules(content: bytes) -> tuple[str, str]:
    """The book's name and its stored form."""
    # Copying from a web page brings no-break spaces, which TOML does not take for spaces.
    raw = _read_toml(read_text(content).replace("\u00a0", " "))
    choices = {key: fold(str(raw[key])) for key in ("extends", "critical") if key in raw}
    house = checked(raw | choices, HouseRules, "")
    name = read_name(house.name)
    if fold(name) in BOOKS:
        raise Refusal(f"At name: {name} is a shipped book. Give yours a name of its own.")
    house = msgspec.structs.replace(house, name=name)
    stored = msgspec.json.encode(house)
    if len(stored) > limits.BOOK_BYTES:
        raise Refusal(f"Without its comments, a book can be {limits.BOOK_BYTES:,} bytes at most.")
    build(house)
    return name, stored.decode()


def _read_toml(text: str) -> dict[str, object]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _DOTS_IN_A_LINE and not line.lstrip().startswith("#"):
            raise Refusal(f"Line {number} has over {_DOTS_IN_A_LINE} dots: it nests too deeply.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal("That file nests too deeply to be a rules file.") from None
    except ValueError as error:
        hint = ' Use straight quotes ("), not curly ones.' if "“" in text or "”" in text else ""
        raise Refusal(f"That is not valid TOML: {str(error)[:200]}.{hint}") from None
