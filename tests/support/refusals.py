import re

import pytest

from bot.engine.refusal import Refusal


def refused(words=None):
    return pytest.raises(Refusal, match=words and re.escape(words))


def is_forbidden(command, *args, **options):
    with pytest.raises(Refusal, match="cannot"):
        command(*args, **options)
    return True
