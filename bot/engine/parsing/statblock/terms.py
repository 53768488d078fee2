"""Reads the terms of a rider's rule: its save, whom it spares, and what it does for how long.

Each phrase that is understood is struck out. What is left decides whether the rule can be played.
"""

import re

from msgspec.structs import replace

from bot.engine.parsing.statblock.formats import WORDS, any_of
from bot.engine.parsing.statblock.numbers import ability_named
from bot.engine.parsing.statblock.printed import Outcome, PrintedRider
from bot.engine.parsing.statblock.quantities import AMOUNT, LEVEL, SPAN, amount, duration
from bot.engine.parsing.statblock.saves import ABILITY, NAMED_SAVES, SAVE_BONUS
from bot.engine.parsing.statblock.sentences import sentences
from bot.engine.parsing.statblock.words import says_more
from bot.engine.text import ONE_TO_TWELVE

_SAVE = "§"  # stands where a save has been struck out
_NO_SAVE = re.compile(r"\b(?:no|without(?: a)?) sav(?:e|ing throw)(?: allowed)?")
_BARE_SAVE = re.compile(r"\bsav(?:es?|ing throw)\b")
_BONUS = re.compile(
    rf"(?<={_SAVE}){SAVE_BONUS}"
    rf"|([-+][0-9])(?: bonus| penalty)? (?:(?:to|on|for) (?:the |their )?)?(?={_SAVE})"
    r"|\bwith (?:an? )?([-+][0-9]) (?:bonus|penalty)(?! (?:to|on))"
)
_ON_FAILURE = re.compile(
    rf"unless [a-z ]{{0,30}}{_SAVE}(?: is (?:made|successful))?|successful {_SAVE}(?= or)"
    rf"|if [a-z ]{{0,20}}{_SAVE} (?:fails|is failed)"
    r"|(?:upon |on )?a successful(?:ly)? (?:hit|attack)"
    r"|(?:if|when) (?:hit|bitten|stung|touched)|a successfully|per hit|\(or hit di[c]?e\)"
)
SPARES = rf"({any_of(WORDS.spared)}) (?:are |is )?(?:unaffected|not affected|immune)"
_SPARED = re.compile(rf"{SPARES}(?: (?:to|by) (?:this|it|the \w+)(?: effect)?)?(?=[.,;)]|$)")
_SUCCESS = rf"(?:on|with) a success(?:ful {_SAVE})?|if (?:the )?{_SAVE} (?:succeeds|is made)"
_HALF = re.compile(
    rf"(?:or )?half(?: damage| as much(?: damage)?)? (?:{_SUCCESS}|on a {_SAVE})"
    r"|for half(?: damage)?|halves"
)
_ON_SUCCESS = re.compile(
    rf"(?:{_SUCCESS}),? (?:(?:it|they|the victim) )?(?:takes?|suffers?) (?:only )?"
    rf"({AMOUNT})(?: points of)? damage"
)
_CONDITIONS = {name: name for name in WORDS.conditions} | WORDS.outcomes
_OUTCOMES = re.compile(
    r"(?P<death>(?<!non-)\b(?:die|dies|death|be slain|be killed|lethal|deadly|fatal)\b)"
    rf"(?: (?:in |within |after )?(?P<delay>{SPAN})(?: later)?)?"
    rf"|(?P<levels>{AMOUNT}) ?(?:experience |energy |life )*(?:levels?|lvls?)\b"
    rf"|(?<!dc )(?P<points>{AMOUNT}) (?:points? (?:of )?)?(?P<score>{ABILITY})(?! (?:check|or))"
    rf"|(?P<damage>{AMOUNT})(?<![a-z])(?: (?:hp|hit|points?|of|automatic|additional))*"
    rf"(?:(?: damage)?(?P<each_round> ?/ ?r(?:ou)?n?d| (?:per|each|a) round)"
    rf"|(?: (?P<type>{any_of(WORDS.damage_types)}))? (?:damage|dmg))"
    rf"|\b(?P<condition>{'|'.join(_CONDITIONS.values())})\b(?P<level>{LEVEL})"
    rf"|(?<=or be )[a-z]+(?= for {SPAN})"
)
_SPAN = re.compile(rf"(?<!in )(?<!after )(?<!every )(?<!per )({SPAN})(?! later)")
_LASTS = re.compile(rf"(?:lasts?(?: for)?|^for) ({SPAN})")
# Left in the sentence that says what happens, one of these may mean that it does not.
_QUALIFIES = re.compile(
    rf"{_SAVE} \(?(?:vs|versus)|[0-9%]"
    r"|\b(?:if|unless|not?|non|never|cannot|only|except|may|can|chance|otherwise|instead"
    r"|until|when|while|immune|unaffected|succe(?:ss\w*|eds)|half|or \w+ or|permanent|natural"
    rf"|larger|smaller|both|{'|'.join(ONE_TO_TWELVE[1:])})\b"
)
# And so may one of these in any other sentence.
_EXCEPTS = re.compile(
    r"%|[0-9][- ]in[- ][0-9]|\b(?:unaffected|immune|except|unless|only|bonus|penalty|instead"
    r"|however|chance|no effect|not affect\w*|harmless|succe(?:ss\w*|eds))\b"
)


def read_terms(words: str, kind: str, text: str) -> PrintedRider:
    """The rider that is printed as `words` beside an attack's dice, of which `text` is the rule."""
    return _Terms(text).rider(words, kind)


class _Terms:
    """The sentences of one rule, from which each phrase is struck as it is read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.left = sentences(text.lower())

    def rider(self, words: str, kind: str) -> PrintedRider:
        allows_save = not self._strike(_NO_SAVE)
        named = {_save(found) for each in NAMED_SAVES for found in self._strike(each, _SAVE)}
        self._strike(_BARE_SAVE, _SAVE)
        bonuses = {int(next(filter(None, found.groups()))) for found in self._strike(_BONUS)}
        spared = tuple(WORDS.spared[found[1]] for found in self._strike(_SPARED))
        self._strike(_ON_FAILURE, f" {_SAVE} ")
        lesser = [amount(found[1]) for found in self._strike(_ON_SUCCESS)]
        main = self._main_sentence()
        outcomes = self._outcomes(main)
        outcome = self._timed(outcomes[0] if len(outcomes) == 1 else Outcome(), main)
        outcome = replace(outcome, on_success=lesser[0]) if lesser else outcome
        has_rival = any(map(_OUTCOMES.search, self.left[:main]))
        are_single = (
            not has_rival and max(len(named), len(bonuses), len(outcomes), len(lesser)) <= 1
        )
        skill, vs = named.pop() if len(named) == 1 else ("", None)
        has_save = bool(skill or bonuses or _BARE_SAVE.search(self.text.lower()))
        self._strike(re.compile(rf"(?:{WORDS.riders.get(kind, '(?!)')})\w*"))
        return PrintedRider(
            words=words,
            kind=kind,
            text=self.text,
            # Of several saves, nothing says which is this rider's.
            has_save=(has_save or None) if allows_save and not named else False,
            skill=skill,
            vs=vs,
            bonus=bonuses.pop() if len(bonuses) == 1 else 0,
            spared=spared,
            outcome=outcome,
            slow_death=WORDS.slow_deaths.get(kind or skill, ""),
            is_whole=are_single and not any(map(says_more, self.left)),
            is_sure=are_single and self._is_unqualified(main, outcome, words),
        )

    def _strike(self, phrase: re.Pattern[str], mark: str = " ") -> list[re.Match[str]]:
        found = [each for sentence in self.left for each in phrase.finditer(sentence)]
        self.left = [phrase.sub(mark, sentence) for sentence in self.left]
        return found

    def _main_sentence(self) -> int:
        """The index of the sentence that gives the outcome, preferring one with the save."""
        ranks = [(not _OUTCOMES.search(each), _SAVE not in each) for each in self.left]
        return ranks.index(min(ranks))

    def _outcomes(self, main: int) -> list[Outcome]:
        sentence = self.left[main]
        outcomes = list(dict.fromkeys(map(_outcome, _OUTCOMES.finditer(sentence))))
        self.left[main] = _OUTCOMES.sub(" ", sentence)
        if len(outcomes) == 1 and outcomes[0].damage and self._strike(_HALF):
            return [replace(outcomes[0], half=True)]
        return outcomes

    def _timed(self, outcome: Outcome, main: int) -> Outcome:
        """The outcome with the duration that the main sentence, or another, gives it."""
        if outcome.kills or outcome.drains or (outcome.damage and not outcome.each_round):
            return outcome
        searches = [(main, _SPAN), *((at, _LASTS) for at in range(len(self.left)))]
        for at, span in searches:
            if (found := span.search(self.left[at])) and (lasts := duration(found[1])):
                self.left[at] = self.left[at].replace(found[0], " ", 1)
                return replace(outcome, duration=lasts)
        return outcome

    def _is_unqualified(self, main: int, outcome: Outcome, words: str) -> bool:
        telling = {main, 0} if words and self.text.startswith(words) else {main}
        may_be_timed = (outcome.kills or outcome.condition) and not outcome.duration
        return not any(
            (_QUALIFIES if at in telling or _SAVE in left else _EXCEPTS).search(left)
            or (may_be_timed and re.search(SPAN, left))
            for at, left in enumerate(self.left)
        )


def _save(found: re.Match[str]) -> tuple[str, int | None]:
    return ability_named(found["skill"]) or found["skill"], int(found["vs"] or 0) or None


def _outcome(found: re.Match[str]) -> Outcome:
    if found["death"]:
        return Outcome(kills=True, duration=duration(found["delay"] or ""))
    if drained := found["levels"] or found["points"]:
        return Outcome(drains=amount(drained), score=ability_named(found["score"] or "") or "")
    if found["damage"]:
        dice = amount(found["damage"])
        typed = f"{dice}[{found['type']}]" if dice and found["type"] else dice
        return Outcome(damage=typed, each_round=bool(found["each_round"]))
    printed = found["condition"] or found[0]
    names = (name for name, words in WORDS.outcomes.items() if re.fullmatch(words, printed))
    return Outcome(condition=next(names, printed) + (found["level"] or ""))
