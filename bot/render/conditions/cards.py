"""Rule cards, drawn from the very data that the engine runs."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from bot.engine.model import effects
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.data import Amount, Scaled
from bot.engine.model.effects import BEARER_TAG, SKILL_TAG, TAGS, VERSUS_TAG, Effect, RollEffect
from bot.engine.model.rules import Condition, FireRules
from bot.engine.refusal import listed
from bot.engine.views.sheet_facts import ability_text
from bot.render.core.text import heading, safe, subtext

RULING = "*Our ruling:* "
_ALL_ACTS = {"main-act", "bonus-act", "re-act"}
_ON_APPLY = {
    "drop-held": "It drops whatever it holds",
    "end-concentration": "Its concentration ends at once, with all that it sustained",
    "end-links": "Its grapples end",
    "put-out": "It stops burning",
    "pull-in": "It is pulled into its source's reach",
}
_TRIGGERS = {
    "used": "By /use",
    "always": "Always",
    "tick": "At each tick",
    "turn": "As its turn starts",
    "given": "At once",
}
_MOMENTS = {
    "tick": "a round ends",
    "turn": "its turn starts",
    "hit": "it hits",
    "critical": "it makes a critical hit",
    "fumble": "it fumbles",
    "failed save": "it fails a save",
    "failed check": "it fails a check",
    "passed check": "it passes a check",
    "zero": "it drops to 0 hit points",
    "gained": "it gets a condition",
    "lost": "it loses a condition",
    "losses": "its side takes losses",
    "regrouping": "the party regroups",
    "met": "it joins",
    "seen": "it comes into sight",
    "given": "it is given",
    "expired": "it runs out",
    "ended": "it ends",
    "attacked": "it is first attacked, hit or miss",
    "attacking": "it attacks",
    "casting": "it casts a spell",
    "checking": "it makes a check",
    "saving": "it makes a save",
    "hurt": "it is hurt",
    "unharmed": "damage does it no harm",
    "slain": "it is killed outright",
    "healed": "it is healed",
    "stood": "it stands up",
    "readied": "it takes something up",
    "moved": "it moves",
    "source-gone": "its source dies or leaves",
    "source-attacking": "its source attacks",
    "source-hidden": "its source goes out of sight",
    "source-parted": "a move takes it out of its source's reach",
}


def card(book: Book, rule: Condition) -> list[str]:
    """A heading, the rule's points, and its credit."""
    points = [*_mechanics(book, rule), *map(safe, rule.notes)]
    points += [RULING + safe(ruling) for ruling in rule.rulings]
    origin = "The bot's own." if rule.referee_only else "Made up at this table."
    return laid_out(
        rule.label, points or ["A tag, with no rules of its own."], origin_of(book, rule) or origin
    )


def origin_of(book: Book, rule: Condition | FireRules) -> str:
    if credit := book.rules.credits.get(rule.book):
        return f"{'Borrowed from' if book.borrows(rule) else 'After'} {safe(credit)}, in our words."
    return rule.book and f"A house rule of {safe(rule.book)}."


def laid_out(label: str, points: Iterable[str], origin: str) -> list[str]:
    return [heading(safe(label)), *(f"- {point}" for point in points), "", *subtext(origin)]


def _mechanics(book: Book, rule: Condition) -> Iterator[str]:
    def labels(keys: tuple[str, ...]) -> str:
        rules = (book.conditions.get(key) or Condition(key.title()) for key in keys)
        return listed(safe(each.label) for each in rules)

    def moments(keys: Iterable[str]) -> str:
        return listed((_MOMENTS[key] for key in keys), "or")

    durations = ", ".join(f"{safe(d)} at level {n}" for n, d in enumerate(rule.level_durations, 1))
    said = [
        (rule.implies, f"It is also {labels(rule.implies)}"),
        (rule.leaves, f"It is still {labels(rule.leaves)} when this ends"),
        (rule.replaces, f"It is no longer {labels(rule.replaces)}"),
        (rule.from_band, "All of its source's kind count as its source"),
        (rule.linked, f"{RULING}given a source, both have it, and ending it frees both"),
        (rule.out_of_play, "It takes no turns, and groups leave it out"),
        *((True, _ON_APPLY[trigger]) for trigger in rule.on_apply),
        *((True, _effect(book, effect)) for effect in rule.effects),
        *(
            (True, _ability(book, ability))
            for ability in rule.abilities
            if ability_text(book, ability)
        ),
        (rule.sense, f"The lost sense is {safe(rule.sense)}, unless its detail names another"),
        (rule.damage_each_round, f"It takes {safe(rule.damage_each_round)} at each tick"),
        (rule.healing_each_round, f"It is healed for {safe(rule.healing_each_round)} at each tick"),
        (
            rule.levelled and not (rule.strongest or rule.stacks),
            "It has a level, and levels from several sources add. "
            "Given again with no new source, the higher stands",
        ),
        (rule.levelled and rule.stacks, "It has a level, and giving it again adds to that"),
        (rule.levelled and rule.strongest, "It has a level. Of several, the highest counts"),
        (
            rule.mishap,
            f"It risks the {safe(rule.mishap)} {safe(book.system.mishap_name)}, "
            f"on a d{book.system.mishap_die} at or under its level",
        ),
        (
            durations and rule.levelled,
            f"By default it lasts {durations}, and above that until removed",
        ),
        (
            durations and not rule.levelled,
            f"By default it lasts {safe(''.join(rule.level_durations[:1]))}",
        ),
        (rule.details, f"Its detail may be {listed(map(safe, rule.details), 'or')}"),
        (rule.ends_when, f"It ends when {moments(rule.ends_when)}"),
        (rule.offer_end_when, f"A button offers to end it when {moments(rule.offer_end_when)}"),
    ]
    return (f"{point}." for holds, point in said if holds)


def _ability(book: Book, ability: Ability) -> str:
    when = _TRIGGERS.get(ability.when) or f"When {_MOMENTS[ability.when]}"
    return f"{when}: {safe(ability_text(book, ability)).rstrip('.')}"


def _effect(book: Book, effect: Effect) -> str:
    if isinstance(effect, RollEffect):
        own, against = _wordings(book, effect)
        point = (own if effect.on == "own" else against).replace("{}", _scope(book, effect), 1)
        point += _exceptions(book, effect)
        point += f": {safe(effect.note).rstrip('.')}" if effect.note else ""
        point += f", from level {effect.from_level}" if effect.from_level else ""
        point += ", until toggled" if effect.situational else ""
    elif isinstance(effect, effects.NumberEffect):
        point = _number(book, effect)
        point += f", from level {effect.from_level}" if effect.from_level else ""
    else:
        point = f"{_defence(effect)} {listed(map(safe, effect.to))}"
        point += f", except {_words(book, effect.unless, 'or')}" if effect.unless else ""
    return RULING + point[0].lower() + point[1:] if effect.ruling else point


def _number(book: Book, effect: effects.NumberEffect) -> str:
    label, amount = safe(book.number_label(effect.number)), _amount(effect.amount)
    label = "Maximum hit points" if effect.number == effects.MAX_HP else label
    if isinstance(effect, effects.AddToNumber):
        return f"{label} {amount}"
    if isinstance(effect, effects.DivideNumber):
        by = amount.removeprefix("+")
        return f"{label} halved" if by == "2" else f"{label} divided by {by}"
    if effect.number == effects.AC and isinstance(effect.amount, int):
        return f"It has {book.armour_text(effect.amount)}"
    return f"{label} is {amount.removeprefix('+')}"


def _defence(effect: effects.Immune | effects.Resist | effects.Weak | effects.EachDie) -> str:
    match effect:
        case effects.Immune():
            return "It is immune to"
        case effects.Resist():
            return "It takes half damage from"
        case effects.Weak():
            return "It takes double damage from"
        case effects.EachDie():
            return f"It takes {effect.amount:+}, but at least 1, on each die of"
    assert_never(effect)


def _wordings(book: Book, effect: effects.AnyRollEffect) -> tuple[str, str]:
    """How it reads on the bearer's own rolls, and on those against it. {} stands for the rolls."""
    match effect:
        case effects.Forbid() if _bans_all_acts(effect):
            return _cannot_act(book, effect), "It is not open to {}"
        case effects.Forbid():
            return "It is barred from {}", "It is not open to {}"
        case effects.Gate():
            roll = f"roll over its level on a d{book.system.mishap_die} before {{}}"
            return f"It must {roll}", f"Others must {roll} at it"
        case effects.Fail():
            return "Automatic failure on its {}", "Against it, {} fail with no roll"
        case effects.Hit():
            return "Its {} succeed with no roll", "Against it, {} hit with no roll"
        case effects.Advantage():
            return "Advantage on its {}", "Against it, {} have advantage"
        case effects.Disadvantage():
            return "Disadvantage on its {}", "Against it, {} have disadvantage"
        case effects.Bonus():
            return (
                f"{_amount(effect.amount)} on its {{}}",
                f"Against it, {{}} have {_amount(effect.amount)}",
            )
        case effects.Critical():
            return "Any hit by its {} is critical", "Against it, {} that hit are critical"
        case effects.Maximum():
            return "Its {} deal maximum damage", "Against it, {} deal maximum damage"
        case effects.Reminder():
            return "On {}, a reminder", "On {} against it, a reminder"
        case effects.ExtraDamage():
            deal = f"deal {_amount(effect.amount)} damage"
            return f"Its {{}} {deal}", f"Against it, {{}} {deal}"
        case effects.Double():
            return "Its {} deal double damage", "Against it, {} deal double damage"
        case effects.Halve():
            return "Its {} deal half damage", "Against it, {} deal half damage"
        case effects.Minimum():
            deal = f"deal at least {effect.amount} damage"
            return f"Its {{}} {deal}", f"Against it, {{}} {deal}"
        case effects.Magic():
            count = f"count as magic {effect.type}".rstrip()
            return f"Its {{}} {count}", f"Against it, {{}} {count}"
        case effects.Twice():
            return ("Its {} are made twice a round",) * 2
        case effects.Speed():
            return (f"Its speed is {effect.amount} ft",) * 2
        case effects.ExtraSpeed():
            return (
                f"Its speed is {abs(effect.amount)} ft {'less' if effect.amount < 0 else 'more'}",
            ) * 2
        case effects.DoubleSpeed():
            return ("Its speed is doubled",) * 2
        case effects.HalfSpeed():
            return ("Its speed is halved",) * 2
        case effects.TopSpeed() if effect.amount:
            return (f"It moves {effect.amount} ft a round at most",) * 2
        case effects.TopSpeed():
            return ("Its speed is 0, whatever hastens it",) * 2
        case effects.Armour():
            amount = effect.amount
            least = book.armour_text(amount) if isinstance(amount, int) else _amount(amount)
            return (f"Against {{}}, its armour is {least} or better",) * 2
    assert_never(effect)


def _bans_all_acts(effect: RollEffect) -> bool:
    return _ALL_ACTS.issubset(effect.when) and not (effect.only or effect.unless)


def _cannot_act(book: Book, effect: RollEffect) -> str:
    """A ban on every kind of act reads "It cannot act", with whatever else it forbids after."""
    rest = _words(book, tuple(tag for tag in effect.when if tag not in _ALL_ACTS), "and")
    return "It cannot act" + (f". That also rules out {rest}" if rest else "")


def _amount(amount: Amount) -> str:
    if isinstance(amount, Scaled):
        return f"{safe(str(amount.base))} {_amount(amount.each)} for each {safe(amount.of)}".strip()
    text = str(amount)
    return safe(text if text.startswith(("-", "+")) else f"+{text}").removeprefix("\\")


def _scope(book: Book, effect: RollEffect) -> str:
    """The rolls and acts that an effect meets, in words."""
    # "With a weapon" goes without saying where kinds of weapon are spared.
    plain = {"small", "natural"}.isdisjoint(effect.unless)
    only = tuple(tag for tag in effect.only if plain or tag != "weapon")
    skills, traits = _skills_and_rest(book, only, effect.on)
    if only == ("related",) and {"move", "approach"}.issuperset(effect.when):
        return "moving towards its source"
    # In some books an attack is a check too, but never one of a skill or a sense.
    narrow = "attack" in effect.unless or skills or any("sense" in tag for tag in effect.only)
    among_checks = "check" in effect.when and "check" in book.roll_tags("attack", "attack")
    attacks = ("attack",) if among_checks and not narrow else ()
    scope = _words(book, tuple(dict.fromkeys((*attacks, *effect.when))), "and")
    scope += f" of {skills}" if skills else ""
    scope += f" {'or ' if skills else ''}{_any_of(traits)}" if traits else ""
    return scope


def _any_of(phrases: list[str]) -> str:
    """Such as "needing this or that", where each phrase begins with the same participle."""
    first = phrases[0].partition(" ")[0]
    shared = f"{first} " if first.endswith("ing") else ""
    return listed([phrases[0], *(each.removeprefix(shared) for each in phrases[1:])], "or")


def _exceptions(book: Book, effect: RollEffect) -> str:
    """The "unless" clause of an effect, or "" if it spares nothing."""
    spared = tuple(tag for tag in effect.unless if tag != "attack" or "check" not in effect.when)
    lead = ". That is not its pace for" if isinstance(effect, effects.TopSpeed) else ", unless"
    return f"{lead} {_words(book, spared, 'or', effect.on)}" if spared else ""


def _skills_and_rest(book: Book, tags: tuple[str, ...], on: str) -> tuple[str, list[str]]:
    skills = (tag.removeprefix(SKILL_TAG) for tag in tags if tag.startswith(SKILL_TAG))
    labels = listed((safe(book.skill(skill).label) for skill in skills), "or")
    return labels, [_tag(book, tag, on) for tag in tags if not tag.startswith(SKILL_TAG)]


def _tag(book: Book, tag: str, on: str) -> str:
    """On a roll against the bearer, the other party is the one who makes it."""
    if tag.startswith(BEARER_TAG) and tag not in book.rules.tags:
        return f"it is {safe(tag.removeprefix(BEARER_TAG))}"
    if on == "against" and tag == "related":
        return "by its source"
    towards = "by" if on == "against" and tag.startswith(VERSUS_TAG) else "against"
    words = book.rules.tags.get(tag) or TAGS.get(tag)
    return safe(words or f"{towards} {tag.removeprefix(VERSUS_TAG)}")


def _words(book: Book, tags: tuple[str, ...], last: str, on: str = "own") -> str:
    acting = ["any act"] if _ALL_ACTS.issubset(tags) else []
    others = tuple(tag for tag in tags if not (acting and tag in _ALL_ACTS))
    skills, rest = _skills_and_rest(book, others, on)
    rolls = [f"rolls of {skills}"] if skills else []
    return listed([*acting, *rest, *rolls], last)
