"""A table with scripted dice and no Discord. Every record is stored and read back."""

from random import Random

from msgspec import msgpack

from bot.engine.books.house_rules import read_house_rules
from bot.engine.parsing.sheets import Numbers
from bot.engine.parsing.terms import Terms
from bot.engine.play import Caller, House, Play
from bot.engine.rules import acts, attacks, checks, fire, wounds
from bot.engine.rules.attacks import Blow
from bot.engine.rules.attempts import Manner
from bot.engine.rules.checks import Context, Threat
from bot.engine.stored.record import Cursor, Record
from bot.engine.stored.state import Table
from bot.engine.table import (
    condition_actions,
    edits,
    encounter,
    history,
    offers,
    rerolls,
    roster,
    rounds,
)
from bot.engine.table.condition_actions import Custom
from bot.engine.table.roster import Standing
from bot.engine.viewer import PUBLIC, REFEREE
from bot.render.stories import Teller
from bot.render.text import unmarked

REF, STRANGER = 1, 99


class Script:
    """Gives these faces, and fails the test if the engine wants more or other dice."""

    def __init__(self, faces=()):
        self.faces, self.asked = list(faces), []

    def roll(self, sides):
        self.asked.append(sides)
        assert self.faces, f"an unscripted d{sides} was rolled"
        assert self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)


class Seeded:
    def __init__(self, seed):
        self.random = Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)


def taken(shape, options):
    return shape(**{name: options.pop(name) for name in shape.__struct_fields__ if name in options})


def numbers_in(options):
    for name in ("hp", "ac"):
        if name in options:
            options[name] = str(options[name])
    return taken(Numbers, options)


class Said:
    def __init__(self, record, asked):
        self.record, self.asked = record, asked
        self.text, self.referees_text = self.told(PUBLIC), self.told(REFEREE)

    def told(self, viewer):
        return unmarked("\n".join(Teller(viewer, {}).story(self.record, self.record.steps)[0]))

    @property
    def buttons(self):
        return [control.label for control in Teller(PUBLIC, {}).post(self.record).controls]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text


class Fight:
    def __init__(self, rules="ose", house=None, start=True):
        self.table, self.cursor, self.house = Table(), Cursor(), House()
        self.records, self.undone, self.seats = {}, set(), {}
        book = read_house_rules(house.encode()) if house else (rules, "")
        if start:
            self.do(lambda play: encounter.start(play, None, book))

    def __getitem__(self, name):
        return next(actor for actor in self.table.actors.values() if actor.name == name)

    def has(self, name):
        return sorted(entry.name for entry in self[name].conditions)

    def play(self, by=REF, dice=None, answers=(), manager=False):
        caller = Caller(self.seats.get(by, by), manager=manager, answers=tuple(answers))
        return Play(self.table, self.cursor, len(self.records) + 1, caller, self.house, dice)

    def do(self, action, dice=(), **who):
        dice = Script(dice) if isinstance(dice, list | tuple) else dice
        play = self.play(dice=dice, **who)
        action(play)
        assert not getattr(dice, "faces", None), "scripted dice were left over"
        record = msgpack.decode(msgpack.encode(play.finish()), type=Record)
        self.table, self.cursor, self.discreet = play.table, record.cursor, play.discreet
        self.records[record.seq] = record
        if record.target:
            self.undone ^= {record.target}
        return Said(record, getattr(dice, "asked", None))

    def join(self, name, by=None, **options):
        seat = self.seats[name] = self.seats.get(by, by) or max([REF, *self.seats.values()]) + 1
        numbers = numbers_in(options)
        return self.do(lambda play: roster.join(play, name, numbers, [], ""), by=seat, **options)

    def add(self, name, count=1, **options):
        numbers, standing = numbers_in(options), taken(Standing, options)
        return self.do(
            lambda play: roster.add(play, name, count, numbers, standing, None), **options
        )

    def edit(self, target, name=None, **options):
        numbers, standing = numbers_in(options), taken(Standing, options)
        return self.do(lambda play: edits.edit(play, target, name, numbers, standing), **options)

    def remove(self, target, bar=False, **options):
        return self.do(lambda play: edits.remove(play, target, bar), **options)

    def give(self, target, condition, **options):
        terms = taken(Terms, options)
        return self.do(
            lambda play: condition_actions.add(play, target, condition, terms), **options
        )

    def custom(self, target, name, **options):
        custom, terms = taken(Custom, options), taken(Terms, options)
        return self.do(
            lambda p: condition_actions.add_custom(p, target, name, custom, terms), **options
        )

    def lift(self, target, condition, source=None, **options):
        return self.do(lambda p: condition_actions.remove(p, target, condition, source), **options)

    def amend(self, target, condition, **options):
        terms = taken(Terms, options)
        return self.do(lambda p: condition_actions.edit(p, target, condition, terms), **options)

    def toggle(self, target, condition, **options):
        return self.do(lambda play: condition_actions.toggle(play, target, condition), **options)

    def attack(self, actor, target, **options):
        blow, manner = taken(Blow, options), taken(Manner, options)
        return self.do(lambda play: attacks.attack(play, target, actor, blow, manner), **options)

    def check(self, actor, skill, vs=None, **options):
        context, manner = taken(Context, options), taken(Manner, options)
        return self.do(lambda p: checks.check(p, skill, actor, vs, context, manner), **options)

    def save(self, actor, skill, vs=None, **options):
        rest = taken(Threat, options), taken(Context, options), taken(Manner, options)
        return self.do(lambda play: checks.save(play, skill, actor, vs, *rest), **options)

    def act(self, actor, action, target=None, weapon=None, force=False, **options):
        return self.do(lambda play: acts.act(play, action, actor, target, weapon, force), **options)

    def damage(self, target, amount, type=None, **options):
        return self.do(lambda play: wounds.damage(play, target, str(amount), type), **options)

    def heal(self, target, amount, temp=False, **options):
        return self.do(lambda play: wounds.heal(play, target, str(amount), temp), **options)

    def ignite(self, target, die=None, fuel=None, **options):
        return self.do(lambda play: fire.ignite(play, target, die, fuel), **options)

    def smother(self, actor, target=None, **options):
        return self.do(lambda play: fire.smother(play, target, actor), **options)

    def douse(self, target, reason=None, **options):
        return self.do(lambda play: fire.douse(play, target, reason), **options)

    def burn_now(self, target, damage=None, spread=None, **options):
        return self.do(lambda play: fire.burn_now(play, target, damage, spread), **options)

    def tick(self, span=None, **options):
        return self.do(
            lambda p: list(rounds.tick_span(p, span)) if span else rounds.tick(p), **options
        )

    def initiative(self, mode=None, **options):
        return self.do(lambda play: rounds.initiative(play, mode), **options)

    def next(self, **options):
        return self.do(rounds.next_turn, **options)

    def end(self, **options):
        return self.do(lambda play: encounter.end(play, []), **options)

    def undo(self, **options):
        latest, last_undo = self.records.get(self.cursor.undo), self.records.get(self.cursor.redo)
        return self.do(lambda play: history.undo(play, latest, last_undo), **options)

    def redo(self, **options):
        return self.do(lambda p: history.redo(p, self.records.get(self.cursor.redo)), **options)

    def latest(self, said):
        post = said.record.post
        versions = (r for r in self.records.values() if r.post == post and r.seq not in self.undone)
        return [self.records[post], *versions][-1], post in self.undone

    def reroll(self, said, step=None, **options):
        answers = [f"roll {step}"]
        return self.do(lambda p: rerolls.reroll(p, *self.latest(said)), answers=answers, **options)

    def take_offer(self, said, **options):
        key = next(offers.offers_of(said.record))[0]
        standing = (r for r in self.records.values() if r.seq not in self.undone)
        used = any((r.root, r.offer) == (said.record.post, key) for r in standing)
        return self.do(lambda play: offers.take(play, *self.latest(said), key, used), **options)
