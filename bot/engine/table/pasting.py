"""What /actor paste does: one actor for each stat block, and a report of how it was read."""

from collections.abc import Sequence

from bot.engine import limits, rights
from bot.engine.parsing.sheets import sheet_facts
from bot.engine.parsing.statblock import PrintedAttack, StatBlock, Unreadable
from bot.engine.parsing.typed import tidy
from bot.engine.parsing.weapons import Routine, described
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.stored.events import Pasted
from bot.engine.stored.state import Actor, Sheet
from bot.engine.table.encounter import ensure_open
from bot.engine.table.roster import numbered, read_actor_name, seat_actors


def paste(play: Play, blocks: Sequence[StatBlock | Unreadable], hidden: bool = False) -> None:
    ensure_open(play)
    rights.need_referee(play, "add actors")
    play.discreet = True
    if not any(isinstance(block, StatBlock) for block in blocks):
        whys = (f"{b.name or 'A block'}: {b.why}" for b in blocks[:5] if isinstance(b, Unreadable))
        raise Refusal(f"Nobody was added. {' '.join(whys)}")
    for block in blocks:
        if isinstance(block, Unreadable):
            play.tell(Pasted(block.name or "A block", False, (), (block.why,)))
        else:
            _add(play, block, hidden)


def _add(play: Play, block: StatBlock, hidden: bool) -> None:
    fitting = [r for r in block.routines if sum(attack.count for attack in r) <= limits.WEAPONS]
    too_long = len(fitting[: limits.WEAPONS]) < len(block.routines)
    sheet = Sheet(
        hit_dice=block.hit_dice,
        ac=block.ac,
        bonus=block.bonus or 0,
        scores=block.saves,
        morale=block.morale,
        routines=tuple(_routine(play, routine) for routine in fitting[: limits.WEAPONS]),
    )
    (name,) = numbered(play, read_actor_name(block.name), 1, hidden)
    seat_actors(play, [Actor(name, hp=block.hp, max_hp=block.hp, sheet=sheet, hidden=hidden)])
    left_out = (*block.left_out, *[f"Attacks beyond the limit of {limits.WEAPONS}."] * too_long)
    play.tell(Pasted(name, True, tuple(sheet_facts(play.book, sheet)), left_out))


def _routine(play: Play, attacks: Sequence[PrintedAttack]) -> Routine:
    return tuple(
        described(
            play.book,
            tidy(each.name[: limits.NAME]),
            each.damage or "",
            tidy(each.note[: limits.NOTE]),
        )
        for each in attacks
        for _ in range(each.count)
    )
