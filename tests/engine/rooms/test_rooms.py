"""Keeping rooms, opening them, and what they hold."""

import re

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from bot.engine.actions.controls.post_buttons import PressReveal
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.rolls.check import Check
from bot.engine.actions.rooms.held import ReleaseTreasure, RollRoomTrap, leftovers
from bot.engine.actions.rooms.listing import ListRooms, OfferRooms
from bot.engine.actions.rooms.open import OpenRoom
from bot.engine.actions.rooms.save import DeleteRoom, SaveRoom
from bot.engine.model import events as ev
from bot.engine.model.state import SavedActor, Sheet
from bot.engine.refusal import Question, Refusal
from tests.engine.rooms.keys import GUARD_ROOM, room, upload
from tests.support.fight import REF, Fight, Seeded, ann_against
from tests.support.files import importing

OGRE_AND_MEETING = [1, 2, 3, 4, 1, 6, 4, 4]  # its hit dice, surprise for each side, and reaction
SURPRISED, READY = [1, 6, 4, 4], [6, 6, 4, 4]
HOUND = "AC 7 [12], HD 2 (hp 9, 8), Att 1 × bite (1d6), THAC0 18 [+1]"


@pytest.fixture
def table():
    table = Fight()
    table.join("Ann", hp=14, ac=15, numbers="B15")
    upload(table, GUARD_ROOM + "## 4. Guardian's tomb\n> Cold.\n## 5. Well\nTreasure: 5 gp")
    return table


def foes(table):
    return {a.name: a.hp for a in table.encounter.actors.values() if not a.character}


def names(table):
    return {key: [r.name for r in rooms] for key, rooms in table.do(ListRooms()).keys.items()}


def test_a_room_brings_its_monsters_and_shows_the_players_only_its_quote(table):
    said = table.do(OpenRoom("3"), dice=OGRE_AND_MEETING)
    assert foes(table) == {"Goblin 1": 3, "Goblin 2": 4, "Goblin 3": 5, "Goblin 4": 2, "Ogre": 11}
    assert table["Ogre"].hidden and table["Ogre"].place == 40
    assert [roll.total for roll in said.events(ev.TableRolled)] == [1, 6, 8]
    assert said.text == "> A brazier smokes beside a barred door." and not said.buttons
    assert "bribed" in said.referees_text and table.private
    assert not table.encounter.party.treasure and b"bribed" not in export(table.encounter, [])


def den(table, name, monsters="2 Orcs (hp 3)", notes=""):
    table.do(SaveRoom(name, f"Monsters: {monsters}; at 30 ft\n{notes}"))
    return OpenRoom(name)


def test_printed_hit_dice_make_a_young_dragon(table):
    table.do(den(table, "Ice", "White Dragon (4 HD)"), dice=[2, 2, 2, 2, *READY])
    dragon = table["White Dragon"]
    assert (dragon.hp, dragon.sheet.level, dragon.sheet.bonus, dragon.sheet.xp) == (8, 4, 3, 175)
    assert dragon.sheet.ac == 16 and dragon.counters


@pytest.mark.parametrize(
    ("monsters", "notes", "dice", "hidden"),
    [
        ("Orc (hp 3)", "It is bored.", READY, False),
        ("Orc (hp 3)", "", [6, 1, 4, 4], False),
        ("Orc (hp 3)", "", SURPRISED, True),
        ("Orc (hp 3) on the roof", "", READY, True),
        ("Orc (hp 3)", "It hides in a barrel.", READY, True),
    ],
)
def test_monsters_appear_at_once_if_the_party_would_see_them(table, monsters, notes, dice, hidden):
    said = table.do(den(table, "Den", monsters, notes), dice=dice)
    assert (table["Orc"].hidden, "Orc" in said.text) == (hidden, not hidden)
    table.do(PressReveal(said.record.post, True), dice=[1, 6])
    assert table.encounter.mode == "side" and not table["Orc"].hidden


def test_the_next_room_ends_a_fight_that_is_won(table):
    table.add("Goblin", count=2, hp=4)
    table.initiative(dice=[6, 1])
    table.damage("goblins", "9")
    said = table.do(den(table, "Den", "6 Orcs (hp 5)"), dice=SURPRISED)
    assert (said.events(ev.Explored)[0].turn, len(foes(table))) == (1, 6)
    table.take_offer(said, "Surprised")
    table.do(PressReveal(said.record.post, True), dice=[6, 1])
    assert (
        table.has("Ann") == ["surprised"]
        and table.encounter.order[table.encounter.turn].side == "foes"
    )
    offered = [bool(table.damage(f"Orc {n}", "9").events(ev.Offered)) for n in (1, 2, 3)]
    assert offered == [True, False, True]


@pytest.mark.parametrize("book", ["5e", "striker"])
@pytest.mark.parametrize("rounds", [2, 3])
def test_a_turn_had_in_that_fight_is_not_added_to_a_countdown(book, rounds):
    table = Fight(book)
    table.join("Ann", hp=14)
    table.add("Imp", hp=4)
    table.give("Ann", "Deafened" if book == "5e" else "Dazed", duration=str(rounds))
    table.initiative(dice=[6, 1])
    table.damage("Imp", "9")
    table.do(SaveRoom("Hall", "> Cold."))
    table.do(OpenRoom("Hall"))
    for _ in range(rounds - 1):
        assert table.has("Ann")
        table.tick()
    assert not table.has("Ann")


def test_it_ends_that_fight_in_a_book_with_no_dungeon_turns():
    table = Fight("5e")
    table.join("Ann", hp=14)
    table.add("Imp", hp=4)
    table.initiative(dice=[6, 1])
    table.damage("Imp", "9")
    table.do(SaveRoom("Hall", "> Cold."))
    table.do(OpenRoom("Hall"))
    assert (foes(table), table.encounter.mode, len(table.encounter.casualties)) == ({}, "off", 1)


@pytest.mark.parametrize(("pick", "left", "mode"), [("Leave", 0, "off"), ("They come", 1, "side")])
def test_foes_in_sight_do_not_follow_to_the_next_room_unasked(table, pick, left, mode):
    table.add("Goblin", hp=4)
    table.initiative(dice=[6, 1])
    table.do(OpenRoom("4"), pick=pick)
    assert (len(foes(table)), table.encounter.mode, table.encounter.casualties) == (left, mode, ())


def test_unmet_monsters_can_be_left_in_their_room(table):
    table.do(den(table, "Den"), dice=SURPRISED)
    said = table.do(OpenRoom("4"), pick="Leave")
    assert (foes(table), table.encounter.casualties, said.text) == ({}, (), "> Cold.")


def test_numbers_do_not_tell_of_monsters_that_are_still_hidden(table):
    table.do(den(table, "Den"), dice=SURPRISED)
    said = table.do(den(table, "Hut", "3 Orcs (hp 5)"), dice=SURPRISED, pick="They come")
    shown = table.do(PressReveal(said.record.post))
    assert "Orc 1–3" in shown.text and "called" not in shown.text
    assert [foes(table)[f"Orc {n}"] for n in (1, 2, 3)] == [5, 5, 5] and len(foes(table)) == 5


def test_the_blind_stop_the_party_at_a_door_and_search_for_nothing(table):
    table.join("Bo", hp=5)
    table.give("Ann", "blind")
    with pytest.raises(Question, match="The party stops"):
        table.do(OpenRoom("4"))
    with pytest.raises(Refusal, match="Blind"):
        table.do(Check("room traps"), by="Ann")


def test_a_remark_on_treasure_stays_with_the_referee(table):
    table.do(SaveRoom("Vault", "Treasure: crown (a fake, worth 5gp), sword (stolen)"))
    opened = table.do(OpenRoom("Vault"))
    table.do(ReleaseTreasure(opened.record.post))
    held = table.encounter.party.treasure.gear
    assert [(s.name, s.note) for s in held] == [("crown", ""), ("sword", "")]
    assert "a fake" in opened.referees_text


@pytest.mark.parametrize("rules", ["5e", "striker"])
def test_coins_read_as_coins_in_every_book(rules):
    assert room("Treasure: 600 cp", rules).treasure == ["600 cp"]


def test_one_undo_takes_an_opening_back_whole(table):
    before = table.encounter
    table.do(OpenRoom("3"), dice=OGRE_AND_MEETING)
    table.undo()
    assert replace(table.encounter, last_id=before.last_id) == before
    table.do(OpenRoom("3"), dice=OGRE_AND_MEETING)


def test_an_opening_stores_no_more_for_the_rooms_before_it(table):
    upload(table, "".join(f"## {n}\n> Bare.\n" for n in range(100, 160)), "long.md")
    records = [table.do(OpenRoom(str(n))).record for n in range(100, 160)]
    sizes = [len(msgpack.encode(record)) for record in records]
    assert max(sizes) - min(sizes) < 10 and len(table.encounter.opened_rooms) == 60


def test_a_quote_that_names_the_monsters_is_posted_unasked(table):
    table.do(SaveRoom("Goblin den", "> Two goblins look up.\nMonsters: 2 Goblins"))
    assert "Two goblins" in table.do(OpenRoom("goblin den"), dice=Seeded(1))


@pytest.mark.parametrize("typed", ["4", "room 4", "4.", "tomb", "GUARDIAN", "4. guardian’s tomb"])
def test_a_room_is_named_by_its_number_or_its_words(table, typed):
    assert "Cold" in table.do(OpenRoom(typed))


def test_a_name_that_fits_several_asks_and_one_that_fits_none_refuses(table):
    assert "Cold" in table.do(OpenRoom("guard"), pick="4.")
    with pytest.raises(Refusal, match="no room called"):
        table.do(OpenRoom("34"))


def test_it_asks_before_opening_again_even_in_a_later_encounter(table):
    table.do(OpenRoom("4"))
    table.end()
    table.start()
    with pytest.raises(Question, match="opened in this channel before"):
        table.do(OpenRoom("4"))
    assert "Cold" in table.do(OpenRoom("4"), pick="Open it again")


def test_its_notes_can_be_shown_again_with_the_same_treasure(table):
    first = table.do(OpenRoom("3"), dice=OGRE_AND_MEETING)
    again = table.do(OpenRoom("3"), pick="Only show")
    assert again.events(ev.RoomOpened) == first.events(ev.RoomOpened)
    assert again.events(ev.Lurking) == first.events(ev.Lurking)
    assert len(foes(table)) == 5 and not again.text


def test_a_reroll_and_the_treasure_do_not_depend_on_a_key_that_has_changed(table):
    said = table.do(OpenRoom("3"), dice=OGRE_AND_MEETING)
    met = foes(table)
    upload(table, "## 3. Guard room\nMonsters: Orc\nTreasure: 1 cp", pick="Replace")
    again = table.reroll(said, 2, dice=[6, 6])
    assert foes(table) == met and again.events(ev.TableRolled)[-1].total == 12
    table.do(ReleaseTreasure(said.record.post), dice=Seeded(1))
    assert table.encounter.party.treasure.coins == {"gp": 600}


def test_treasure_is_released_once_and_only_by_the_referee(table):
    release = ReleaseTreasure(table.do(OpenRoom("5")).record.post)
    assert [each.name for each in table.do(OfferRooms()).waiting] == ["5. Well"]
    for request in (release, OfferRooms(), OpenRoom("5"), RollRoomTrap(release.post, 0)):
        with pytest.raises(Refusal, match="Only the referee"):
            table.do(request, by="Ann")
    table.do(release)
    with pytest.raises(Refusal, match="has been done"):
        table.do(release)
    assert table.encounter.party.treasure.coins == {"gp": 5} and not table.do(OfferRooms()).waiting
    table.undo()
    table.undo()
    with pytest.raises(Refusal, match="undone"):
        table.do(release)


def test_a_rooms_trap_can_be_rolled_until_it_springs(table):
    trap = RollRoomTrap(table.do(OpenRoom("3"), dice=OGRE_AND_MEETING).record.post, 0)
    assert table.do(trap, dice=[3]).text == "👣 Ann passes safely"
    table.do(trap, dice=[2, 15, 6])
    assert table["Ann"].hp == 11
    with pytest.raises(Refusal, match="has sprung"):
        table.do(trap)


def test_a_stat_block_serves_the_whole_key_and_beats_the_bestiary(table):
    key = f"## 1\n2 Goblins: {HOUND}\n## 2\nMonsters: 3 Goblins; at 5 ft"
    upload(table, key, "other.md")
    table.do(OpenRoom("2"), dice=[1, 1, 2, 2, 3, 3, 5, 6, 4, 4])
    assert list(foes(table).values()) == [2, 4, 6] and table["Goblin 1"].sheet.ac == 12
    table.do(OpenRoom("1"), dice=Seeded(1), pick="They come")
    assert list(foes(table).values())[3:] == [9, 8]


@pytest.mark.parametrize(("level", "is_told"), [(2, True), (4, False)])
def test_hit_dice_that_a_saved_monster_lacks_are_named(table, level, is_told):
    sheet = Sheet(ac=16, level=level, fixed_hp=True)
    table.saved[REF]["grish"] = SavedActor("Grish", 17, sheet, monster=True)
    said = table.do(den(table, "Lair", "Grish (4 HD)"), dice=READY)
    assert ("not the key's 4 hit dice" in said.referees_text) == is_told
    assert "hit dice" not in said


def test_a_saved_monster_is_copied_into_the_opening(table):
    table.saved[REF]["grish"] = SavedActor("Grish", 17, Sheet(ac=16, fixed_hp=True), monster=True)
    table.do(SaveRoom("Lair", "Monsters: Grish; at 5 ft"))
    said = table.do(OpenRoom("Lair"), dice=[5, 6, 4, 4])
    table.saved[REF].clear()
    table.reroll(said, 2, dice=[6, 6])
    assert foes(table) == {"Grish": 17}


@pytest.mark.parametrize(
    ("pick", "keys"),
    [
        ("Replace", {"key": ["5. Well", "6. Stair"]}),
        ("Add", {"key": ["3. Guard room", "4. Guardian's tomb", "5. Well", "6. Stair"]}),
        (
            "Keep",
            {
                "key": ["3. Guard room", "4. Guardian's tomb", "5. Well"],
                "key (2)": ["5. Well", "6. Stair"],
            },
        ),
    ],
)
def test_an_upload_asks_before_it_loses_a_room(table, pick, keys):
    upload(table, "## 5. Well\n## 6. Stair", pick=pick)
    assert names(table) == keys


def test_a_deleted_key_comes_back_from_its_file(table):
    before = names(table)
    deleted = table.do(DeleteRoom("key"), pick="Delete")
    assert not table.rooms[REF]
    upload(table, deleted.markdown, "deleted-rooms.md")
    assert names(table) == before
    table.do(DeleteRoom("well"))
    assert names(table) == {"key": before["key"][:2]}


def test_the_menu_leads_with_the_rooms_after_the_last_one_opened(table):
    upload(table, "## 1. Gate", "keep.md")
    assert [room.name for room in table.do(OfferRooms()).rooms] == ["1. Gate"]
    table.do(OpenRoom("4"))
    menu = table.do(OfferRooms())
    assert [room.name for room in menu.likeliest] == ["5. Well"]
    assert [room.key for room in menu.other_keys] == ["keep"]


def exported(table):
    return export(table.encounter, [], rooms=leftovers(table.context()))


def test_an_export_carries_opened_rooms_and_what_they_still_hold(table):
    key = "## 1\nTreasure: 1 gp\n## 2\nTreasure: 20 gp\n## 3\nTreasure: 300 gp\nTrap: 1d6\n## 4"
    table.do(ReleaseTreasure(table.do(OpenRoom("5")).record.post))
    upload(table, key, "vaults.md")
    ids = {each.name: each.id for each in table.do(ListRooms()).keys["vaults"]}
    for name in "123":
        table.do(OpenRoom(id=ids[name]))
    other = Fight(start=False)
    upload(other, key, "vaults.md")
    other.do(importing(exported(table)))
    menu = other.do(OfferRooms())
    assert [each.name for each in menu.likeliest] == ["4"]
    assert [each.name for each in menu.waiting] == ["3", "2", "1"]
    last, middle, _ = menu.waiting
    other.do(ReleaseTreasure(middle.post, middle.room))
    other.do(RollRoomTrap(last.post, 0, last.room), dice=[1, 4])
    assert (other.encounter.party.treasure.coins, other["Ann"].hp) == ({"gp": 25}, 10)
    held = [(each.treasure, each.traps) for each in leftovers(other.context()) if each.name]
    assert held == [(("1 gp",), ()), (("300 gp",), ())]
    with pytest.raises(Question, match="opened in this channel before"):
        other.do(OpenRoom("1"))


def test_an_imported_trap_is_checked(table):
    table.do(OpenRoom("3"), dice=OGRE_AND_MEETING)
    with pytest.raises(Refusal, match="At rooms"):
        importing(exported(table).replace(b'"chance":"2-in-6"', b'"chance":"often"'))


def test_monsters_in_sight_are_announced_once_and_going_on_says_that_they_remain(table):
    said = table.do(den(table, "Den", "Orc (hp 3)"), dice=READY)
    assert [each.how for each in said.events(ev.Joined)] == ["appears"]
    assert "Orc is still here" in table.explore(dice=Seeded(1))


def test_a_bracket_in_the_books_own_name_for_a_thing_is_no_remark(table):
    table.do(SaveRoom("Vault", "Treasure: scroll of light, sword (stolen)"))
    told = table.do(OpenRoom("Vault")).referees_text
    assert re.findall("read without “(.*?)”", told) == ["stolen"]


def test_a_lurker_elsewhere_surprises_nobody_in_a_room():
    fight = ann_against("Troglodyte", hidden=True)
    fight.do(SaveRoom("Den", "> A den.\nMonsters: 2 Orcs (hp 3); at 30 ft"))
    fight.do(OpenRoom("Den"), dice=[4, 4, 3, 3])
    assert not fight["Orc 1"].hidden


def test_a_party_that_cannot_walk_opens_no_room():
    fight = Fight()
    fight.join("Ann", hp=9, speed=0)
    fight.do(SaveRoom("Den", "> A den."))
    with pytest.raises(Refusal, match="Nobody of the party can walk"):
        fight.do(OpenRoom("Den"))
    fight.join("Bo", hp=9)
    assert "A den." in fight.do(OpenRoom("Den"))


@pytest.mark.parametrize("monsters", ["Bandit, Veteran", "Veteran, Bandit"])
def test_only_the_monster_with_several_sizes_is_asked_about(table, monsters):
    upload(table, f"## 9. Post\nMonsters: {monsters}", "post.md")
    table.do(OpenRoom("9"), dice=[1, 2, 3, 4, 4, 4, 4, 4, 4], pick="Veteran, HD 2d8")
    assert (table["Veteran"].sheet.hit_dice, table["Bandit"].sheet.hit_dice) == ("2d8", "1d8")
