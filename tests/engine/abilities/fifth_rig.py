"""Ann casts fifth edition spells at Gob: level 5, spell DC 13, spell attack +5, Wisdom +3."""

from tests.engine.conftest import duel

USED_LATER = {"flame blade", "flaming sphere", "moonbeam", "spirit guardians"}


def cast(fight, spell, higher=0, **options):
    level = fight.book.spells[spell].level + higher
    if spell not in USED_LATER:
        return fight.cast("Ann", spell, "Gob", level, **options)
    fight.cast("Ann", spell, level=level)
    return fight.use("Ann", spell, "Gob", **options)


def lost(fight):
    return 100 - fight["Gob"].hp


def caster_and_foe():
    fight = duel("5e")
    fight.edit("Ann", level=5, numbers="spell dc 13, spell attack +5, Wis 16")
    fight.edit("Gob", hp="100/100")
    return fight
