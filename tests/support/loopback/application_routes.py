"""Logging in, syncing commands and downloading attachments."""

from .errors import ApiError
from .limits import check_commands
from .world import User, snowflake


def get_me(fake, call):
    return fake.me.payload()


def get_application(fake, call):
    return {
        "id": str(fake.me.id),
        "name": fake.me.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": User("Owner", id=1).payload(),
        "verify_key": "",
    }


def get_gateway(fake, call):
    starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    where = {"url": fake.gateway.url(call.client), "shards": fake.gateway.shards}
    return where | {"session_start_limit": starts}


def get_commands(fake, call, guild_id):
    return fake.store.commands.get(guild_id and int(guild_id), [])


def sync_commands(fake, call, guild_id):
    check_commands(call.body)
    owner = {"application_id": str(fake.me.id), "guild_id": guild_id}
    stored = [{"description": "", **entry, **owner, "id": str(snowflake())} for entry in call.body]
    fake.store.commands[guild_id and int(guild_id)] = stored
    fake.store.syncs += 1
    return stored


def download(fake, call, upload_id):
    if int(upload_id) not in fake.store.uploads:
        raise ApiError(status=404)
    return fake.store.uploads[int(upload_id)].data


COMMANDS = r"/applications/\d+(?:/guilds/(\d+))?/commands"
ROUTES = [
    ("GET", "/users/@me", get_me),
    ("GET", "/oauth2/applications/@me", get_application),
    ("GET", "/gateway/bot", get_gateway),
    ("GET", COMMANDS, get_commands),
    ("PUT", COMMANDS, sync_commands),
    ("GET", r"/attachments/(\d+)", download),
]
