"""Manifests for the tests of teams."""


def team(name="ml", **fields):
    return {"kind": "Team", "name": name, **fields}


def profile(name="ubuntu"):
    kernel = "http://127.0.0.1:9/vmlinuz"
    return {"kind": "BootProfile", "name": name, "kernel": kernel, "args": "ip=dhcp"}


def hook(name="drain"):
    return {"kind": "Hook", "name": name, "url": "http://127.0.0.1:9/drain"}
