"""What the Kubernetes hook's manifest accepts."""

import json
import ssl

import httpx
import pytest
import trustme
import yaml
from cryptography.hazmat.primitives import serialization
from docs.pages import column, page

from rackspread.models.hooks import Kubernetes
from rackspread.models.kubeconfig import read_kubeconfig
from support.kubernetes import inline, kubeconfig
from support.receiver import Receiver
from support.waiting import LOOPBACK

SECRET = "a-secret-token"
SERVER = {"server": "https://127.0.0.1:1"}
TOKEN = {"token": SECRET}


def hook(**settings):
    return {"kind": "Hook", "name": "k8s", "kubernetes": settings}


def certificate(key=None):
    issued = trustme.CA().issue_cert("me")
    return {
        "client-certificate-data": inline(issued.cert_chain_pems[0]),
        "client-key-data": inline(key(issued.private_key_pem) if key else issued.private_key_pem),
    }


def encrypted(pem):
    key = serialization.load_pem_private_key(pem.bytes(), None)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return trustme.Blob(key.private_bytes(*form, serialization.BestAvailableEncryption(b"word")))


def test_a_kubeconfig_that_cannot_serve_is_refused_with_its_cause(embedded):
    users = [
        ("would run a program", {"exec": {"command": SECRET}}),
        ("would run a program", {**TOKEN, "auth-provider": {"name": SECRET}}),
        ("names a file", {"tokenFile": SECRET}),
        ("--flatten", {"client-certificate": SECRET, "client-key": SECRET}),
        ("--flatten", {"client-certificate-data": "DATA+OMITTED"}),
        ("as is not supported", {**TOKEN, "as": SECRET}),
        ("a field that is none of", {SECRET: None}),
        ("needs a token", {}),
        ("must be text", {"token": [SECRET]}),
        ("one word", {"token": f"{SECRET}\nHeader: 1"}),
        ("unencrypted key", certificate(encrypted)),
        ("unencrypted key", certificate(lambda _: trustme.CA().private_key_pem)),
        ("unencrypted key", certificate(lambda pem: trustme.Blob(b"\n" * 100_000 + pem.bytes()))),
    ]
    not_a_certificate = inline(trustme.CA().private_key_pem)
    clusters = [
        ("--flatten", {"certificate-authority": SECRET}),
        ("holds no certificate", {"certificate-authority-data": not_a_certificate}),
        ("not supported", {"proxy-url": SECRET}),
        ("must be a URL", {"server": "http://127.0.0.1:1"}),
        ("must be a URL", {"server": f"https://me:{SECRET}@127.0.0.1:1"}),
        ("must be a URL", {"server": f"https://127.0.0.1:{SECRET}"}),
    ]
    good = json.loads(kubeconfig(SERVER, TOKEN))
    for cause, text in (
        *((cause, kubeconfig(SERVER, user)) for cause, user in users),
        *((cause, kubeconfig(SERVER | cluster, TOKEN)) for cause, cluster in clusters),
        ("exactly one of its contexts", json.dumps({**good, "current-context": SECRET})),
        ("exactly one of its users", json.dumps({**good, "users": SECRET})),
        ("kubeconfig_file takes a path", "~/.kube/config"),
        ("is not YAML", f"users: [{SECRET}"),
    ):
        refusal = embedded.api.refused("POST", "apply", {"items": [hook(kubeconfig=text)]})
        assert cause in refusal["detail"], text
        assert SECRET not in str(refusal)
    assert SECRET not in embedded.output


@pytest.mark.parametrize(
    "save",
    [
        yaml.safe_dump,
        lambda config: json.dumps(config, indent="\t"),
        lambda config: "\ufeff---\r\n" + yaml.safe_dump(config).replace("\n", "\r\n"),
    ],
)
def test_only_the_current_context_counts_however_the_file_was_saved(save):
    config = json.loads(kubeconfig(SERVER, TOKEN | certificate() | {"exec": None}))
    config["users"].insert(0, {"name": "cloud", "user": {"exec": {"command": "login"}}})
    access = read_kubeconfig(save(config))
    assert (access.server, access.token) == (SERVER["server"], SECRET)
    assert SECRET not in repr(access)


def test_a_hook_reads_back_with_its_label_keys_and_applies_again_unchanged(embedded):
    api = embedded.api
    given = hook(kubeconfig=kubeconfig(SERVER, TOKEN), topology_labels=["zone", "rack"])
    api.apply(given)
    shown = api.get("hooks/k8s")
    keys = {"zone": "topology.kubernetes.io/zone", "rack": "rackspread/rack"}
    assert shown["kubernetes"]["topology_labels"] == keys
    assert SECRET not in str(shown)
    for again in (given, shown):
        assert [each["result"] for each in api.apply(again)["items"]] == ["unchanged"]


@pytest.mark.parametrize(
    "labels", [{"rack": "Example.com/rack"}, {"rack": "r" * 64}, {"a": "x", "b": "x"}, [["rack"]]]
)
def test_a_label_key_that_kubernetes_would_refuse_is_refused_here(labels):
    with pytest.raises(ValueError, match="topology_labels"):
        Kubernetes(topology_labels=labels)


def test_the_manual_has_each_setting():
    assert column(page("kubernetes", "Settings")) == set(Kubernetes.model_fields)


def test_a_cluster_may_name_an_intermediate_as_its_authority():
    intermediate, serving = trustme.CA().create_child_ca(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    intermediate.issue_cert(LOOPBACK).configure_cert(serving)
    cluster = {**SERVER, "certificate-authority-data": inline(intermediate.cert_pem)}

    with Receiver(tls=serving) as server:
        trusting = read_kubeconfig(kubeconfig(cluster, TOKEN)).tls
        assert httpx.post(server.url, json={}, verify=trusting, trust_env=False).is_success
