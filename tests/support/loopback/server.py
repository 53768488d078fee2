"""The HTTP side: reads a request, applies any fault, routes it and logs it."""

import asyncio
import re
import socket
import struct
import time
import traceback
from dataclasses import dataclass

from aiohttp import web
from msgspec import json

from . import application_routes, channel_routes, interaction_routes
from .errors import ApiError, Violation
from .limits import REQUEST_BYTES, require
from .world import Upload

ROUTES = [
    (method, re.compile(pattern), handler)
    for module in (interaction_routes, channel_routes, application_routes)
    for method, pattern, handler in module.ROUTES
]
NO_BOT_TOKEN = ("/interactions/", "/webhooks/", "/attachments/")
# discord.py wants this exact type, with no charset, and retries a 429 only if it has a Via.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 loopback"}


@dataclass(slots=True)
class Call:
    """One request. Its status is None while it is under way, and 0 if it was dropped."""

    client: str
    method: str
    path: str
    at: float
    status: int | None = None
    code: int | None = None
    body: object = None
    files: tuple = ()


async def listen(fake):
    server = web.Server(lambda request: handle(fake, request), access_log=None)
    runner = web.ServerRunner(server, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    return runner


async def handle(fake, request):
    arrived = time.perf_counter()
    # The launcher starts each process's URLs with a name of its own, to tell them apart.
    client, _, rest = request.path[1:].partition("/")
    if rest == "gateway":
        return await fake.gateway.serve(request, client)
    call = Call(client, request.method, "/" + rest.partition("/")[2], arrived)
    fake.requests.append(call)
    fake.request_count += 1
    try:
        response = render(await attempt(fake, request, call))
    except ConnectionError:
        call.status = 0
        reset(request.transport)
        return web.Response()
    except Exception as error:
        response = refuse(fake, call, error)
    await fake.network.travel()
    call.status = response.status
    return response


async def attempt(fake, request, call):
    await read(request, call)
    if await fake.network.travel(sum(len(file.data) for file in call.files)):
        call.at = time.perf_counter()
    if not call.path.startswith(NO_BOT_TOKEN):
        fake.network.count_against_limit()
    rule = fake.faults.take(call.method, call.path)
    if rule and not rule.after:
        await suffer(rule)
        call.at = time.perf_counter()
    result = route(fake, request, call)
    if rule and rule.after:
        await suffer(rule)
    return result


async def read(request, call):
    if request.content_type == "multipart/form-data":
        form = await request.clone(client_max_size=4 * REQUEST_BYTES).post()
        parts = [part for part in form.values() if isinstance(part, web.FileField)]
        call.body, call.files = json.decode(form["payload_json"]), tuple(map(as_upload, parts))
        require(sum(len(file.data) for file in call.files) <= REQUEST_BYTES, "files too big", 40005)
    elif body := await request.read():
        call.body = json.decode(body)


def as_upload(part):
    with part.file:
        return Upload(part.filename, part.file.read())


async def suffer(rule):
    await asyncio.sleep(rule.seconds)
    if rule.drop:
        raise ConnectionResetError
    if rule.refusal:
        raise ApiError(*rule.refusal)


def route(fake, request, call):
    logged_in = request.headers.get("Authorization") == f"Bot {fake.token}"
    if not logged_in and not call.path.startswith(NO_BOT_TOKEN):
        raise ApiError(status=401)
    for method, pattern, handler in ROUTES:
        if method == call.method and (match := pattern.fullmatch(call.path)):
            return handler(fake, call, *match.groups())
    raise Violation("the fake has no such route", code=0, status=404)


def render(result, status=200):
    if result is None:
        return web.Response(status=204)
    if isinstance(result, bytes):
        return web.Response(body=result)
    return web.Response(body=json.encode(result), status=status, headers=HEADERS)


def refuse(fake, call, error):
    if not isinstance(error, ApiError):
        # As a 500 this would be retried and then pass for one of Discord's own faults.
        error = Violation("the fake could not handle it: " + traceback.format_exc())
    if isinstance(error, Violation):
        fake.violations.append(f"{call.method} {call.path}: {error.reason}")
    call.code = error.code
    return render(error.body, error.status)


def reset(transport):
    if transport and not transport.is_closing():
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()
