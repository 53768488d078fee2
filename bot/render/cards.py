"""Rule cards, drawn from the very data that the engine runs."""

from collections.abc import Iterable, Iterator

from bot.engine.books.rulebook import SKILL_TAG, TAGS, Book, Condition, Effect
from bot.engine.parsing.typed import fold
from bot.engine.refusal import listed
from bot.engine.stored.state import Actor
from bot.render.text import safe

_RULING = "*Our ruling:* "
_OWN = {
    "forbid": "Forbidden: {what}",
    "gate": "It must roll over its level on a d12 before {what}",
    "fail": "Automatic failure on its {what}",
    "hit": "Its {what} hit with no roll",
    "advantage": "Advantage on its {what}",
    "disadvantage": "Disadvantage on its {what}",
    "bonus": "{amount:+} on its {what}",
    "critical": "Any hit by its {what} is critical",
    "maximum": "Its {what} deal maximum damage",
    "remind": "On {what}, a reminder",
}
_AGAINST = {
    "forbid": "It is not open to {what}",
    "gate": "Others must roll over its level on a d12 before {what} at it",
    "fail": "Against it, {what} fail with no roll",
    "hit": "Against it, {what} hit with no roll",
    "advantage": "Against it, {what} have advantage",
    "disadvantage": "Against it, {what} have disadvantage",
    "bonus": "Against it, {what} have {amount:+}",
    "critical": "Against it, {what} that hit are critical",
    "maximum": "Against it, {what} deal maximum damage",
    "remind": "On {what} against it, a reminder",
}
_ON_APPLY = {
    "drop-held": "It drops whatever it holds",
    "end-concentration": "Its concentration ends at once, with all that it sustained",
    "end-links": "Its grapples end",
    "put-out": "It stops burning",
}
_MOMENTS = {
    "attacked": "it is first attacked, hit or miss",
    "hurt": "it is hurt",
    "healed": "it is healed",
    "stood": "it stands up",
    "source-gone": "its source dies or leaves",
}


def card_named(book: Book, actors: Iterable[Actor], typed: str) -> list[str]:
    """One of the book's, or one made up for any of these actors."""
    if book.fire.is_named(typed):
        return fire_card(book)
    made_up = {e.name: e.custom for actor in actors for e in actor.conditions if e.custom}
    if rule := made_up.get(fold(typed)):
        return card(book, rule)
    key = book.condition_named(typed, also=(rule.label for rule in made_up.values()))
    return card(book, book.conditions[key], key in book.borrowed)


def card(book: Book, rule: Condition, borrowed: bool = False) -> list[str]:
    """A heading, the rule's points, and its credit."""
    points = [*_mechanics(book, rule), *map(safe, rule.notes)]
    points += [_RULING + safe(ruling) for ruling in rule.rulings]
    if credit := book.credits.get(rule.book):
        origin = f"{'Borrowed from' if borrowed else 'After'} {credit}, in our words."
    elif rule.book:
        origin = f"A house rule of {safe(rule.book)}."
    else:
        origin = "The bot's own." if rule.referee_only else "Made up at this table."
    return _card(rule.label, points or ["A tag, with no rules of its own."], origin)


def _card(label: str, points: Iterable[str], origin: str) -> list[str]:
    return [f"**{safe(label)}**", *(f"- {point}" for point in points), "", f"*{origin}*"]


def _mechanics(book: Book, rule: Condition) -> Iterator[str]:
    def labels(keys: tuple[str, ...]) -> str:
        return listed(safe(book.conditions[key].label) for key in keys)

    def moments(keys: Iterable[str]) -> str:
        return listed((_MOMENTS[key] for key in keys), "or")

    durations = ", ".join(f"{safe(d)} at level {n}" for n, d in enumerate(rule.level_durations, 1))
    said = [
        (rule.implies, f"It is also {labels(rule.implies)}"),
        (rule.leaves, f"It is still {labels(rule.leaves)} when this ends"),
        (rule.replaces, f"It is no longer {labels(rule.replaces)}"),
        (rule.linked, f"{_RULING}given a source, both have it, and ending it frees both"),
        (rule.out_of_play, "It takes no turns, and groups leave it out"),
        *((True, _ON_APPLY[trigger]) for trigger in rule.on_apply),
        *((True, _effect(book, effect)) for effect in rule.effects),
        (rule.sense, f"The lost sense is {safe(rule.sense)}, unless its detail names another"),
        (rule.damage_each_round, f"It takes {safe(rule.damage_each_round)} at each tick"),
        (rule.healing_each_round, f"It is healed for {safe(rule.healing_each_round)} at each tick"),
        (rule.levelled, "It has a level, and levels from several sources add"),
        (
            rule.mishap,
            f"It risks the {safe(rule.mishap)} mishap, on a d12 at or under its level",
        ),
        (durations, f"By default it lasts {durations}, and above that until removed"),
        (rule.details, f"Its detail may be {listed(map(safe, rule.details), 'or')}"),
        (rule.ends_when, f"It ends when {moments(rule.ends_when)}"),
        (rule.offer_end_when, f"A button offers to end it when {moments(rule.offer_end_when)}"),
    ]
    return (f"{point}." for holds, point in said if holds)


def _effect(book: Book, effect: Effect) -> str:
    template = (_OWN if effect.on == "own" else _AGAINST)[effect.does]
    point = template.format(what=_scope(book, effect), amount=effect.amount)
    point += f": {safe(effect.note).rstrip('.')}" if effect.note else ""
    point += ", until toggled" if effect.situational else ""
    return _RULING + point[0].lower() + point[1:] if effect.ruling else point


def _scope(book: Book, effect: Effect) -> str:
    """The rolls and acts that an effect meets, in words."""
    # "With a weapon" goes without saying where kinds of weapon are spared.
    plain = {"small", "natural"}.isdisjoint(effect.unless)
    skills, traits = _skills_and_rest(book, tuple(t for t in effect.only if plain or t != "weapon"))
    # An attack is a check too, but never one of a skill or a sense.
    narrow = "attack" in effect.unless or skills or any("sense" in tag for tag in effect.only)
    attacks = ("attack",) if "check" in effect.when and not narrow else ()
    scope = _words(book, tuple(dict.fromkeys((*attacks, *effect.when))), "and")
    scope += f" of {skills}" if skills else ""
    scope += f" {'or ' * bool(skills)}{listed(traits, 'or')}" if traits else ""
    spared = tuple(tag for tag in effect.unless if tag != "attack" or "check" not in effect.when)
    return scope + (f", unless {_words(book, spared, 'or')}" if spared else "")


def _skills_and_rest(book: Book, tags: tuple[str, ...]) -> tuple[str, list[str]]:
    skills = (book.skill_label(tag.removeprefix(SKILL_TAG)) for tag in tags if tag not in TAGS)
    return listed(map(safe, skills), "or"), [TAGS[tag] for tag in tags if tag in TAGS]


def _words(book: Book, tags: tuple[str, ...], last: str) -> str:
    skills, rest = _skills_and_rest(book, tags)
    return listed([*rest, f"rolls of {skills}"] if skills else rest, last)


def fire_card(book: Book) -> list[str]:
    fire = book.fire
    faces: dict[int, list[str]] = {}
    for face, steps in enumerate(fire.spread, 1):
        faces.setdefault(steps, []).append(str(face))
    moves = "; ".join(f"{listed(shown, 'or')}, {_move(steps)}" for steps, shown in faces.items())
    points = [
        f"The Damage Die starts at d{fire.start}, on the ladder "
        f"{', '.join(f'd{die}' for die in fire.ladder)}.",
        "Once a round, at the tick or earlier by /fire roll, it deals its damage.",
        f"Then the Spread Die, a d{len(fire.spread)}, sets the next round's die: {moves}.",
        f"Down from d{fire.ladder[0]} is out. It never grows past d{fire.ladder[-1]}.",
        *map(safe, fire.notes),
        *(_RULING + safe(ruling) for ruling in fire.rulings),
    ]
    return _card(fire.label, points, f"After {next(iter(book.credits.values()))}, in our words.")


def _move(steps: int) -> str:
    if not steps:
        return "the same"
    return (
        f"{'up' if steps > 0 else 'down'} {'a step' if abs(steps) == 1 else f'{abs(steps)} steps'}"
    )
