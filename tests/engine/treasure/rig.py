"""A party with a treasure chest, and the treasure commands."""

from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.gear.take import Take
from bot.engine.actions.treasure.divide import Divide
from bot.engine.actions.treasure.loot import AddLoot, PressLoot
from bot.engine.actions.treasure.reveal import RevealItem
from bot.engine.actions.treasure.xp import GiveXp
from tests.support.fight import Fight, Seeded
from tests.support.gear import GearFight


class Table(Fight):
    def __init__(self, *names, **options):
        super().__init__(**options)
        for name in names:
            self.join(name, hp=8)

    @property
    def chest(self):
        return self.encounter.party.treasure

    def loot(self, treasure, **options):
        return self.do(AddLoot(treasure), **{"dice": Seeded(1)} | options)

    def press_loot(self, body=None, **options):
        return self.do(PressLoot(self.encounter.number, self[body].id if body else 0), **options)

    def divide(self, **options):
        return self.do(Divide(), **options)

    def reveal(self, look, **options):
        return self.do(RevealItem(), pick=look, **options)

    def xp(self, amount, target=None, **options):
        return self.do(GiveXp(str(amount), target), **options)

    def slay(self, name, count=1):
        """Brings monsters of the bestiary in, and kills them."""
        before = set(self.encounter.actors)
        self.add(name, count, hp=1)
        names = ", ".join(a.name for id, a in self.encounter.actors.items() if id not in before)
        return self.damage(names, 9)


def finding(typed, class_name="fighter", ready=True):
    """A table at which Ann has taken what was found, and all that the channel was told."""
    table = Table()
    table.join("Ann", hp=30, class_name=class_name)
    table.add("Orc", hp=99)
    told = [table.loot(typed).text]
    assert table.private
    (stack,) = table.chest.gear
    told.append(table.do(Take("all"), by="Ann").text)
    if ready and table.book.item_of(stack).is_readied:
        told.append(table.do(Ready(stack.look), by="Ann").text)
    return table, stack.look, told


class GearTable(Table, GearFight):
    def find(self, typed, ready=False):
        """Ann takes what is found. Gives its look."""
        self.loot(typed)
        (stack,) = self.chest.gear
        self.take("Ann", "all")
        if ready:
            self.ready("Ann", stack.look, by="Ann")
        return stack.look
