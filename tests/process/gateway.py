"""The stand-in's gateway: a session for each shard, which can be dropped and resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.process import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Session:
    def __init__(self):
        self.socket = self.transport = None
        self.sequence = 0
        self.recent = deque(maxlen=1000)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, servers, shards):
        self.servers = [payloads.server_id(number) for number in range(servers)]
        self.shards = shards
        self.sessions = {}
        self.connected = asyncio.Event()

    def forget(self):
        """Before another process connects."""
        self.sessions.clear()
        self.connected.clear()

    def session_of(self, server_id):
        return self.sessions[(server_id >> 22) % self.shards]

    def drop(self):
        """Cut every connection with no goodbye. Events wait until the bot resumes."""
        for session in self.sessions.values():
            session.socket = None
            session.transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                said = frame.json() if frame.type is web.WSMsgType.TEXT else {"op": None}
                if said["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif said["op"] == IDENTIFY:
                    await self._identify(request, socket, *said["d"]["shard"])
                elif said["op"] == RESUME:
                    await self._resume(request, socket, int(said["d"]["session_id"]), said["d"]["seq"])
        return socket

    async def _identify(self, request, socket, shard, shards):
        session = self.sessions[shard] = Session()
        session.socket, session.transport = socket, request.transport
        servers = [server for server in self.servers if (server >> 22) % shards == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "application": {"id": payloads.APPLICATION, "flags": 0},
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "shard": [shard, shards],
            "session_id": str(shard),
            "resume_gateway_url": f"ws://{request.host}/gateway",
        }
        await session.dispatch("READY", ready)
        for server in servers:
            await session.dispatch("GUILD_CREATE", payloads.server(server))
        if len(self.sessions) == self.shards:
            self.connected.set()

    async def _resume(self, request, socket, shard, seen):
        session = self.sessions[shard]
        for frame in [frame for sequence, frame in session.recent if sequence > seen]:
            await socket.send_str(frame)
        session.socket, session.transport = socket, request.transport
        await session.dispatch("RESUMED", {})
