"""/help"""

from typing import Literal

from discord import app_commands

from bot.client import Interaction
from bot.render.post import Post
from cogs.base import Cog, tell
from cogs.options import options

Topic = Literal[
    "names", "dice", "conditions", "fire", "turns", "undo", "secrets", "characters", "commands"
]

_FIRST_FIGHT = """\
**A first fight**
1. Each player: `/join name:Ann hp:8 ac:14 weapon:sword`
2. The referee: `/actor add name:Goblin count:4 hp:1d8 ac:13`
3. `/attack target:Goblin 1` rolls to hit, rolls damage and applies it.
4. `/condition add` and `/fire ignite`: from then on the rules apply by themselves.
5. `/tick` ends the round, and `/undo` takes back any slip.

`/help topic:` names, dice, conditions, fire, turns, undo, secrets, characters, commands."""

_TOPICS = {
    "names": """\
**Names**
A target can be several: `me`, `Goblin 1, Ann`, `Goblin 1-4`, `foes`, `all`, `all except Ann`.
Case and accents do not matter, and a whole word that fits one actor is enough: `lurker`.
Leave `actor` out for your own character. For a referee, it is whoever's turn it is.""",
    "dice": """\
**Dice**
`2d6+1`, `d%`, `(1d4+1) x 10`, with a label after them if you like: `1d6 mace`.
Keep and drop: `4d6kh3`, `4d6pl1`. Reroll: `rr1`, `ro<3`. Explode: `e6` or `!`. Clamp: `mi2`, `ma5`.
`d20+5 adv` and `dis`. A damage type: `2d6[fire]`.
The 🎲 button or reaction rerolls, and replaces what the roll did.""",
    "conditions": """\
**Conditions**
`/condition add` gives one. It can end by `duration`, `until`, `save` or `sustained_by`.
Attacks, saves, checks and `/act` then apply it, for roller and target, and say why.
`/condition info` shows the rule, and `/condition custom` makes one up.
A whole spell: `/save skill:Breath actor:Goblin 1-4 damage:3d6 half:True`.""",
    "fire": """\
**Fire**
The referee uses `/fire ignite`. At each tick the Damage Die burns, and the Spread Die moves it.
`/fire smother` takes it down a step, once a round for each helper. `/fire douse` puts it out.
`/fire forecast` shows whether stopping to roll is worth the round.""",
    "turns": """\
**Turns**
There is no turn order until the referee rolls `/initiative`. `/next`, or the button, ends a turn.
`/tick` ends the round at once, and `/tick span:10 minutes` passes more.
For play by post, `/encounter timer every:24h` passes an idle turn.""",
    "undo": """\
**Undo**
The referee's `/undo` takes back any action whole, to any depth, even a tick or `/encounter end`.
`/redo` brings it back with the same dice.
A player can undo the latest action if it was their own and rolled no dice.""",
    "secrets": """\
**Secrets**
Players see a monster's wounds as a word, never its numbers.
An actor added as `hidden` appears nowhere for them until `/actor edit hidden:False`.
A `secret` roll is seen by its roller and the referee.
`/encounter status` shows a referee everything.""",
    "characters": """\
**Characters and monsters**
`/character save` keeps yours on this server. Then `/join` or `/actor add` needs only the name.
Give `numbers` once (`D12 W13 P14 B15 S16, STR 13`), and `/save Breath` needs none.
`/actor paste` reads stat blocks as printed. `/rules download` starts your house rules.""",
}


class Help(Cog):
    @app_commands.command()
    @options(topic="What to explain")
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """A first fight in five lines, then topics"""
        text = self._commands() if topic == "commands" else _TOPICS.get(topic or "", _FIRST_FIGHT)
        await tell(interaction, Post(text.split("\n")))

    def _commands(self) -> str:
        leaves = (
            each for each in self.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
        )
        return "\n".join(f"`/{command.qualified_name}` {command.description}" for command in leaves)
