"""TLS to the API, the broker and the database."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress

import httpx
import psycopg
import pytest
import trustme

from support.manifests import WHOLE, machine_set, racks
from support.servers import Postgres
from support.site import Site
from support.waiting import LOOPBACK, wait_for

pytestmark = pytest.mark.integration


@pytest.fixture
def files(tmp_path):
    """Our authority, a certificate of its with the key, and another authority."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    issued = authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem
    issued.write_to_path(server := tmp_path / "server.pem")
    trustme.CA().cert_pem.write_to_path(stranger := tmp_path / "stranger.pem")
    return ca, server, stranger


def test_serve_speaks_https_to_a_command_that_trusts_it(tmp_path, files):
    ca, server, _ = files
    with Site(tmp_path) as site:
        site.server.terminate()
        assert "matching pair" in site.run("serve", "--port", site.port, "--tls-cert", ca).stderr
        site.spawn("serve", "--port", site.port, "--tls-cert", server).wait_for_output("https://")
        url = site.url.replace("http", "https")

        assert site.run("get", "nodes", url=url, ca_file=ca).returncode == 0
        assert "certificate verify failed" in site.run("get", "nodes", url=url).stderr


@contextmanager
def tls_in_front_of(port, certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65_536):
                writer.write(data)
        writer.close()

    async def link(reader, writer):
        from_target, to_target = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(pipe(reader, to_target), pipe(from_target, writer))

    loop = asyncio.new_event_loop()
    front = loop.run_until_complete(asyncio.start_server(link, LOOPBACK, 0, ssl=context))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield front.sockets[0].getsockname()[1]
    loop.call_soon_threadsafe(front.close)


def turn_on_tls(url, certificate):
    with psycopg.connect(url, autocommit=True) as database:
        # Through the server, which may run as a user who cannot read our folders.
        program = (
            "COPY (SELECT unnest(%s::text[])) TO PROGRAM 'umask 077; tee server.crt >server.key'"
        )
        psycopg.ClientCursor(database).execute(program, [certificate.read_text().splitlines()])
        database.execute("ALTER SYSTEM SET ssl = on")
        database.execute("SELECT pg_reload_conf()")
        wait_for(lambda: database.execute("SHOW ssl").fetchone() == ("on",), "TLS to be on")


def test_the_broker_and_the_database_are_reached_over_verified_tls(tmp_path, files, rabbitmq):
    ca, server, stranger = files
    with (
        Postgres(tmp_path / "postgres") as postgres,
        tls_in_front_of(rabbitmq.port, server) as port,
    ):
        turn_on_tls(plain := postgres.create_database(), server)
        database = f"{plain}?sslmode=verify-full&sslrootcert="
        broker = (
            rabbitmq.create_vhost().replace("amqp", "amqps").replace(str(rabbitmq.port), str(port))
        )
        options = {"database_url": f"{database}{ca}", "broker_url": broker, "broker_ca_file": ca}
        with Site(tmp_path / "site", workers=1, **options) as site:
            site.api.run(*racks(1), WHOLE, machine_set())

            assert "certificate" in site.run("migrate", database_url=f"{database}{stranger}").stderr
            site.server.terminate()
            site.start_server(broker_ca_file=stranger)
            checks = httpx.get(f"{site.url}/readyz", trust_env=False).json()["checks"]
            assert "certificate verify failed" in checks["broker"]
