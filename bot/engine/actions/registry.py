"""Every action and query, so that one can be stored and read back."""

from msgspec import msgpack

from bot.engine.actions import (
    abilities,
    acts,
    arrivals,
    attacks,
    checks,
    conditions,
    controls,
    counters,
    edits,
    encounters,
    exploring,
    fire,
    giving,
    history,
    imports,
    joining,
    offers,
    panels,
    pasting,
    plain_rolls,
    queries,
    rerolls,
    resting,
    rounds,
    saves,
    saving,
    spells,
    taps,
    wounds,
)
from bot.engine.actions.base import Action, Query

Request = (
    spells.Cast
    | abilities.Use
    | acts.TryAct
    | arrivals.AddActors
    | joining.Join
    | attacks.Attack
    | checks.Check
    | plain_rolls.Roll
    | saves.Save
    | conditions.EditCondition
    | conditions.RemoveCondition
    | conditions.ToggleCondition
    | controls.PickCondition
    | controls.PressAllAttack
    | controls.PressFire
    | controls.PressNext
    | controls.PressReveal
    | controls.PressStand
    | counters.Count
    | edits.EditActor
    | edits.RemoveActor
    | encounters.ChangeReferee
    | encounters.EndEncounter
    | encounters.StartEncounter
    | encounters.TakeSeat
    | exploring.BringWanderers
    | exploring.Explore
    | fire.BurnNow
    | fire.Douse
    | fire.Ignite
    | fire.Smother
    | giving.AddCondition
    | giving.AddCustomCondition
    | history.Redo
    | history.Undo
    | imports.Import
    | offers.TakeOffer
    | panels.OpenPanel
    | panels.OpenTargets
    | pasting.Paste
    | queries.Forecast
    | queries.ListConditions
    | queries.ShowActors
    | rerolls.Reroll
    | resting.TakeRest
    | rounds.NextTurn
    | rounds.RollInitiative
    | rounds.SetTimer
    | rounds.Tick
    | rounds.TimeOut
    | saving.SaveAbility
    | saving.SaveCharacter
    | taps.TapDeed
    | taps.TapFoe
    | wounds.Damage
    | wounds.Heal
)


def pack(request: Action | Query) -> bytes:
    return msgpack.encode(request)


def unpack(packed: bytes) -> Action | Query:
    request: Action | Query = msgpack.decode(packed, type=Request)
    return request
