"""An encounter with scripted dice and no Discord. Every record is encoded and read back.

Each method is a command. Besides its options it takes `dice` (the faces, in order), `by` (a
character's name or a seat; by default the referee) and `pick` (the start of the label to choose
in each question that it asks).
"""

from math import inf
from random import Random

from msgspec import json, msgpack
from msgspec.structs import replace

from bot.engine.actions.abilities import cast, use
from bot.engine.actions.abilities.act import TryAct
from bot.engine.actions.abilities.counter import Count
from bot.engine.actions.actors.add import AddActors
from bot.engine.actions.actors.edit import EditActor
from bot.engine.actions.actors.paste import Paste
from bot.engine.actions.actors.remove import RemoveActor
from bot.engine.actions.actors.roster import Placement
from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.actors.show import ShowActors
from bot.engine.actions.characters.join import Join
from bot.engine.actions.combat.attack import Attack
from bot.engine.actions.combat.damage_and_heal import Damage, Heal
from bot.engine.actions.conditions import add, change, fire
from bot.engine.actions.conditions.terms import Terms
from bot.engine.actions.controls.offers import TakeOffer
from bot.engine.actions.controls.post_buttons import PressAllAttack
from bot.engine.actions.core import registry
from bot.engine.actions.core.base import (
    Action,
    ActionContext,
    Caller,
    ChannelFacts,
    Located,
    Member,
    Query,
    SaveRequest,
)
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.core.perform import perform
from bot.engine.actions.encounters.start_and_end import ChangeReferee, EndEncounter, StartEncounter
from bot.engine.actions.history.reroll import Reroll
from bot.engine.actions.history.undo import Redo, Undo
from bot.engine.actions.places.move import Move
from bot.engine.actions.places.order import SetOrder
from bot.engine.actions.places.place import PlaceActors
from bot.engine.actions.rolls import check, plain_roll, saving_throw
from bot.engine.actions.rolls.rollers import Circumstances
from bot.engine.actions.rolls.stakes import Stakes
from bot.engine.actions.time import rounds
from bot.engine.actions.time.explore import Explore
from bot.engine.actions.time.rest import TakeRest
from bot.engine.books.house_rules import read_house_rules
from bot.engine.books.loader import open_book, pack, packed_shipped_book
from bot.engine.model.patch import patched
from bot.engine.model.record import Clock, Cursor, Record, StoredRecord, undo_or_redo_patch
from bot.engine.model.rooms import RoomChanges
from bot.engine.model.state import Actor, Encounter, SavedActor
from bot.engine.model.viewer import PUBLIC, REFEREE
from bot.engine.refusal import Question
from bot.engine.text import fold
from bot.engine.views.controls import offers_of
from bot.render.core.text import unmarked
from bot.render.posts.answers import answer_post
from bot.render.posts.records import RecordRenderer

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


def typed(value):
    return None if value is None else str(value)


def numbers_in(options):
    for name in ("hp", "ac", "speed"):
        if name in options:
            options[name] = str(options[name])
    return taken(Numbers, options)


def placement_in(options):
    if seat := options.pop("seat", None):
        options["player"] = Member(seat, "")
    return taken(Placement, options)


class Said:
    """A record, with its text as the channel sees it and as the referee does."""

    def __init__(self, record, asked=None):
        self.record, self.asked = record, asked
        self.text, self.referees_text = self.told(PUBLIC), self.told(REFEREE)

    def told(self, viewer):
        lines, _ = RecordRenderer(viewer, {}).lines(self.record, self.record.outcomes)
        return unmarked("\n".join(lines))

    def events(self, kind):
        return [event for event in self.record.events() if isinstance(event, kind)]

    @property
    def buttons(self):
        return [control.label for control in RecordRenderer(PUBLIC, {}).post(self.record).controls]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text


class MemoryHomes:
    """A server with one channel, so those who live elsewhere are those who have no home yet."""

    def __init__(self, fight, seat):
        self.fight, self.seat = fight, seat

    def _homeless(self):
        now = self.fight.encounter
        here = {actor.key for actor in (now.actors | now.bench).values()}
        waiting = enumerate(self.fight.homeless.values(), 1)
        return [Located(actor, channel=-n) for n, actor in waiting if actor.key not in here]

    def own(self, name):
        own = (each for each in self._homeless() if each.actor.seat == self.seat)
        return [each for each in own if not name or fold(each.actor.name) == fold(name)]

    def with_keys(self, keys):
        return [each for each in self._homeless() if each.actor.key in keys]

    def fetch(self, keys, as_party=False):
        return self.with_keys(keys)

    def namesakes(self, key):
        return []

    def seat_player_of(self, key):
        return 0

    def count(self):
        return 0

    def parent(self):
        return None


class MemoryServices:
    """The engine's Services for one seat, answered from a Fight."""

    def __init__(self, fight, seat, before=inf):
        self.fight, self.before, self.homes = fight, before, MemoryHomes(fight, seat)
        self.actors = fight.saved.setdefault(seat, {})
        self.abilities = fight.saved_abilities.setdefault(seat, {})
        self.rooms = fight.rooms.setdefault(seat, {})

    def as_of(self, record):
        return MemoryServices(self.fight, record.seat, record.seq)

    def record(self, seq):
        return self.fight.records.get(seq)

    def latest_version(self, post):
        records, undone = self.fight.records, self.fight.undone
        versions = [r for r in records.values() if r.post == post and r.seq not in undone]
        return StoredRecord([records[post], *versions][-1], post in undone)

    def offer_taken(self, post, key):
        return (post, key) in self.offers_taken_since(post)

    def offers_taken_since(self, seq):
        standing = (r for r in self.fight.records.values() if r.seq not in self.fight.undone)
        return [(r.root, r.offer) for r in standing if r.offer and seq < r.seq < self.before]

    def history(self, encounter):
        for record in self.fight.records.values():
            if record.encounter == encounter:
                yield StoredRecord(record, record.seq in self.fight.undone)

    def saved(self, name):
        return [each for key, each in self.actors.items() if not name or key == fold(name)]

    def own_abilities(self):
        return list(self.abilities.values())

    def room_names(self):
        return sorted(self.rooms.values(), key=lambda room: room.position)

    def room(self, id):
        return self.rooms.get(id)

    def keep(self, draft):
        entry = draft.entry
        if isinstance(entry, RoomChanges):
            self.rooms.update({room.id: room for room in entry.stored})
            for id in entry.deleted:
                del self.rooms[id]
            return draft.answer
        if isinstance(entry, Actor):
            self.fight.homeless[entry.key] = replace(entry, seat=self.homes.seat)
        elif entry:
            kept = self.actors if isinstance(entry, SavedActor) else self.abilities
            kept[fold(entry.name)] = json.decode(json.encode(entry), type=type(entry))
        return draft.answer

    def book(self, name):
        return self.fight.books.get(name) or packed_shipped_book(name)

    def seat_of(self, member):
        return member.id

    def in_thread(self, work):
        return work()


class Fight:
    def __init__(self, rules="ose", house=None, start=True):
        self.encounter, self.cursor = Encounter(), Cursor()
        self.records, self.undone, self.seats = {}, set(), {}
        self.saved, self.saved_abilities, self.books, self.homeless = {}, {}, {}, {}
        self.rooms = {}
        self.rerolls, self.erased = 1, frozenset()
        rules = self.upload(house) if house else rules
        if start:
            self.start(rules=rules)

    def __getitem__(self, name):
        """The actor of that name in the encounter, or else on the bench, or else with no home."""
        places = self.encounter.actors, self.encounter.bench, self.homeless
        return next(actor for place in places for actor in place.values() if actor.name == name)

    @property
    def book(self):
        return open_book(self.encounter.book)

    def has(self, name):
        return sorted(active.name for active in self[name].conditions)

    def snapshot(self):
        """The encounter as bytes, which nothing can change afterwards."""
        # msgspec leaves out a default struct only if it is that very object, so this is a copy.
        return json.encode(replace(self.encounter, expedition=replace(self.encounter.expedition)))

    def upload(self, text):
        rules = read_house_rules(text.encode())
        self.books[rules.name] = pack(rules)
        return rules.name

    def context(self, by=REF, dice=None, answers=(), manager=False):
        seat, last = self.seats.get(by, by), self.encounter
        book = self.books.get(last.rules) or last.book or packed_shipped_book("ose")
        seq = len(self.records) + 1
        facts = ChannelFacts(seq, self.cursor, Clock(), book, self.rerolls, self.erased)
        caller = Caller(seat, "Newcomer", manages_server=manager, answers=tuple(answers))
        return ActionContext(last, facts, caller, dice, MemoryServices(self, seat))

    def do(self, request, dice=(), pick=(), answers=(), **who):
        """Runs an action and gives what it said, or a query and gives its answer."""
        picks, request = [pick] if isinstance(pick, str) else list(pick), stored(request)
        script = Script(dice) if isinstance(dice, list | tuple) else dice
        ctx = self.context(dice=script, answers=answers, **who)
        try:
            if isinstance(request, SaveRequest):
                draft = request.draft(ctx)
                if not isinstance(draft, Action):
                    ctx.need_answers_heeded()
                    return ctx.services.keep(draft)
                return self.do(draft, dice, picks, ctx.unheeded, **who)
            is_query = isinstance(request, Query)
            done = request.answer(ctx) if is_query else perform(request, ctx)
        except Question as question:
            chosen = [v for v, label in question.choices if picks and label.startswith(picks[0])]
            if not chosen:
                raise
            answers = (*question.standing(answers), chosen[0])
            return self.do(request, dice, picks[1:], answers, **who)
        assert not getattr(script, "faces", None), "scripted dice were left over"
        return done if is_query else Said(self._keep(done), getattr(script, "asked", None))

    def _keep(self, done):
        """Goes on from what the stored record gives, as a restarted bot would."""
        record = msgpack.decode(msgpack.encode(done.record), type=Record)
        moved = (
            [undo_or_redo_patch(record.kind, self.records[record.target])] if record.target else []
        )
        self.encounter = patched(self.encounter, [*moved, record.arrivals, record.redo_patch])
        assert self.encounter == done.encounter
        self.records[record.seq], self.cursor, self.private = record, record.cursor, done.private
        if record.target:
            self.undone ^= {record.target}
        return record

    def look(self, query, **options):
        return unmarked("\n".join(answer_post(self.do(query, **options)).lines))

    def show(self, target, **options):
        return self.look(ShowActors(target), **options)

    def start(self, name=None, rules=None, party=False, **options):
        return self.do(StartEncounter(name, rules, party), **options)

    def end(self, **options):
        return self.do(EndEncounter(), **options)

    def referee(self, seat, **options):
        return self.do(ChangeReferee(Member(self.seats.get(seat, seat), "")), **options)

    def join(self, name, by=None, **options):
        seat = self.seats[name] = self.seats.get(by, by) or max([REF, *self.seats.values()]) + 1
        return self.do(Join(name, numbers_in(options)), by=seat, **options)

    def add(self, name, count=1, distance=None, **options):
        rest = numbers_in(options), placement_in(options), typed(distance)
        return self.do(AddActors(name, count, *rest), **options)

    def paste(self, blocks, hidden=False, count=1, distance=None, **options):
        return self.do(Paste(blocks, hidden, count, typed(distance)), **options)

    def order(self, order, **options):
        return self.do(SetOrder(order), **options)

    def place(self, target=None, at=None, width=None, **options):
        return self.do(PlaceActors(target, typed(at), typed(width)), **options)

    def move(self, actor, to=None, feet=None, force=False, back=False, **options):
        return self.do(Move(to, feet, actor, force, back), **options)

    def all_attack(self, member, **options):
        now = self.encounter
        return self.do(PressAllAttack(now.number, now.turn_id, self[member].id), **options)

    def edit(self, target, name=None, **options):
        return self.do(
            EditActor(target, name, numbers_in(options), placement_in(options)), **options
        )

    def remove(self, target, bar=False, **options):
        return self.do(RemoveActor(target, bar), **options)

    def give(self, target, condition, **options):
        return self.do(add.AddCondition(target, condition, taken(Terms, options)), **options)

    def custom(self, target, name, **options):
        rest = taken(add.MadeUp, options), taken(Terms, options)
        return self.do(add.AddCustomCondition(target, name, *rest), **options)

    def lift(self, target, condition, source=None, **options):
        return self.do(change.RemoveCondition(target, condition, source), **options)

    def amend(self, target, condition, **options):
        return self.do(change.EditCondition(target, condition, taken(Terms, options)), **options)

    def toggle(self, target, condition, **options):
        return self.do(change.ToggleCondition(target, condition), **options)

    def attack(
        self, actor, target, weapon=None, kind=None, damage=None, vs=None, say=None, **options
    ):
        how = taken(RollOptions, options)
        return self.do(Attack(target, actor, weapon, kind, damage, vs, how, say), **options)

    def roll(self, text, times=1, secret=False, **options):
        return self.do(plain_roll.Roll(text, times, secret), **options)

    def check(self, actor, skill, vs=None, against=None, their_skill=None, **options):
        rest = taken(Circumstances, options), taken(RollOptions, options)
        return self.do(check.Check(skill, actor, vs, *rest, against, their_skill), **options)

    def save(self, actor, skill, vs=None, **options):
        rest = taken(Stakes, options), taken(Circumstances, options), taken(RollOptions, options)
        return self.do(saving_throw.Save(skill, actor, vs, *rest), **options)

    def act(self, actor, action, target=None, weapon=None, force=False, **options):
        return self.do(TryAct(action, actor, target, weapon, force), **options)

    def cast(self, actor, spell, target=None, level=None, say=None, **options):
        return self.do(cast.Cast(spell, actor, target, level, say), **options)

    def use(self, actor, ability, target=None, say=None, **options):
        return self.do(use.Use(ability, actor, target, say), **options)

    def counter(self, target, name, change=None, set=None, max=None, reset=None, **options):
        return self.do(Count(name, target, change, set, max, reset), **options)

    def damage(self, target, amount, type=None, **options):
        return self.do(Damage(target, str(amount), type), **options)

    def heal(self, target, amount, temp=False, **options):
        return self.do(Heal(target, str(amount), temp), **options)

    def ignite(self, target, die=None, fuel=None, **options):
        return self.do(fire.Ignite(target, die, fuel), **options)

    def smother(self, actor, target=None, **options):
        return self.do(fire.Smother(target, actor), **options)

    def douse(self, target, reason=None, **options):
        return self.do(fire.Douse(target, reason), **options)

    def burn_now(self, target, damage=None, spread=None, **options):
        return self.do(fire.BurnNow(target, damage, spread), **options)

    def tick(self, span=None, **options):
        return self.do(rounds.Tick(span), **options)

    def explore(self, turns=None, level=None, chance=None, **options):
        return self.do(Explore(turns, level, chance), **options)

    def rest(self, span=None, **options):
        return self.do(TakeRest(span), **options)

    def initiative(self, mode=None, **options):
        return self.do(rounds.RollInitiative(mode), **options)

    def next(self, **options):
        return self.do(rounds.NextTurn(), **options)

    def undo(self, **options):
        return self.do(Undo(), **options)

    def redo(self, **options):
        return self.do(Redo(), **options)

    def reroll(self, said, which=None, **options):
        """`which` is a roll's place among all those of the post, if it has several."""
        post = MemoryServices(self, REF).latest_version(said.record.post).record
        rolls = [roll.key for each in post.outcomes for roll in each.rolls]
        answers = [f"Which roll?\n{key}" for key in rolls[which or 0 :][:1] if which is not None]
        return self.do(Reroll(post.post), answers=answers, **options)

    def take_offer(self, said, label="", **options):
        key = next(key for key, offer in offers_of(said.record) if offer.label.startswith(label))
        return self.do(TakeOffer(said.record.post, key), **options)


def stored(request):
    """The request as a question would store it and read it back."""
    return registry.unpack(registry.pack(request))


def ann_against(name, count=1, rules="ose", house=None, **options):
    """A fight between one sturdy character and so many of a monster."""
    fight = Fight(rules, house)
    fight.join("Ann", hp=90, ac=10, level=9)
    fight.add(name, count, dice=Seeded(1), **options)
    return fight


def house_book(keys, extends="ose"):
    """The options that start a fight under house rules with these keys."""
    return {"rules": "Fen", "house": f'name = "Fen"\nextends = "{extends}"\n{keys}'}
