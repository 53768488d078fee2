"""Turns what a person types or picks into interaction data, refusing what a client would."""

import math

from .limits import LABEL, ROW, STRING_SELECT, TEXT_INPUT
from .message import walk
from .world import Channel, Role, Upload, User

SUBCOMMANDS = (1, 2)
OPTION_TYPES = {
    3: str,
    4: int,
    5: bool,
    6: User,
    7: Channel,
    8: Role,
    9: (User, Role),
    10: (int, float),
    11: Upload,
}
SINGLE_VALUED = (TEXT_INPUT, 21, 23)


def named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise ValueError(f"no {name!r} among {[node['name'] for node in nodes]}")


def command_data(store, guild, path, values, focused=None):
    top, *below = path.split()
    nodes = [named(store.commands.get(guild.id, []) + store.commands.get(None, []), top)]
    for name in below:
        nodes.append(named(nodes[-1].get("options", ()), name))
    specs, resolved, options = nodes[-1].get("options", ()), {}, []
    needed = {spec["name"] for spec in specs if spec.get("required") or spec["type"] in SUBCOMMANDS}
    if not focused and (missing := needed - values.keys()):
        raise ValueError(f"/{path} needs {sorted(missing)}")
    for name, value in values.items():
        spec = named(specs, name)
        sent = {"value": str(value), "focused": True}
        if name != focused:
            sent = {"value": resolve(store, accepted(spec, value), resolved)}
        options.append({"name": name, "type": spec["type"], **sent})
    for node in reversed(nodes[1:]):
        options = [{"name": node["name"], "type": node["type"], "options": options}]
    data = {"id": nodes[0]["id"], "name": top, "type": 1, "options": options, "resolved": resolved}
    return data | ({"guild_id": str(guild.id)} if nodes[0].get("guild_id") else {})


def accepted(spec, value):
    if choices := spec.get("choices"):
        offered = any(choice["value"] == value for choice in choices)
        return value if offered else named(choices, value)["value"]
    fits = isinstance(value, OPTION_TYPES[spec["type"]])
    if fits and isinstance(value, str):
        fits = spec.get("min_length", 0) <= len(value) <= spec.get("max_length", 6000)
    elif fits and isinstance(value, int | float):
        fits = spec.get("min_value", -math.inf) <= value <= spec.get("max_value", math.inf)
    if not fits:
        raise ValueError(f"a client would not send {value!r} for {spec}")
    return value


def resolve(store, value, resolved):
    """A plain value stands for itself. Anything else goes as an id, described in `resolved`."""
    match value:
        case User():
            entries = {"users": value.payload(), "members": value.member()}
        case Role():
            entries = {"roles": value.payload()}
        case Channel():
            entries = {"channels": value.payload() | {"permissions": str(value.app_permissions)}}
        case Upload():
            entries = {"attachments": store.host(value).payload()}
        case _:
            return value
    for kind, payload in entries.items():
        resolved.setdefault(kind, {})[str(value.id)] = payload
    return str(value.id)


def select_data(store, message, values, custom_id):
    menus = [menu for menu in message.selects if custom_id in (None, menu["custom_id"])]
    if len(menus) != 1:
        raise ValueError(f"{len(menus)} menus match {custom_id!r}")
    resolved = {}
    data = {"custom_id": menus[0]["custom_id"], "component_type": menus[0]["type"]}
    data["values"] = picked(store, menus[0], values, resolved)
    # Given even an empty `resolved`, discord.py looks the values up in it and finds none.
    return data | ({"resolved": resolved} if resolved else {})


def picked(store, menu, values, resolved):
    if menu["type"] != STRING_SELECT:
        return [resolve(store, value, resolved) for value in values]
    offered = {
        option[key]: option["value"] for key in ("label", "value") for option in menu["options"]
    }
    return [offered[value] for value in values]


def modal_data(store, modal, answers):
    unused, resolved, filled = dict(answers), {}, []
    for holder in (part for part in modal["components"] if part["type"] in (ROW, LABEL)):
        _, box = walk([holder])
        key = (
            box["custom_id"]
            if box["custom_id"] in unused
            else box.get("label") or holder.get("label")
        )
        entry = {"type": box["type"], "custom_id": box["custom_id"]}
        if box["type"] in SINGLE_VALUED:
            untouched = box.get("value") or ("" if box["type"] == TEXT_INPUT else None)
            entry["value"] = unused.pop(key, untouched)
        else:
            entry["values"] = picked(store, box, unused.pop(key, ()), resolved)
        inside = {"components": [entry]} if holder["type"] == ROW else {"component": entry}
        filled.append({"type": holder["type"], **inside})
    if unused:
        raise ValueError(f"the modal has no {sorted(unused)}")
    return {"custom_id": modal["custom_id"], "components": filled, "resolved": resolved}
