"""Discord's payload limits, most of which discord.py leaves unchecked."""

from .errors import Violation
from .message import BUTTON, COMPONENTS_V2, SELECTS, embed_texts, walk

FILE_BYTES = 10 << 20
REQUEST_BYTES = 25 << 20
ROW, STRING_SELECT, TEXT_INPUT, LABEL = 1, 3, 4, 18
SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 9, 10, 11, 12, 13, 14, 17
IN_A_CONTAINER = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}


def require(holds, reason, code=50035):
    if not holds:
        raise Violation(reason, code)


def size(name, value, most, least=0):
    length = len(value or ())
    if not least <= length <= most:
        raise Violation(f"{name} has length {length}, outside {least} to {most}")


def check_message(message):
    shown = message.content.strip() or message.embeds or message.components or message.files
    require(shown, "nothing to show", 50006)
    size("content", message.content, 2000)
    size("nonce", message.nonce, 25)
    size("files", message.files, 10)
    require(all(len(file.data) <= FILE_BYTES for file in message.files), "file too big", 40005)
    check_embeds(message.embeds)
    check_components(message.components)
    if message.flags & COMPONENTS_V2:
        check_layout(message)
    else:
        size("rows", message.components, 5)
        require(types_of(message.components) <= {ROW}, "layout components without their flag")


def types_of(components):
    return {component["type"] for component in components}


def check_embeds(embeds):
    size("embeds", embeds, 10)
    total = 0
    for embed in embeds:
        size("fields", embed.get("fields"), 25)
        for name, text, most in embed_texts(embed):
            size(name, text, most)
            total += len(text)
    require(total <= 6000, f"embeds total {total} characters, over 6000")


def check_layout(message):
    require(not (message.content or message.embeds), "content or embeds beside a layout")
    parts = list(walk(message.components))
    size("layout components", parts, 40)
    size("layout text", "".join(part.get("content", "") for part in parts), 4000)
    require(types_of(message.components) <= IN_A_CONTAINER | {CONTAINER}, "a control outside a row")
    shown = {part["file"]["url"] for part in parts if part["type"] == FILE}
    attached = {f"attachment://{file.filename}" for file in message.files}
    require(shown == attached, "files and file components differ")


def check_container(container):
    size("container", container["components"], 40, 1)
    require(types_of(container["components"]) <= IN_A_CONTAINER, "a stray part in a container")


def check_section(section):
    size("section", section["components"], 3, 1)
    require(types_of(section["components"]) == {TEXT}, "a section holds only text")
    require(section["accessory"]["type"] in (BUTTON, THUMBNAIL), "a wrong accessory")


def check_text(text):
    size("text", text["content"].strip(), 4000, 1)


def check_components(components):
    seen = set()
    for component in walk(components):
        if (custom_id := component.get("custom_id")) is not None:
            size("custom_id", custom_id, 100, 1)
            require(custom_id not in seen, f"custom_id {custom_id} is repeated")
            seen.add(custom_id)
        if check := COMPONENT_CHECKS.get(component["type"]):
            check(component)


def check_row(row):
    only_buttons = all(child["type"] == BUTTON for child in row["components"])
    size("row", row["components"], 5 if only_buttons else 1, 1)


def check_button(button):
    size("button label", button.get("label"), 80, 0 if button.get("emoji") else 1)


def check_select(menu):
    size("placeholder", menu.get("placeholder"), 150)
    if menu["type"] != STRING_SELECT:
        return
    options = menu.get("options", ())
    size("select options", options, 25, 1)
    require(menu.get("max_values", 1) <= len(options), "max_values exceeds the options")
    require(len({option["value"] for option in options}) == len(options), "repeated option value")
    for option in options:
        size("option label", option["label"], 100, 1)
        size("option value", option["value"], 100, 1)
        size("option description", option.get("description"), 100)


def check_text_input(box):
    size("input label", box.get("label"), 45)
    size("input placeholder", box.get("placeholder"), 100)
    size("input value", box.get("value"), box.get("max_length") or 4000)
    require((box.get("max_length") or 0) <= 4000, "max_length over 4000")


def check_label(label):
    size("label", label["label"], 45, 1)
    size("label description", label.get("description"), 100)


COMPONENT_CHECKS = dict.fromkeys(SELECTS, check_select) | {
    CONTAINER: check_container,
    SECTION: check_section,
    TEXT: check_text,
    ROW: check_row,
    BUTTON: check_button,
    TEXT_INPUT: check_text_input,
    LABEL: check_label,
}


def check_modal(modal):
    size("modal title", modal["title"], 45, 1)
    size("modal custom_id", modal["custom_id"], 100, 1)
    size("modal components", modal.get("components"), 5, 1)
    require(not any(part.get("disabled") for part in walk(modal["components"])), "disabled input")
    check_components(modal["components"])


def check_choices(choices):
    size("choices", choices, 25)
    for choice in choices:
        size("choice name", choice["name"], 100, 1)
        size("choice value", str(choice["value"]), 100)


def check_commands(commands):
    slash = [command for command in commands if command.get("type", 1) == 1]
    size("commands", slash, 100)
    for command in slash:
        size(f"all the text of /{command['name']}", "".join(checked_texts(command)), 8000)


def checked_texts(node):
    name, options, choices = node["name"], node.get("options", ()), node.get("choices", ())
    size(f"name {name}", name, 32, 1)
    size(f"description of {name}", node["description"], 100, 1)
    size(f"options of {name}", options, 25)
    required = [option.get("required", False) for option in options]
    require(required == sorted(required, reverse=True), f"{name} has a required option too late")
    check_choices(choices)
    yield name + node["description"]
    yield from (f"{choice['name']}{choice['value']}" for choice in choices)
    for option in options:
        yield from checked_texts(option)
