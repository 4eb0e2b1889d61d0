"""Where the real Discord differs from a simple simulation, as its documentation describes."""

import asyncio
import shutil
import ssl
import subprocess
import zipfile
from contextlib import asynccontextmanager
from io import BytesIO
from urllib.parse import parse_qs

import discord
import pytest
import pytest_asyncio

from tests.process import payloads
from tests.process.host import hosting, until
from tests.process.members import Member, next_shown
from tests.process.players import World, import_file

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    async with hosting(tmp_path_factory.mktemp("host"), servers=2, starter=False) as host:
        await host.start()
        await import_file(Member(host.discord, moderator=True), "things.csv", World.made_up(50, 10).table())
        yield host
        assert await host.stop() == 0
        assert "Traceback" not in host.log


@pytest.fixture
def moderator(host):
    return Member(host.discord, moderator=True)


@asynccontextmanager
async def held_up(host, member):
    """Within, the member's long jobs wait behind one whose attachment is slow to download."""
    host.discord.downloads.clear()
    slow = asyncio.create_task(member.slash("20q-mod import", file=("a.csv", b"thing,Is it red?\nrose,y")))
    await deferred(host)
    yield
    host.discord.downloads.set()
    await slow


async def deferred(host):
    """The interaction that is about to be delivered, once the bot has acknowledged it."""
    before = host.discord.latest
    await until(lambda: host.discord.latest is not before and host.discord.latest.acknowledged)
    return host.discord.latest


async def test_the_invite_link_asks_for_all_that_posting_and_threads_need(host):
    link = parse_qs(host.log.partition("oauth2/authorize?")[2].split()[0])
    assert discord.Permissions(int(*link["permissions"])) == payloads.BOT_MAY
    assert link["scope"] == ["bot applications.commands"]


async def test_no_screen_needs_embeds(moderator):
    for command in ("20q play", "20q help", "20q stats", "20q-mod history", "wait", "id3 list"):
        shown = await moderator.slash(command)
        assert "\n" in shown.text
        assert not shown.data["embeds"]


async def test_a_file_comes_after_a_deferral_and_needs_no_permission(host, moderator):
    host.discord.permissions[moderator.channel_id] = discord.Permissions.none()
    # The second is quick, as the worker is ready.
    for _ in range(2):
        assert [*(await moderator.slash("20q-mod export")).files] == ["breadbox.json"]


async def test_a_large_file_is_zipped_and_a_larger_one_is_left_to_the_host(host, moderator, monkeypatch):
    monkeypatch.setattr(host.discord, "file_limit", 5000)
    [data] = (await moderator.slash("20q-mod export")).files.values()
    assert zipfile.ZipFile(BytesIO(data)).namelist() == ["breadbox.json"]
    monkeypatch.setattr(host.discord, "file_limit", 100)
    assert f"breadbox export --server {moderator.server_id}" in (await moderator.slash("20q-mod export")).text


async def test_an_upload_that_discord_turns_out_not_to_take_is_explained(host, moderator, monkeypatch):
    monkeypatch.setattr(host.discord, "request_limit", 100)
    assert "too large for Discord" in (await moderator.slash("20q-mod export")).text


async def test_a_refusal_after_a_public_deferral_is_private(host, moderator):
    async with held_up(host, moderator):
        asking = asyncio.create_task(moderator.slash("id3 gains", name="secret"))
        exchange = await deferred(host)
    placeholder = await asking
    assert "secret" not in placeholder.text
    refusal = await next_shown(exchange)
    assert refusal.private
    assert "no tree called" in refusal.text
    await until(lambda: placeholder.data["id"] not in host.discord.messages)


async def test_a_members_long_jobs_wait_for_each_other_and_hold_up_nobody_else(host, moderator):
    async with held_up(host, moderator):
        own = [asyncio.create_task(moderator.slash("id3 gains", name="restaurant")) for _ in range(10)]
        assert "Patrons" in (await Member(host.discord).slash("id3 gains", name="restaurant")).text
        assert "History" in (await moderator.slash("20q-mod history")).text
        assert not any(job.done() for job in own)
    assert all("Patrons" in shown.text for shown in await asyncio.gather(*own))


@pytest.mark.parametrize(
    ("command", "dms_open", "in_channel", "said"),
    [
        ("20q-mod export", True, False, "breadbox.json"),
        ("20q-mod export", False, True, "could not send you the result"),
        ("id3 gains", True, True, "Patrons"),
    ],
)
async def test_a_job_that_outlasts_its_token_still_tells_its_user(
    host, moderator, command, dms_open, in_channel, said
):
    if not dms_open:
        host.discord.closed_dms.add(moderator.user_id)
    async with held_up(host, moderator):
        moderator.age = 14 * 60
        warning = await moderator.slash(command, **({"name": "restaurant"} if "id3" in command else {}))
        if not warning.private:
            warning = await next_shown(warning.exchange)
        assert "still working" in warning.text
        warning.exchange.expired = True
    posted = host.discord.posted[moderator.channel_id if in_channel else moderator.user_id]
    await until(lambda: posted)
    [(message, files)] = posted
    assert f"<@{moderator.user_id}>, `/{command}`" in message["content"]
    assert said in message["content"] + "".join(files)
    assert not (in_channel and files)


async def test_check_tries_everything_and_leaves_nothing_behind(host, moderator):
    report = (await moderator.slash("20q-mod check")).text
    assert "❌" not in report
    assert "✅ I could attach a file" in report
    assert "privacy_url" in report
    [(message, _)] = host.discord.posted[moderator.channel_id]
    assert message["id"] not in host.discord.messages


@pytest.mark.parametrize(
    ("lacking", "failure"),
    [
        ("View Channel", "post a message"),
        ("Send Messages", "post a message"),
        ("Attach Files", "attach a file"),
        ("Create Public Threads", None),
        ("Send Messages in Threads", None),
    ],
)
async def test_check_names_a_missing_permission_and_the_cure(host, moderator, lacking, failure):
    taken = discord.Permissions(**{lacking.lower().replace(" ", "_"): True})
    host.discord.permissions[moderator.channel_id] = payloads.BOT_MAY & ~taken
    report = (await moderator.slash("20q-mod check")).text
    assert f"❌ I lack **{lacking}**" in report
    assert "Edit Channel, then Permissions" in report
    assert f"❌ I could not {failure}" in report if failure else "could not" not in report


async def test_check_works_where_the_commands_were_added_without_the_bot(host):
    report = await Member(host.discord, server=7, moderator="here").slash("20q-mod check")
    assert "add me again" in report.text


async def test_removal_from_a_server_is_noted_but_an_outage_is_not(host):
    def departed():
        return [owner for (owner,) in host.query("SELECT owner FROM departures")]

    member = Member(host.discord, 1)
    await member.slash("20q play")
    await until(lambda: "Ready" in host.log)
    session = host.discord.gateway.session_of(member.server_id)
    await session.dispatch("GUILD_DELETE", {"id": str(payloads.server_id(0)), "unavailable": True})
    await session.dispatch("GUILD_DELETE", {"id": str(member.server_id)})
    await until(departed)
    assert departed() == [f"server:{member.server_id}"]
    await session.dispatch("GUILD_CREATE", payloads.server(payloads.server_id(0)))


async def test_refused_commands_are_not_taken_for_a_network_fault(tmp_path):
    async with hosting(tmp_path, starter=False) as host:
        host.discord.refuses_commands = True
        status, printed = await host.terminal("run")
    assert status == 1
    assert "refused to register the commands" in printed
    assert "Traceback" not in printed


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate")
async def test_a_certificate_that_cannot_be_verified_is_named_with_the_cure(tmp_path):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -keyout key.pem -out cert.pem"
    subprocess.run(making.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    async with hosting(tmp_path, starter=False, tls=tls) as host:
        status, printed = await host.terminal("run", STAND_IN_SCHEME="https")
    assert status == 1
    assert "ca-certificates" in printed
    assert "Traceback" not in printed
