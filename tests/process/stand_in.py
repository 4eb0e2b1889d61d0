"""A stand-in for Discord on the loopback interface. Its messages outlast the bot's process.

It has no rate limits, and it times acknowledgements instead of expiring them.
"""

import asyncio
import json
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from aiohttp import web
from discord import InteractionResponseType as Response

from tests.process import payloads
from tests.process.gateway import Gateway
from tests.process.launcher import HOST

TOKEN = "a-token.that-only.the-stand-in-takes"
# Long enough for a busy machine: it is only ever waited out when something is wrong.
PATIENCE_SECONDS = 180
UNKNOWN_MESSAGE, UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED = 10008, 10062, 40060
TOO_LARGE, MISSING_ACCESS, CLOSED_DMS, MISSING_PERMISSIONS = 40005, 50001, 50007, 50013
INVALID_TOKEN, INVALID_BODY, WRONG_CHANNEL_TYPE, TOO_MANY_THREADS = 50027, 50035, 50024, 160006
PUBLIC_THREAD = 11
_DEFERRALS = (Response.deferred_channel_message.value, Response.deferred_message_update.value)


class Failed(Exception):
    """The user saw "This interaction failed"."""


class Fault(NamedTuple):
    status: int
    code: int = 0
    # Whether Discord acts on the call all the same, as it may behind a failing proxy.
    carried_out: bool = False


@dataclass
class Exchange:
    """An interaction, and what the bot has shown in answer to it."""

    channel_id: int
    message_id: str | None
    began: float = field(default_factory=time.perf_counter)
    acknowledged: bool = False
    # Whether the bot's latest call asked to be sent what it had made.
    wants_response: bool = False
    # Whether "thinking…" is showing, and whether the 15 minutes of the token are over.
    thinking: bool = False
    expired: bool = False
    # Each a message, form or list of choices, with the files that came along.
    shown: asyncio.Queue = field(default_factory=asyncio.Queue)


class StandIn:
    def __init__(self, servers=1, shards=1, tls=None):
        self._tls = tls
        self.gateway = Gateway(servers, shards)
        self.commands = []
        self.messages = {}
        self.attachments = {}
        # The next answers to interactions meet these, one each.
        self.faults = []
        # Seconds from each interaction to its acknowledgement.
        self.waits = []
        # What the bot may do in each channel, and who takes no direct messages.
        self.permissions = defaultdict(lambda: payloads.BOT_MAY)
        self.closed_dms = set()
        # The size of file that interactions are told of, and the size of request that is really taken.
        self.file_limit, self.request_limit = 10 << 20, 100 << 20
        # By channel, or by user for direct messages: what the bot posted outside any interaction.
        self.posted = defaultdict(list)
        # By id. A thread's messages are in `posted`, and its members are those who were mentioned there.
        self.threads, self.thread_members = {}, defaultdict(set)
        self.most_threads = 1000
        # By id: how often each message has been written to.
        self.versions = Counter()
        self.refuses_commands = False
        self._server_of = {}
        # Attachments are served only while this is set.
        self.downloads = asyncio.Event()
        self.downloads.set()
        self.latest = None
        self._exchanges = WeakValueDictionary()

    async def __aenter__(self):
        app = web.Application(client_max_size=101 << 20)
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._answering(self._acknowledge)),
                web.post("/api/webhooks/{application}/{token}", self._answering(self._follow_up)),
                web.patch(
                    "/api/webhooks/{application}/{token}/messages/@original",
                    self._answering(self._edit_original),
                ),
                web.delete("/api/webhooks/{application}/{token}/messages/@original", self._delete_original),
                web.post("/api/users/@me/channels", self._open_direct_messages),
                web.post("/api/channels/{channel}/messages", self._create),
                web.post("/api/channels/{channel}/threads", self._start_thread),
                web.patch("/api/channels/{channel}/messages/{id}", self._edit),
                web.delete("/api/channels/{channel}/messages/{id}", self._delete),
                web.put("/api/applications/{application}/commands", self._register),
                web.get("/api/users/@me", self._log_in),
                web.get("/api/users/{id}", self._user),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._where_to_connect),
                web.get("/attachments/{id}", self._download),
                web.get("/gateway", self.gateway.serve),
                web.get("/gateway/", self.gateway.serve),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=2048, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    def attach(self, name, data):
        attachment_id = payloads.new_id()
        self.attachments[attachment_id] = data
        url = f"http://{HOST}:{self.port}/attachments/{attachment_id}"
        return {"id": attachment_id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    async def deliver(self, interaction):
        message_id = interaction.get("message", {}).get("id")
        exchange = self._exchanges[interaction["token"]] = Exchange(interaction["channel"]["id"], message_id)
        self.latest = exchange
        self._server_of[int(exchange.channel_id)] = int(interaction["guild_id"])
        interaction["channel"] = self.threads.get(int(exchange.channel_id), interaction["channel"])
        interaction["app_permissions"] = str(self.permissions[int(exchange.channel_id)].value)
        interaction["attachment_size_limit"] = self.file_limit
        await self.gateway.session_of(int(interaction["guild_id"])).dispatch(
            "INTERACTION_CREATE", interaction
        )
        return exchange

    def _answering(self, answer):
        async def handle(request):
            body, files = await _read(request)
            if not (exchange := self._exchanges.get(request.match_info["token"])):
                return _error(404, UNKNOWN_INTERACTION)
            if exchange.expired:
                return _error(401, INVALID_TOKEN)
            if files and not exchange.acknowledged:
                # As on a slow uplink, where the three seconds pass during the upload.
                exchange.shown.put_nowait(None)
                return _error(404, UNKNOWN_INTERACTION)
            if any(len(data) > min(self.file_limit, self.request_limit) for data in files.values()):
                return _error(413, TOO_LARGE)
            if len(body.get("data", body).get("content") or "") > 2000:
                return _error(400, INVALID_BODY)
            exchange.wants_response = request.query.get("with_response") in ("1", "true", "True")
            # Whether the bot defers depends on the machine's load, so faults wait for the answer itself.
            if not self.faults or body.get("type") in _DEFERRALS:
                return answer(exchange, body, files)
            fault = self.faults.pop(0)
            if fault.carried_out:
                answer(exchange, body, files)
            elif fault.code == UNKNOWN_INTERACTION:
                exchange.shown.put_nowait(None)
            return _error(fault.status, fault.code)

        return handle

    def _acknowledge(self, exchange, body, files):
        if exchange.acknowledged:
            return _error(400, ALREADY_ACKNOWLEDGED)
        exchange.acknowledged = True
        self.waits.append(time.perf_counter() - exchange.began)
        kind, data = Response(body["type"]), body.get("data", {})
        exchange.thinking = kind is Response.deferred_channel_message
        resource = {"type": kind.value}
        if kind in (Response.channel_message, Response.deferred_channel_message):
            exchange.message_id = self.post(exchange.channel_id, {"flags": data.get("flags", 0)})["id"]
        if kind in (Response.channel_message, Response.message_update):
            resource["message"] = self._change(exchange.message_id, data)
        if kind.value not in _DEFERRALS:
            exchange.shown.put_nowait((resource.get("message", data), files))
        if not exchange.wants_response:
            return web.Response(status=204)
        about = {"id": "1", "type": 2, "response_message_id": exchange.message_id}
        return _json({"interaction": about, "resource": resource})

    def _follow_up(self, exchange, body, files):
        if exchange.thinking:
            # It takes the place of "thinking…", whose audience was fixed by the deferral.
            return self._edit_original(exchange, body, files)
        message = self.post(exchange.channel_id, body)
        exchange.shown.put_nowait((message, files))
        return _json(message)

    def _edit_original(self, exchange, body, files):
        exchange.thinking = False
        message = self._change(exchange.message_id, {key: body[key] for key in body.keys() - {"flags"}})
        exchange.shown.put_nowait((message, files))
        return _json(message)

    async def _delete_original(self, request):
        if exchange := self._exchanges.get(request.match_info["token"]):
            del self.messages[exchange.message_id]
        return web.Response(status=204)

    async def _open_direct_messages(self, request):
        """The channel has the user's id."""
        user_id = (await request.json())["recipient_id"]
        return _json({"id": str(user_id), "type": 1, "recipients": [payloads.user(user_id)]})

    async def _create(self, request):
        body, files = await _read(request)
        channel_id = int(request.match_info["channel"])
        if channel_id in self.closed_dms:
            return _error(403, CLOSED_DMS)
        if (refusal := self._lacking(channel_id, files, posting=True)) is not None:
            return refusal
        message = self.post(channel_id, body)
        self.posted[channel_id].append((message, files))
        if channel_id in self.threads:
            mentioned = map(int, body["allowed_mentions"].get("users", ()))
            self.thread_members[channel_id] |= {user for user in mentioned if f"<@{user}>" in body["content"]}
        return _json(message)

    async def _start_thread(self, request):
        """Start Thread without Message. The thread is private unless the request says otherwise."""
        body, parent = await request.json(), int(request.match_info["channel"])
        may = self.permissions[parent]
        if parent in self.threads:
            return _error(400, WRONG_CHANNEL_TYPE)
        if not (may.view_channel and may.create_public_threads and body.get("type") == PUBLIC_THREAD):
            return _error(403, MISSING_ACCESS)
        if not 1 <= len(body["name"]) <= 100 or body["auto_archive_duration"] not in (60, 1440, 4320, 10080):
            return _error(400, INVALID_BODY)
        if len(self.threads) >= self.most_threads:
            return _error(400, TOO_MANY_THREADS)
        server = self._server_of[parent]
        thread = payloads.thread(server, parent, body)
        self.threads[int(thread["id"])], self.permissions[int(thread["id"])] = thread, may
        await self.gateway.session_of(server).dispatch("THREAD_CREATE", thread | {"newly_created": True})
        return _json(thread, 201)

    def _lacking(self, channel_id, files, posting=False):
        may = self.permissions[channel_id]
        if not may.view_channel:
            return _error(403, MISSING_ACCESS)
        may_send = may.send_messages_in_threads if channel_id in self.threads else may.send_messages
        # Without Send Messages, Attach Files is ignored.
        if ((posting or files) and not may_send) or (files and not may.attach_files):
            return _error(403, MISSING_PERMISSIONS)
        return None

    async def _edit(self, request):
        body, files = await _read(request)
        if (refusal := self._lacking(int(request.match_info["channel"]), files)) is not None:
            return refusal
        if request.match_info["id"] not in self.messages:
            return _error(404, UNKNOWN_MESSAGE)
        return _json(self._change(request.match_info["id"], body))

    async def _delete(self, request):
        found = self.messages.pop(request.match_info["id"], None)
        return web.Response(status=204) if found else _error(404, UNKNOWN_MESSAGE)

    async def _register(self, request):
        if self.refuses_commands:
            return _error(400, INVALID_BODY)
        self.commands = await request.json()
        given = {"id": payloads.new_id(), "application_id": payloads.APPLICATION}
        return _json([command | given for command in self.commands])

    async def _log_in(self, request):
        known = request.headers["Authorization"] == f"Bot {TOKEN}"
        return _json(payloads.user(payloads.APPLICATION)) if known else _error(401, 0)

    async def _user(self, request):
        return _json(payloads.user(request.match_info["id"]))

    async def _application(self, request):
        return _json(payloads.application())

    async def _where_to_connect(self, request):
        url = f"ws://{request.host}/gateway"
        return _json({"url": url, "shards": self.gateway.shards, "session_start_limit": {}})

    async def _download(self, request):
        await self.downloads.wait()
        return web.Response(body=self.attachments.pop(request.match_info["id"]))

    def post(self, channel_id, body):
        message = payloads.blank_message(channel_id)
        self.messages[message["id"]] = message
        return self._change(message["id"], body)

    def _change(self, message_id, body):
        """A new object each time, so that one which was shown earlier stays as it was."""
        self.versions[message_id] += 1
        parts = {key: body[key] for key in ("embeds", "components", "flags") if key in body}
        if "content" in body:
            parts["content"] = body["content"] or ""
        message = self.messages[message_id] = self.messages[message_id] | parts
        return message


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json(), {}
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(parts.pop(None)), parts


def _json(data, status=200):
    # The library takes a 429 without Via for a ban, and a content type with a charset for plain text.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code):
    return _json({"code": code, "message": "Refused by the stand-in", "retry_after": 0.1}, status)
