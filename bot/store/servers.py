"""What servers keep besides their channels' encounters."""

from bot.store.books import BookStore
from bot.store.characters import CharacterStore
from bot.store.database import Database
from bot.store.departures import Departures
from bot.store.erasure import Erasure
from bot.store.quota import Quota
from bot.store.settings import SettingsStore


class Servers:
    """The stores that work by server, joined to one database and to each other."""

    def __init__(self, database: Database) -> None:
        self.quota = Quota(database)
        self.settings = SettingsStore(database)
        self.books = BookStore(database, self.quota, self.settings)
        self.characters = CharacterStore(database, self.quota)
        self.departures = Departures(database)
        self.erasure = Erasure(database, self.settings)
