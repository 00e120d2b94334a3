import os

import grpc
import pytest
import trustme
from grpc_health.v1 import health_pb2, health_pb2_grpc

from support import run, serving
from synclean.errors import InputError
from synclean.io.addresses import is_loopback
from synclean_client import Client, Synset
from synclean_client.connection import ServiceError
from synclean_server.access import Access

TOKEN = "a-token-for-these-tests"


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    (folder / "token").write_text(f"\ufeff{TOKEN}\r\n")
    return folder


@pytest.fixture(scope="module")
def guarded(secrets, example_index):
    tls = "--tls-cert", secrets / "cert.pem", "--tls-key", secrets / "key.pem"
    with serving("--corpus", f"fr={example_index}", *tls, "--token-file", secrets / "token", "--workers", 1) as server:
        yield server


def test_the_command_takes_the_token_from_a_file_or_the_environment(guarded, secrets):
    command = (
        "check",
        "--literals",
        "rive",
        "--corpus",
        "fr",
        "--server",
        guarded.address,
        "--tls-ca",
        secrets / "ca.pem",
    )
    assert "rive" in run(*command, "--token-file", secrets / "token").stdout
    assert "rive" in run(*command, env=os.environ | {"SYNCLEAN_TOKEN": TOKEN}).stdout
    assert "token is missing or wrong" in run(*command, status=1).stderr


@pytest.mark.parametrize("token", ["", TOKEN[:-1], TOKEN + "x"])
def test_no_call_passes_without_the_token(guarded, secrets, token):
    with Client(guarded.address, tls_ca=secrets / "ca.pem", token=token) as client:
        for call in (client.list_corpora, lambda: client.check_synsets([Synset(["rive"])], corpus="fr")):
            with pytest.raises(ServiceError) as raised:
                call()
            assert raised.value.code == grpc.StatusCode.UNAUTHENTICATED
    assert TOKEN[:-1] not in guarded.log()


@pytest.mark.parametrize("tls", [False, True])
def test_plain_text_and_an_untrusted_certificate_fail(guarded, tls):
    with Client(guarded.address, tls=tls, token=TOKEN) as client, pytest.raises(ServiceError) as raised:
        client.list_corpora()
    assert "unavailable" in str(raised.value)
    assert ("if it uses TLS" in str(raised.value)) == (not tls)


def test_health_needs_no_token(guarded, secrets):
    with grpc.secure_channel(
        guarded.address, grpc.ssl_channel_credentials((secrets / "ca.pem").read_bytes())
    ) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    assert reply.status == reply.SERVING


@pytest.mark.parametrize("address", ["0.0.0.0:1", "[::]:1", "example.org:1", "localhost.example.org:1", "0:1"])
def test_any_other_address_needs_both(address, secrets):
    """Only the rule is asked; nothing is bound."""
    tls = secrets / "cert.pem", secrets / "key.pem"
    for access in (Access(), Access(token=TOKEN), Access(*tls)):
        with pytest.raises(InputError, match="needs TLS"):
            access.require_safe(address)
    Access(*tls, TOKEN).require_safe(address)


def test_what_is_loopback():
    assert all(map(is_loopback, ["127.0.0.1:1", "127.1.2.3:1", "[::1]:1", "LOCALHOST:1"]))


def test_bad_settings_stop_the_server(secrets):
    serve = "serve", "--listen", "127.0.0.1:0"
    assert "16 characters" in run(*serve, env=os.environ | {"SYNCLEAN_TOKEN": "short"}, status=2).stderr
    assert "together" in run(*serve, "--tls-cert", secrets / "cert.pem", status=2).stderr
    assert "PEM" in run(*serve, "--tls-cert", secrets / "ca.pem", "--tls-key", secrets / "key.pem", status=2).stderr
    assert "HOST:PORT" in run("serve", "--listen", "50051", status=2).stderr
