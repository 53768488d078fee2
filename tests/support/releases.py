"""Shipped books as some later release might have them."""

import re
import shutil
from contextlib import contextmanager
from unittest.mock import patch

from bot.engine.books import loader
from bot.upgrade import books
from bot.upgrade.format_2 import books as format_2_books

# Stored house rules use these as names and aliases of their own.
NEWCOMERS = (
    "\n[conditions.jinxed]\nout_of_play = true\n\n[conditions.chained]\nout_of_play = true\n"
)


def forget_books():
    for module in (loader, books, format_2_books):
        for cached in vars(module).values():
            getattr(cached, "cache_clear", lambda: None)()


@contextmanager
def later_release(folder):
    """Dazed has a new name in it, Prone is only an alias, and it ships Jinxed and Chained."""
    shutil.copytree(str(loader.FOLDER), folder)
    for file in folder.rglob("*.toml"):
        text = re.sub(r"(?i)\bprone\b", "floored", file.read_text(encoding="utf-8"))
        text = re.sub(r"(?i)\bdazed\b", "reeling", text) + NEWCOMERS * (file.name == "ose.toml")
        text = text.replace("[conditions.floored]\n", '[conditions.floored]\naliases = ["prone"]\n')
        file.write_text(text, encoding="utf-8")
    with patch.object(loader, "FOLDER", folder):
        forget_books()
        yield
    forget_books()
