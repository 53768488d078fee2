"""The text of /help. A command between backticks is shown as one that can be clicked."""

from typing import Literal, NamedTuple

# In the menu's order. Discord allows an option 25 choices.
Topic = Literal[
    "start",
    "conditions",
    "fire",
    "checks",
    "tapping",
    "turns",
    "places",
    "undo",
    "referee",
    "characters",
    "monsters",
    "spells",
    "dying",
    "counters",
    "secrets",
    "names",
    "dice",
    "gear",
    "exploring",
    "morale",
    "rest",
    "travel",
    "rooms",
    "treasure",
    "commands",
]


class Page(NamedTuple):
    """One topic's text. A word in braces is filled in from the book in play."""

    title: str
    text: str


# For any book. They count on no class, monster or spell.
COMMON: dict[Topic, Page] = {
    "start": Page(
        "A first evening",
        """\
1. Each player: `/join` and its form, or `/join hp:12 ac:14 bonus:4 weapon:blade 1d8+2`
2. The referee pastes stat blocks into `/actor paste`, or types monsters: \
`/actor add name:Raider count:4 hp:7 ac:13 bonus:3 damage:1d6`
3. {conditions}
4. The referee rolls `/initiative`. From here on, nobody has to type.
5. On your turn press **Act**, then a foe, then **Next turn**. The referee does so for a monster.
6. Between fights, `/tick span:10 minutes` passes time.
7. `/encounter end` closes the evening with a recap.

Ranks and distances are optional, and have their own page. \
`/undo` takes back any slip. The menu has the rest, most needed first.""",
    ),
    "referee": Page(
        "The referee, and choosing a book",
        """\
`/encounter start rules:5e` chooses the book, and the channel remembers it. \
The others are `ose` and `striker`.
- Whoever starts the encounter is its referee. If a `/join` opened it, that is the first to use a \
referee's command.
- A referee adds another with `/encounter referee`, and drops one by naming them again.
- If the wrong person has the seat, have them add you, and then drop them. \
With Manage Server, just name yourself.
- `/settings` can keep the seat for one role, and set the server's usual book.""",
    ),
    "tapping": Page(
        "Playing by tapping",
        """\
Each turn begins with a card that shows who is up and how everyone is.
- **Act** opens a panel that only you see. A referee gets whoever has the turn.
- Press a foe's name to attack it. Beneath the name stands what will apply, such as advantage.
- The panel's menus change your weapon, or cast, use, smother, stand and flee.
- When sides take turns, **All attack** has every monster attack, with any saves that follow.
- **Next turn** passes the turn, and 🎲 **Reroll** replaces what a roll did.

A tap does the same as its command. Type the command for more options: \
`/attack target:Goblin 1 bonus:2`""",
    ),
    "places": Page(
        "Ranks, range and movement",
        """\
Places are optional. Everyone stands on one line, which the turn card then draws.
- `/party order:Ann / Bo` sets the ranks, front first, with commas within a rank. Monsters then \
meet the front rank, and cannot pass it.
- The referee's `/actor add name:Archer hp:7 ac:13 attacks:bow 1d6 distance:60` brings one in \
60 ft ahead, and `-30` behind. `/place target:foes at:30` moves them, and \
`none` ends their places.
- `/place width:2` lets two fight side by side. With `open`, nobody blocks the way.
- Press a foe to close and strike, or to shoot. The panel also has **Close in** and **Fall back**, \
or type `/move feet:-10`
- A spear or dagger is thrown at a foe in its range. **Close and strike** keeps it in hand.
- **All attack** closes, fills the front, and has the rest shoot or wait.

The referee's `force` overrules any of it.""",
    ),
    "characters": Page(
        "Characters",
        """\
`/join hp:12 ac:14 bonus:4 weapon:blade 1d8+2 numbers:Athletics +3`
This book has no classes. `bonus` is for attacks, and `numbers` for saves and checks.
- `/sheet` shows your character, with buttons to change it. So does `/actor edit target:me ac:15`.
- It keeps whatever happens to it. Next week, `/join` needs nothing more.
- Join again with a name for a second character. Your first acts unless you name the other.""",
    ),
    "monsters": Page(
        "Monsters",
        """\
`/actor add name:Raider count:4 hp:2d8 ac:13 bonus:3 damage:1d6`
This book has no bestiary, so a monster needs its numbers.
- `/actor paste` opens a box for stat blocks, as your adventure prints them.
- `/actor show target:Raider 1` shows you its numbers and abilities.
- `/character save name:Raider monster:True` keeps a monster for another night.""",
    ),
    "spells": Page(
        "Abilities",
        """\
**Act** offers what you can use{abilities}.
- `/ability save name:Grenade damage:2d6 uses:2` keeps one of your own.
- Then `/use ability:Grenade target:foes` rolls it and applies it.
- `/rules download` starts your house rules, which can add spells.""",
    ),
    "counters": Page(
        "Counters",
        """\
`/counter name:rations set:5` starts counting.
- `/counter name:rations change:-1` spends one.
- `/counter name:luck max:3 reset:encounter` fills up again for each encounter.
- `/actor show target:me` shows all of yours.""",
    ),
    "dying": Page(
        "At 0 hit points",
        """\
{at_zero}
- `/heal target:Ann amount:3` gives hit points back.
- The bot rolls nothing for the fallen: their fate is the referee's to say.
- A player brings in a replacement by name: `/join name:Bree hp:10 ac:13`""",
    ),
    "exploring": Page(
        "Exploring",
        """\
The referee's `/explore` passes a dungeon turn. After that, so does **Next turn**.
- `/explore turns:6` passes several, and stops if there is something to decide.""",
    ),
    "gear": Page(
        "Gear",
        """\
`/gear add items:dagger, rope, rations (6)` takes a list as your sheet has it. Until you have \
gear, nothing runs out.
- An attack takes its weapon in hand, and puts away what is in the way. `/gear ready` does so too.
- `/gear give items:2 rations to:Bo` hands something over, and `to:party` adds it to the treasure.
- `/gear drop items:rope` leaves it where you stand. `/gear take items:all` picks things up, or \
searches a body.
- `/use` takes anything that you carry, and **Act** shows it all.{coins}""",
    ),
    "treasure": Page(
        "Treasure and experience",
        """\
The referee's `/loot treasure:600 gp, gem 100 gp, potion of healing` adds to the party's treasure, \
which `/party` shows. `foes` adds what the beaten carried.
- **Divide** shares out the coins and valuables, and `/gear take` takes anything else.
- Defeated foes give experience at `/encounter end`.
- `/xp amount:500` gives more, and `/xp amount:=2,100 target:Ann` sets a total.""",
    ),
    "travel": Page(
        "Travel",
        """\
The referee's `/travel terrain:forest` passes a day in the wilderness. After that, so does \
**Next day**.
- The bot counts the miles and the food, and checks in secret for getting lost and for monsters.
- `/travel days:5` passes several, and stops if there is something to decide.
- `/explore` goes back to dungeon turns.""",
    ),
    "rooms": Page(
        "Prepared rooms and traps",
        """\
`/room upload` takes a dungeon's key in Markdown, and `/room save` one room. Only you see them.
```
## 3. Guard room
> A brazier smokes beside a barred door.
Monsters: 4 Goblins (hp 3, 4, 5, 2), Ogre; at 40 ft
Treasure: 600 gp, gem 100 gp, potion of healing
Trap: 2-in-6, 1d6, save vs Breath for half
The ogre can be bribed with food.
```
- A heading starts a room, a quote is read aloud, and a stat block counts as monsters.
- Open one with **Room…**, under **Act**, or with `/room open`. Its monsters appear, or \
wait for **Reveal** if unseen. You get the notes, **Roll the trap** and **Release treasure**.
- `/trap damage:1d6` rolls down the marching order for a trap that is in no room.""",
    ),
    "rest": Page(
        "Rest",
        """\
The referee calls a rest for the whole party.
{rests}""",
    ),
    "conditions": Page(
        "Conditions",
        """\
`/condition add target:Ann condition:Prone duration:3 rounds`
It can also end by `until`, `save` or `sustained_by`, or at once by `/condition remove`.
Attacks, saves and checks apply it by themselves, and the small print says how it mattered.
- `/condition info condition:Prone` shows the rule, and `/condition list` who has what.
- `/condition custom target:Ann name:Inspired attack:1` makes one up.
- `/damage target:Ann amount:1d6` and `/heal target:Ann amount:3` change hit points.""",
    ),
    "fire": Page(
        "Fire",
        """\
The referee sets someone alight: `/fire ignite target:Troll`
At the end of each round the Damage Die burns, and the Spread Die makes it larger or smaller.
- **Smother**, or `/fire smother`, takes it down a step, once a round for each helper.
- **Odds**, or `/fire forecast target:me`, shows whether stopping to roll is worth the round.
- `/fire douse target:me` puts it out, if there is water enough.""",
    ),
    "checks": Page(
        "Checks and saves",
        """\
`/check` and `/save` roll with the actor's conditions applied, and the small print says which \
mattered.
- `vs` is the number to beat, and `bonus` adds to the actor's own.
- `actor` can be several, such as `party`. `against` makes a check an opposed one.
- `sense:hearing` says what a check relies on, for one who has lost a sense.
- A save can carry its stakes: `damage`, `half` for those who pass, and a condition in `on_fail`.
- `/act action:move` tries anything else against the actor's conditions.""",
    ),
    "turns": Page(
        "Turns and rounds",
        """\
There is no turn order until the referee rolls `/initiative`.
- **Next turn**, or `/next`, ends a turn. Whoever cannot act is passed over.
- `/tick` ends the round at once, and `/tick span:10 minutes` passes more.
- For play by post, `/encounter timer every:24h` passes an idle turn.
- `/encounter status` shows the table as it stands, and `/encounter log` all that has happened.""",
    ),
    "undo": Page(
        "Undo and rerolls",
        """\
The referee's `/undo` takes back any action whole, to any depth, even the end of a round or a fight.
`/redo` brings it back with the same dice.
A player can undo the latest action if it was their own, rolled no dice, showed no \
monster's defences and changed no monster's wound word.
- 🎲 **Reroll** replaces a roll and all that it caused, unless later play would go differently.
- A player may reroll their own attack, save or check once, until the round ends. \
`/settings` changes that number.
- A hit's post has a button for each reaction that its target can take, such as **Shield**.
- A referee rerolls freely, and so does whoever made a plain `/roll`.
- Initiative has no reroll: undo it, and roll it again.""",
    ),
    "secrets": Page(
        "Secrets",
        """\
Players see a monster's wounds as a word, and never its hit points, armour class, saves or \
morale. Its attack, damage and initiative dice are public, with their bonuses.
- An actor added as `hidden` appears nowhere for them, until `/actor edit target:Troll hidden:False`
- `/roll dice:1d6 secret:True` is seen by its roller and the referee.
- A check that the book keeps secret gives the referee a button to roll it.
- `/encounter status` shows a referee everything.""",
    ),
    "names": Page(
        "Names",
        """\
A target can be several: `me`, `Goblin 1, Ann`, `Goblin 1-4`, `foes`, `all`, `all except Ann`.
Case and accents do not matter, and a whole word that fits one actor is enough: `lurker`.
Leave `actor` out for your own character. For a referee, it is whoever's turn it is.""",
    ),
    "dice": Page(
        "Dice",
        """\
`/roll dice:2d6+1` takes `d%` and `(1d4+1) x 10` too, with a label if you like: `1d6 mace`.
- Keep and drop: `4d6kh3`, `4d6pl1`. Reroll: `rr1`, `ro<3`.
- Explode: `e6` or `!`. Clamp: `mi2`, `ma5`.
- Advantage: `d20+5 adv`, or `dis`. A type of damage: `2d6 fire`.""",
    ),
    "commands": Page("Every command", "{commands}"),
}

_OSE: dict[Topic, Page] = {
    "start": Page(
        "A first evening",
        """\
1. Each player: `/join` and its form, or `/join class:fighter level:1 hp:8 ac:14 weapon:sword`
2. The referee brings monsters from the bestiary: `/actor add name:Goblin count:4`. \
Or paste an adventure's stat blocks into `/actor paste`.
3. {conditions}
4. The referee rolls `/initiative`. From here on, nobody has to type.
5. On your turn press **Act**, then a foe, then **Next turn**. The monsters have **All attack**.
6. Between fights, `/explore` keeps time and light, and `/rest span:night` brings spells back.
7. `/encounter end` closes the evening with a recap and experience.

Ranks and distances are optional, and have their own page. \
`/undo` takes back any slip. The menu has the rest, most needed first.""",
    ),
    "characters": Page(
        "Characters and classes",
        """\
`/character roll` makes and equips a new one. For one that you have on paper:
`/join class:cleric level:3 hp:14 ac:16 weapon:mace, sling numbers:STR 13, WIS 16`
A class fills in the attack bonus, saves, skills and spell slots, and applies your scores.
With no class, give your saves once, as `numbers:D12 W13 P14 B15 S16`.
- `/save skill:Breath` and `/check skill:open locks` then need no number.
- `/sheet` shows your character, with buttons to edit it and to **Level up**.
- `/actor edit target:me hp:14/14` corrects your hit points and their maximum.
- It keeps whatever happens to it. Next week, `/join` needs nothing more.
- Join again with a name for a second character. Your first acts unless you name the other.
- The referee's `/character hire` rolls a retainer. A loyalty also makes one: \
`/join name:Pip class:fighter level:1 hp:4 ac:11 numbers:loyalty 7`""",
    ),
    "monsters": Page(
        "Monsters: the bestiary and pasting",
        """\
`/actor add name:Ghoul count:4` brings ghouls from the book, with their attacks and paralysis.
- Change single numbers as you add one: `/actor add name:Troll hp:40 hidden:True`
- With an armour class it is your own creature: `/actor add name:Mud Man hp:2d8 ac:12 damage:1d6`
- `/actor paste` opens a box for stat blocks, as your adventure prints them.
- `/actor show target:Troll` shows you its numbers and abilities.
- `/use ability:breath actor:Red Dragon target:party` uses one of those.
- Against a gaze, **Act** offers the players Avert Eyes, which lasts for the fight.
- `/character save name:Mud Man monster:True` keeps a monster for another night.""",
    ),
    "spells": Page(
        "Spells and abilities",
        """\
Pick a spell under **Act**, or type `/cast spell:Bless target:party`
The bot spends the slot, rolls the saves and damage, and ends the spell when its time is up.
- Your panel lists the spells that you name: `/actor edit target:me spells:bless, cure light wounds`
- **Memorise**, on `/sheet`, fills your slots. Until you do, any spell can take one.
- Everything else goes by `/use ability:turn undead target:foes`
- 📜 marks what no bot can do, such as a charm's meaning. That is the referee's to judge.
- For a trap: `/save skill:Breath actor:party damage:3d6 half:True`
- `/ability save` keeps one of your own, and `/rules download` starts your house rules.""",
    ),
    "counters": Page(
        "Arrows, slots and other counters",
        """\
`/counter name:arrows set:20` starts counting. Each shot from a bow then spends one.
- `/counter name:arrows change:+1d4` gets some back.
- `/counter name:wand max:3 reset:rest` fills up again at a rest.
- Spell slots are counters too, such as `level 1 spells`.
- `/actor show target:me` shows all of yours.""",
    ),
    "dying": Page(
        "At 0 hit points",
        """\
{at_zero}
- `/heal target:Ann amount:3` brings a Dying character round.
- The bot rolls no death saves. The referee decides, with **Dead** or \
`/condition add target:Ann condition:Dead`
- Its player presses **Roll a replacement**, or brings one in: `/join name:Bree class:thief`""",
    ),
    "exploring": Page(
        "Exploring and flight",
        """\
**Explore** on the referee's panel, or `/explore`, passes a dungeon turn of 10 minutes. After \
that, so does **Next turn**.
- **Act** has buttons to listen, search and light a torch. The card counts the light down.
- Every second turn has a secret check for wandering monsters. On a hit, the referee presses \
**Bring them in, hidden**, which rolls distance, surprise and reaction, and then **Reveal**.
- `/explore turns:6` passes several, and stops if there is something to decide.
- `/explore level:2 chance:2-in-6` sets the dungeon's level and the chance, which can be `off`.
- After a fight, **Explore** clears the fallen away. **Party flees**, on the referee's panel, runs \
from one.""",
    ),
    "treasure": Page(
        "Treasure and experience",
        """\
The referee's `/loot treasure:600 gp, gem 100 gp, potion of healing` adds to the party's treasure, \
which `/party` shows. It also takes `type C`, `foes` for what the beaten carried, and `lair` for \
their hoard.
- **Divide** shares out the coins and valuables, and gives their experience.
- `/gear take` takes anything else. A magic item is known by its look until the referee presses \
**Reveal an item**.
- Defeated foes give experience at `/encounter end`, or at a night's rest.
- `/xp amount:500` gives more, and `/xp amount:=2,100 target:Ann` sets a total.""",
    ),
    "morale": Page(
        "Surprise, reaction and morale",
        """\
- `/check skill:surprise` rolls for each side. A button takes the round from a surprised one.
- `/check skill:reaction actor:Ann` says how the monsters take to her, with her Charisma.
- At a side's first death, and when half of it is down, the post has **Check morale**. \
If that fails, the referee can press **Flee** or **Surrender**, or fight on.
- The referee's `/check skill:side morale` rolls it at any time.
- `/check skill:loyalty actor:Pip` tests a retainer.
- A player runs away with `/use ability:flee`

Whatever is the referee's call comes as a button, which can be ignored.""",
    ),
    "rest": Page(
        "Rest and experience",
        """\
The party needs `/rest` for one turn in every six, or it is Weary. The card says when that is due.
- `/rest span:night` brings back spells and daily uses.
- `/rest span:2 days` also heals 1d3 hit points a day.
- `/encounter end` lists the defeated, and gives each survivor's share of experience.
- `/encounter start party:True` brings the same party, wounds and all, into the next evening.""",
    ),
}

_FIFTH: dict[Topic, Page] = {
    "start": Page(
        "A first evening",
        """\
1. Each player: `/join` and its form, or \
`/join hp:12 ac:16 bonus:5 weapon:longsword numbers:Str 16`
2. The referee pastes monsters into `/actor paste`, or types them: \
`/actor add name:Raider count:4 hp:7 ac:13 bonus:3 damage:1d6`
3. {conditions}
4. The referee rolls `/initiative`. From here on, nobody has to type.
5. On your turn press **Act**, then a foe, then **Next turn**. The referee does so for a monster.
6. Between fights, `/rest span:short` or `/rest span:long`
7. `/encounter end` closes the evening with a recap.

Ranks and distances are optional, and have their own page. \
`/undo` takes back any slip. The menu has the rest, most needed first.""",
    ),
    "characters": Page(
        "Characters",
        """\
`/join hp:24 ac:16 bonus:4 level:3 weapon:mace numbers:Str 14, Wis 16, Wis save +5, Perception +5`
There are no classes. `bonus` is your whole attack bonus, and a weapon adds Strength or Dexterity \
to its damage.
- `/save skill:Wisdom vs:13` and `/check skill:Perception` use your numbers.
- `/sheet` shows your character, with buttons to change it. So does `/actor edit target:me ac:18`.
- It keeps whatever happens to it. Next week, `/join` needs nothing more.
- Join again with a name for a second character. Your first acts unless you name the other.""",
    ),
    "spells": Page(
        "Spells, slots and concentration",
        """\
Give your numbers once: \
`/actor edit target:me numbers:spell dc 13, spell attack +5 spells:bless, burning hands`
Then pick a spell under **Act**, or type `/cast spell:burning hands target:foes`
- Casting is free until you count slots. Then each level needs its counter: \
`/counter name:level 1 spells max:4 reset:rest` and `/counter name:level 2 spells max:2 reset:rest`
- For a higher slot: `/cast spell:bless target:party level:2`
- The bot keeps concentration. Damage rolls your Constitution save, and a failure or another such \
spell ends the first.
- `/use ability:dodge` is an action, as are help, grapple, shove and escape.
- 📜 marks what is the referee's to judge.""",
    ),
    "dying": Page(
        "Dying and death saves",
        """\
{at_zero}
- The bot rolls the death save as its turn starts. Three successes make it Stable, and three \
failures kill. Damage is a failure.
- With no turn order, it comes as the round ends. The referee can call for one more: \
`/check skill:death save actor:Ann`
- `/use ability:stabilise actor:Bo target:Ann` tries first aid.
- Any healing brings it round: `/heal target:Ann amount:3`
- If it dies, its player brings in a replacement by name: `/join name:Bree hp:10 ac:13 bonus:4`""",
    ),
    "rest": Page(
        "Short and long rests",
        """\
The referee calls a rest for the whole party.
- `/rest span:short` takes an hour. Then the wounded spend hit dice, one at a time and in their \
class's size: `/use ability:hit die d8`
- `/rest span:long` heals, brings back slots and half the hit dice, and eases Exhaustion.
- `/encounter start party:True` brings the same party, wounds and all, into the next evening.""",
    ),
}

_STRIKER: dict[Topic, Page] = {
    "counters": Page(
        "Ammo, energy and other counters",
        """\
`/counter name:ammo max:6` starts counting. Each shot from a gun then spends one.
- `/counter name:ammo change:-3` spends more, and `/use ability:reload` fills it again.
- Energy and focus points are `ep` and `fp`: `/counter name:ep max:10`
- `/counter name:ep change:-2` spends some.
- `/actor show target:me` shows all of yours.""",
    ),
}

# What a shipped book, and house rules that extend it, have in place of the common pages.
BY_BOOK = {"ose": _OSE, "5e": _FIFTH, "striker": _STRIKER}
