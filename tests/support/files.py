"""Exporting and importing without Discord."""

from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.import_file import read_document, read_export
from bot.engine.views.recap import tallies
from bot.render.history.logs import exported_entries
from bot.upgrade.exports import in_todays_format
from tests.support.fight import REF, MemoryServices


def exported(fight):
    """The file of /encounter export, with its log and recap."""
    number = fight.encounter.number
    records = (record for record in fight.records.values() if record.encounter == number)
    log = [e for r in records for e in exported_entries(r, r.seq in fight.undone)]
    recap = tallies(MemoryServices(fight, REF).history(number), fight.encounter.actors)
    return export(fight.encounter, log, recap)


def importing(content):
    """The action of /encounter import for a file."""
    return read_export(in_todays_format(read_document(content)))
