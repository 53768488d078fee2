"""The pages of /help. A command between backticks is shown as one that can be clicked."""

import re
from collections.abc import Mapping
from typing import Literal

from bot.engine.model.book import Book
from bot.render.post import Choice, Menu, Post, custom_id
from bot.render.text import heading

Topic = Literal[
    "start",
    "tapping",
    "characters",
    "monsters",
    "spells",
    "counters",
    "exploring",
    "morale",
    "rest",
    "conditions",
    "fire",
    "turns",
    "undo",
    "secrets",
    "names",
    "dice",
    "commands",
]

_PAGES: dict[Topic, tuple[str, str]] = {
    "start": (
        "A first evening",
        """\
1. Each player: `/join` and its form, or `/join class:fighter level:1 hp:8 ac:14 weapon:sword`
2. The referee brings monsters from the bestiary: `/actor add name:Goblin count:4`
3. The referee rolls `/initiative`. From here on, nobody has to type.
4. On your turn press **Act**, then a foe, then **Next turn**.
5. On the monsters' turn the referee presses **All attack**.
6. Between fights, `/explore` keeps time and light, and `/rest` brings spells back.
7. `/encounter end` closes the evening with a recap and experience.

`/undo` takes back any slip. The menu has the rest, in the order that an evening needs it.""",
    ),
    "tapping": (
        "Playing by tapping",
        """\
Each turn begins with a card that shows who is up and how everyone is.
- **Act** opens a panel that only you see. A referee gets whoever has the turn.
- Press a foe's name to attack it. Beneath the name stands what will apply, such as advantage.
- The panel's menus change your weapon, or cast, use, smother, stand and flee.
- **All attack** has every monster of a side attack, with saves against their poison and the like.
- **Next turn** passes the turn, and 🎲 **Reroll** replaces what a roll did.

A tap does the same as its command. Type the command for more options: \
`/attack target:Goblin 1 bonus:2`""",
    ),
    "characters": (
        "Characters and classes",
        """\
`/join class:cleric level:3 hp:14 ac:16 weapon:mace, sling numbers:STR 13, WIS 16`
A class fills in the attack bonus, saves, skills and spell slots, and applies your scores.
With no class, give your saves once, as `numbers:D12 W13 P14 B15 S16`.
- `/save skill:Breath` and `/check skill:open locks` then need no number.
- `/actor show target:me` shows your sheet, and `/actor edit target:me level:4` changes it.
- `/actor edit target:me hp:14/14` corrects your hit points and their maximum.
- `/character save` keeps it on this server. Next week, `/join` needs nothing more.
- Join again with a name for a second character. Your first acts unless you name the other.
- A loyalty makes it a retainer, with half XP: \
`/join name:Pip class:fighter level:1 hp:4 ac:11 numbers:loyalty 7`""",
    ),
    "monsters": (
        "Monsters: the bestiary and pasting",
        """\
`/actor add name:Ghoul count:4` brings ghouls from the book, with their attacks and paralysis.
- Change single numbers as you add one: `/actor add name:Troll hp:40 hidden:True`
- With an armour class it is your own creature: `/actor add name:Mud Man hp:2d8 ac:12 damage:1d6`
- `/actor paste` opens a box for stat blocks, as your adventure prints them.
- `/actor show target:Troll` shows you its numbers and abilities.
- `/use ability:breath actor:Red Dragon target:party` uses one of those.
- `/character save name:Mud Man monster:True` keeps a monster for another night.""",
    ),
    "spells": (
        "Spells and abilities",
        """\
Pick a spell under **Act**, or type `/cast spell:Sleep target:foes`
The bot spends the slot, rolls the saves and damage, and ends the spell when its time is up.
- Your panel lists the spells that you name: `/actor edit target:me spells:sleep, web`
- Everything else goes by `/use ability:turn undead target:foes`
- 📜 marks what no bot can do, such as a charm's meaning. That is the referee's to judge.
- For a trap: `/save skill:Breath actor:party damage:3d6 half:True`
- `/ability save` keeps one of your own, and `/rules download` starts your house rules.""",
    ),
    "counters": (
        "Arrows, slots and other counters",
        """\
`/counter name:arrows set:20` starts counting. Each shot from a bow then spends one.
- `/counter name:arrows change:+1d4` gets some back.
- `/counter name:wand max:3 reset:rest` fills up again at a rest.
- Spell slots are counters too, such as `level 1 spells`.
- `/actor show target:me` shows all of yours.""",
    ),
    "exploring": (
        "Exploring, light and wandering monsters",
        """\
The referee's `/explore` passes a dungeon turn of 10 minutes. After that, so does **Next turn**.
- Light one first, under **Act** or with `/use ability:torch`. The card counts it down, and warns \
a turn ahead. If the last light goes out, the referee can blind the party with a button.
- Every second turn has a secret check for wandering monsters. On a hit, the referee presses \
**Bring them in, hidden**, which rolls distance, surprise and reaction, and then **Reveal**.
- `/explore turns:6` passes several, and stops if there is something to decide.
- `/explore level:2 chance:2-in-6` sets the dungeon's level and the chance, which can be `off`.
- A fight counts its rounds from 1. When it is won, `/explore` again clears the fallen away.""",
    ),
    "morale": (
        "Surprise, reaction and morale",
        """\
- `/check skill:surprise` rolls for each side. A button takes the round from a surprised one.
- `/check skill:reaction actor:Ann` says how the monsters take to her, with her Charisma.
- At a side's first death, and when half of it is down, the post has **Check morale**. \
If that fails, the referee can press **Flee** or **Surrender**, or fight on.
- `/check skill:side morale` rolls it at any time.
- `/check skill:loyalty actor:Pip` tests a retainer.
- A player runs away with `/use ability:flee`

Whatever is the referee's call comes as a button, which can be ignored.""",
    ),
    "rest": (
        "Rest and experience",
        """\
The party needs `/rest` for one turn in every six, or it is Weary. The card says when that is due.
- `/rest span:night` brings back spells and daily uses.
- `/rest span:2 days` also heals 1d3 hit points a day.
- `/encounter end` lists the defeated, their experience and each survivor's share.
- `/encounter start party:True` brings the same party, wounds and all, into the next evening.""",
    ),
    "conditions": (
        "Conditions",
        """\
`/condition add target:Ann condition:Blind duration:3 rounds`
It can also end by `until`, `save` or `sustained_by`, or at once by `/condition remove`.
Attacks, saves and checks apply it by themselves, and the small print says how it mattered.
- Against a gaze, **Act** offers Avert Eyes, which lasts for the fight.
- `/condition info condition:Blind` shows the rule, and `/condition list` who has what.
- `/condition custom target:Ann name:Inspired attack:1` makes one up.
- `/damage target:Ann amount:1d6` and `/heal target:Ann amount:3` change hit points.""",
    ),
    "fire": (
        "Fire",
        """\
The referee sets someone alight: `/fire ignite target:Troll`
At the end of each round the Damage Die burns, and the Spread Die makes it larger or smaller.
- **Smother**, or `/fire smother`, takes it down a step, once a round for each helper.
- `/fire douse target:me` puts it out, if there is water enough.
- `/fire forecast target:me` shows whether stopping to roll is worth the round.""",
    ),
    "turns": (
        "Turns and rounds",
        """\
There is no turn order until the referee rolls `/initiative`.
- **Next turn**, or `/next`, ends a turn. Whoever cannot act is passed over.
- `/tick` ends the round at once, and `/tick span:10 minutes` passes more.
- For play by post, `/encounter timer every:24h` passes an idle turn.
- `/encounter status` shows the table as it stands, and `/encounter log` all that has happened.""",
    ),
    "undo": (
        "Undo",
        """\
The referee's `/undo` takes back any action whole, to any depth, even the end of a round or a fight.
`/redo` brings it back with the same dice.
A player can undo the latest action if it was their own and rolled no dice.""",
    ),
    "secrets": (
        "Secrets",
        """\
Players see a monster's wounds as a word, and never its hit points, armour class, saves or \
morale. Its attack, damage and initiative dice are public, with their bonuses.
- An actor added as `hidden` appears nowhere for them, until `/actor edit target:Troll hidden:False`
- `/roll dice:1d6 secret:True` is seen by its roller and the referee.
- Listening, searching and a thief's stealth give the referee a button to roll them in secret.
- `/encounter status` shows a referee everything.""",
    ),
    "names": (
        "Names",
        """\
A target can be several: `me`, `Goblin 1, Ann`, `Goblin 1-4`, `foes`, `all`, `all except Ann`.
Case and accents do not matter, and a whole word that fits one actor is enough: `lurker`.
Leave `actor` out for your own character. For a referee, it is whoever's turn it is.""",
    ),
    "dice": (
        "Dice",
        """\
`/roll dice:2d6+1` takes `d%` and `(1d4+1) x 10` too, with a label if you like: `1d6 mace`.
- Keep and drop: `4d6kh3`, `4d6pl1`. Reroll: `rr1`, `ro<3`.
- Explode: `e6` or `!`. Clamp: `mi2`, `ma5`.
- Advantage: `d20+5 adv`, or `dis`. A type of damage: `2d6 fire`.""",
    ),
    "commands": ("Every command", ""),
}


# For a book with no classes or bestiary, in place of the pages that count on them.
_BARE_PAGES: dict[Topic, tuple[str, str]] = {
    "start": (
        "A first evening",
        """\
1. Each player: `/join` and its form, or `/join hp:12 ac:14 bonus:4 weapon:blade 1d8+2`
2. The referee brings monsters: `/actor add name:Raider count:4 hp:7 ac:13 bonus:3 damage:1d6`
3. The referee rolls `/initiative`. From here on, nobody has to type.
4. On your turn press **Act**, then a foe, then **Next turn**.
5. On a monster's turn the referee does the same.
6. Between fights, `/tick span:10 minutes` passes time.
7. `/encounter end` closes the evening with a recap.

`/undo` takes back any slip. The menu has the rest, in the order that an evening needs it.""",
    ),
    "characters": (
        "Characters",
        """\
`/join hp:12 ac:14 bonus:4 weapon:blade 1d8+2 numbers:Athletics +3`
This book has no classes. `bonus` is for attacks, and `numbers` for saves and checks.
- `/actor show target:me` shows your sheet, and `/actor edit target:me ac:15` changes it.
- `/character save` keeps it on this server. Next week, `/join` needs nothing more.
- Join again with a name for a second character. Your first acts unless you name the other.""",
    ),
    "monsters": (
        "Monsters",
        """\
`/actor add name:Raider count:4 hp:2d8 ac:13 bonus:3 damage:1d6`
This book has no bestiary, so a monster needs its numbers.
- `/actor paste` opens a box for stat blocks, as your adventure prints them.
- `/actor show target:Raider 1` shows you its numbers and abilities.
- `/character save name:Raider monster:True` keeps a monster for another night.""",
    ),
}
_OSE_TOPICS = ("spells", "exploring", "morale", "rest")
_OSE_NOTE = "-# These examples are from the `ose` book. This table's book may lack some of them."


def _pages_for(book: Book) -> dict[Topic, tuple[str, str]]:
    if book.classes and book.monsters:
        return _PAGES
    return {
        topic: (title, f"{text}\n{_OSE_NOTE}" if topic in _OSE_TOPICS else text)
        for topic, (title, text) in (_PAGES | _BARE_PAGES).items()
    }


def help_post(
    topic: Topic, book: Book, commands: Mapping[str, str], ids: Mapping[str, int]
) -> Post:
    """`commands` has each description by full name, and `ids` Discord's id by first word."""
    pages = _pages_for(book)
    title, text = pages[topic]
    if topic == "commands":
        text = "\n".join(f"`/{name}` {description}" for name, description in commands.items())
    names = "|".join(commands)
    text = re.sub(rf"`/({names})(?: ([^`]+))?`", lambda found: _clickable(found, ids), text)
    topics = [Choice(key, title) for key, (title, _) in pages.items() if key != topic]
    return Post(
        [heading(title), *text.split("\n")], (Menu("Read about…", custom_id("help"), topics),)
    )


def _clickable(found: re.Match[str], ids: Mapping[str, int]) -> str:
    """A command whose id is not known, because registering it failed, stays as it is written."""
    name, options = found.groups()
    id = ids.get(name.split()[0])
    return f"</{name}:{id}>" + (f" `{options}`" if options else "") if id else found[0]
