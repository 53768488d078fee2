"""An invented stat block in each game's format."""

BASIC_FANTASY = """Peat Bear*
Armor Class: 15 (s)
Hit Dice: 9* (+8)
No. of Attacks: 2 paws, 1 bite + hug
Damage: 1d4 paw, 1d8 bite, 2d6 hug
Movement: 40'
Save As: Fighter: 3
Morale: 9
XP: 1,150"""
LABYRINTH_LORD = """Reed Stalker
No. Enc.: 1d4 (2d4)
Alignment: Neutral
Armor Class: 5
Hit Dice: 3 + 1
Attacks: 3 (2 claws, bite)
Damage: 1d3/1d3/1d8, poison
Save: F2
Morale: 8
Hoard Class: VI
XP: 100"""
SWORDS_AND_WIZARDRY = """Lamp Moth
Hit Dice: 2
Armor Class: 7 [12]
Attacks: Wing (1d4)
Special: Dazzling dust, immune to fire, save for half against
anything that glows
Move: 12
Saving Throw: 16
Challenge Level/XP: 3/60"""
OSRIC = """Mire Hound
FREQUENCY Rare
MOVE 90ft
ARMOUR CLASS 6 [14]
HIT DICE 2
MELEE ATTACKS 1 bite (1d6)
MISSILE ATTACKS 1 burr (1d2)
LEVEL/XP 2/30 + 2/hp"""
ADVANCED = """Marsh Clerk
CLIMATE/TERRAIN: Any swamp
FREQUENCY: Rare
DIET: Special
ALIGNMENT: Lawful
evil
ARMOR CLASS: 10
HIT DICE: 4+1
THAC0: 15
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-3/1-3/2-5 (1d4+1)
SPECIAL ATTACKS: Ink
SPECIAL DEFENSES: Nil
MORALE: 12
XP VALUE: 270"""
SHORTHAND = (
    "**Bog Ox**: AC6[13],HD4*,2×hoof(1d4)+horn(1d8)/ram(2d6),THAC0 16[+3],MV90',F2,ML7,N,XP125,"
    "1d6,None; wallows"
)
SHADOWDARK = """SILT WIGHT
A dripping thing in a
rotten coat.
AC 9, HP 14, ATK 2 claw +3 (1d6 + chill) or 1 stone (far) +1
(1d4), MV near, S +2, D -1, C +1, I -2, W +0, Ch -3, AL C, LV 3
Undead. Ignores morale.
Chill. DC 12 CON or paralyzed
1d4 rounds."""
FIFTH = """Fen Drake
Large dragon, neutral evil
Armor Class 8 (soft hide)
Hit Points 52 (7d10 + 14)
Speed 30 ft., swim 40 ft.
STR DEX CON INT WIS CHA
17 (+3) 6 (−2) 15 (+2) 6 (−2) 12 (+1) 8 (−1)
Saving Throws Con +4, Wis +3
Skills Animal Handling +3, Stealth +0
Damage Vulnerabilities cold
Damage Resistances fire; piercing and slashing from nonmagical attacks
Damage Immunities acid
Condition Immunities poisoned, prone
Senses darkvision 60 ft., passive Perception 11
Challenge 4 (1,100 XP)
Magic Resistance. Spells slide off its wet back.
Actions
Multiattack. The drake makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage \
plus 7 (2d6) acid damage.
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) slashing damage. \
DC 11 Strength or be knocked prone.
Silt Breath (Recharge 5–6). Everyone in a 15-foot cone must make a DC 12 Dexterity saving throw, \
taking 14 (4d6) acid damage on a failed save, or half as much on a success.
Croak (2/Day). Whoever hears it must pass a DC 10 Wisdom saving throw or be frightened for 1 \
minute, and can repeat the save at the end of each of its turns."""
FIFTH_2024 = """Tar Imp
Tiny Fiend (Devil), Lawful Evil
AC 13 Initiative +3 (13)
HP 10 (3d4 + 3)
Speed 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 6 −2 −2 Dex 17 +3 +5 Con 13 +1 +1
Int 11 +0 +0 Wis 12 +1 +1 Cha 14 +2 +2
Immunities Fire, Poison; Poisoned
CR 1 (XP 200; PB +2)
Actions
Multiattack. The imp makes two Tar Ball attacks.
Tar Ball. Ranged Attack Roll: +5, range 30 ft. Hit: 5 (1d4 + 3) Fire damage, plus 2 (1d4) Fire \
damage if the target is alight.
Fumes (Recharge 6). Constitution Saving Throw: DC 11, everyone near. Failure: 5 (2d4) Poison \
damage, and the target has the Poisoned condition until the end of its next turn. Success: Half \
damage only."""
BLOCKS = [
    BASIC_FANTASY,
    LABYRINTH_LORD,
    SWORDS_AND_WIZARDRY,
    OSRIC,
    ADVANCED,
    SHORTHAND,
    SHADOWDARK,
    FIFTH,
    FIFTH_2024,
]


BEAST = """Moor Beast
Medium monstrosity
Armor Class 10
Hit Points 60 (8d10+16)
Speed 30 ft.
Damage Immunities bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered
"""
