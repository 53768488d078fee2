"""Reads pasted text as monsters, with an account of all that was left out."""

import re

from msgspec.structs import replace

from bot.engine.parsing.statblock import numbers
from bot.engine.parsing.statblock.attack_fields import gather_routines
from bot.engine.parsing.statblock.choices import beside_choices, fields_for, hit_dice_choices
from bot.engine.parsing.statblock.fields import Fields
from bot.engine.parsing.statblock.finding import Printed, find_blocks
from bot.engine.parsing.statblock.names import guess_of_name
from bot.engine.parsing.statblock.printed import AMONG_NUMBERS, Leftover, StatBlock, Unreadable
from bot.engine.parsing.statblock.prose import Prose
from bot.engine.parsing.statblock.quotes import pieces
from bot.engine.parsing.statblock.sentences import sentences, unwrapped
from bot.engine.parsing.statblock.tables import untabled
from bot.engine.parsing.statblock.tidying import tidy
from bot.engine.refusal import Refusal, listed, quoted

# Each choice of hit dice counts, because each is read in full.
_MOST_MONSTERS = 100
_EXAMPLE = "Mire Hound: AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), THAC0 18 [+1], ML 8"
_CAIRN = re.compile(r"(?i)[0-9] HP, (?:[0-9] Armou?r\b|[0-9]{1,2} (?:STR|DEX|WIL)\b)")


def read_blocks(text: str) -> list[StatBlock | Unreadable]:
    plain = untabled(tidy(text))
    blocks = find_blocks(plain)
    if not blocks and _CAIRN.search(plain):
        raise Refusal(
            "That is a block for Cairn, which has no armour class or roll to hit, so its numbers "
            "do not fit this book. Convert it to a line such as: " + _EXAMPLE
        )
    if not blocks:
        raise Refusal(
            "That does not look like a stat block. Paste one with a name and hit dice, such as: "
            f"{_EXAMPLE}. Hit points will do: Guard: AC 13, HP 12, Att club (1d4)"
        )
    choices = [hit_dice_choices(block.fields.get("hit dice", "")) for block in blocks]
    if sum(len(each) or 1 for each in choices) > _MOST_MONSTERS:
        raise Refusal(f"That is more than {_MOST_MONSTERS} monsters. Paste fewer at a time.")
    return [_with_its_mark(each, text) for each in map(_read_block, blocks, choices)]


def _with_its_mark(block: StatBlock | Unreadable, pasted: str) -> StatBlock | Unreadable:
    """Warns of an asterisk after the name, which in B/X marks a defence that is not read here."""
    if isinstance(block, Unreadable) or block.harmed_only_by:
        return block
    if not re.search(rf"(?m)^[# ]*{re.escape(block.name)} ?\\?\*(?!\*)", pasted):
        return block
    said = "The * after its name is not played. It may mean that only special weapons harm it."
    each, *variants = (replace(e, left_out=(*e.left_out, said)) for e in (block, *block.variants))
    return replace(each, variants=tuple(variants))


def _read_block(block: Printed, choices: tuple[int, ...]) -> StatBlock | Unreadable:
    if not block.header.name:
        return _unreadable(block, "Found no name. Put it alone on the line above its numbers.")
    prose = Prose(block)
    if not choices:
        return _monster(block, block.fields, prose)
    block = replace(block, passed_over=[*block.passed_over, *beside_choices(block.fields, choices)])
    read = (_monster(block, fields_for(block.fields, choices, each), prose) for each in choices)
    variants = tuple(each for each in read if isinstance(each, StatBlock))
    said = f"Read {quoted(block.fields['hit dice'])} as {choices[0]} hit dice."
    left_out = (said, *variants[0].left_out)
    return replace(variants[0], variants=variants, left_out=left_out)


def _monster(block: Printed, printed: dict[str, str], prose: Prose) -> StatBlock | Unreadable:
    fields = Fields(printed, block.format)
    header = block.header
    health = fields.health(header.number)
    if not health:
        return _unreadable(block, _why_no_health(printed))
    # Hit points for each of them settle a number that could have meant something else.
    is_group = header.is_group or bool(health.each)
    printed_level = fields.read("level", numbers.whole_number)
    level = health.level if printed_level is None else printed_level
    ac, bonus, morale = fields.armour_class(), fields.bonus(health, level), fields.morale()
    routines, abilities = gather_routines(fields, health.level, prose), prose.abilities()
    monster = StatBlock(
        name=header.name,
        hit_dice=health.dice,
        hp=health.hp,
        level=level,
        ac=ac,
        bonus=bonus,
        saves={},
        morale=morale,
        routines=routines,
        left_out=(),
        abilities=abilities,
        modifiers=fields.modifiers(),
        skill_bonuses=fields.skills(),
        xp=fields.experience(health.hp),
        kind=fields.kind(abilities),
        natures=prose.natures,
        hints=prose.hints,
        initiative=fields.initiative(),
        number=len(health.each) or (header.number if is_group else 1),
        each_hp=health.each,
        hp_is_average=health.is_average,
        stars=block.stars,
        reminders=prose.loose_reminders(),
        speed=fields.speed(),
        treasure=fields.treasure(),
    )
    monster = fields.with_defences(fields.with_saves(monster), prose.defences)
    left_out = [*guess_of_name(header, block.above), *fields.left_out, *prose.guesses()]
    if block.has_stray_points:
        left_out.append(f"Took its hp, {quoted(block.fields['hit points'])}, from the text below.")
    if apart := listed(dict.fromkeys(block.apart)):
        left_out.append(f"Did not read what is printed apart from its numbers: {apart}.")
    if header.counted and not is_group and header.number != 1:
        left_out.append("Took the number beside its name to be no count, so it is one monster.")
    strays = (Leftover(each, each, weight=AMONG_NUMBERS) for each in block.passed_over)
    leftovers = (*fields.leftovers(), *strays, *prose.leftovers())
    return replace(monster, left_out=tuple(dict.fromkeys(left_out)), leftovers=leftovers)


def _unreadable(block: Printed, why: str) -> Unreadable:
    """A block that adds nobody. Its text is kept, as it may be the end of the block above."""
    header, fields = block.header, (f"{field}: {value}" for field, value in block.fields.items())
    lines = [block.above, header.lead, header.after, *fields, *block.passed_over, block.below]
    said = (each for part in lines for each in sentences(unwrapped(part)))
    return Unreadable(header.name, why, tuple(piece for each in said for piece in pieces(each)))


def _why_no_health(printed: dict[str, str]) -> str:
    if dice := printed.get("hit dice"):
        return f"Could not read the hit dice {quoted(dice)}. Give one value, as in HD 2+1."
    if points := printed.get("hit points"):
        return f"Could not read the hit points {quoted(points)}. Give one value, as in HP 9."
    return "Found no hit dice or hit points. Write them as in HD 2+1 or HP 9."
