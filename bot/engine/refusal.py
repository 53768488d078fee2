"""The one way in which the bot says no."""


class Refusal(Exception):
    """Nothing changed. The message is plain text that names the cause and what to do instead.

    It may quote what the user typed, so it is escaped whole before it is shown.
    """


def quoted(typed: str) -> str:
    """What the user typed, short enough to sit inside a refusal."""
    text = " ".join(typed.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
