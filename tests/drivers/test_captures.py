"""The recorded replies of real BMCs, served over HTTP."""

import json
from pathlib import Path

import pytest
from aiohttp import web

from rackspread.drivers.base import Unsupported

CAPTURES = Path(__file__).resolve().parents[3] / "shared/data/captures"
KEYS = "system_path manufacturer model cpu_sockets cpu_cores cpu_threads memory_mib disk_bytes"
IMAGE = "https://images.example.com/installer.iso"

# Each capture's GPUs, the resource that takes its boot override, and its target for an image.
MACHINES = {
    "dell-poweredge-r750": (1, "System.Embedded.1", "Cd"),
    "dmtf-public-rackmount1": (None, "437XR1138R2", "Cd"),
    "hpe-cray-ex425": (None, None, None),
    "hpe-proliant-dl385-gen10plus-v2": (None, "1", "Cd"),
    "lenovo-thinksystem-sr670-v2": (8, "1", "Cd"),
    "nvidia-dgx-h100": (8, "DGX/SD", None),
    "nvidia-gb200-nvl": (4, "System_0/Settings", "Cd"),
    "supermicro-sys-821ge-tnhr": (None, "1", "UsbCd"),
}

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(
        not CAPTURES.is_dir(), reason="the vendor captures are not beside this checkout"
    ),
    pytest.mark.parametrize("name", MACHINES),
]


def load(name):
    return json.loads((CAPTURES / f"{name}.json").read_text())


def obey_writes(documents):
    """Captures hold no writes, so store what is written to the documents that take one."""

    def writable(document):
        async def handle(request):
            if request.method == "PATCH":
                change = await request.json()
                document.get("Boot", {}).update(change.pop("Boot", {}))
                document.update(change)
            return web.json_response(document)

        return handle

    def inserts(slot):
        async def handle(request):
            slot.update(await request.json(), Inserted=True)
            return web.Response(status=204)

        return handle

    served = {path: writable(document) for path, document in documents.items()}
    for document in documents.values():
        if action := document.get("Actions", {}).get("#VirtualMedia.InsertMedia"):
            served[action["target"].rstrip("/")] = inserts(document)
    return {path: found for path, found in served.items() if not path.endswith("/Sessions")}


async def test_discovery_finds_the_expected_hosts_and_writes_nothing(replay, name):
    rig = await replay(load(name))
    hosts = await rig.discover()
    for host, expected in zip(hosts, load("expected")[name]["systems"], strict=True):
        for key in (*KEYS.split(), "disks", "macs"):
            assert getattr(host.hardware, key) == expected[key], key
        assert host.hardware.gpus == MACHINES[name][0]
        assert host.rack == (expected["location"] or {}).get("rack")
        rig.settings["address"] = host.address
        assert await rig.inspect() == host.hardware
        assert await rig.read() == expected["power_state"].lower()
    assert rig.writes == []


async def test_power_requests_use_a_listed_reset_type(replay, name):
    for expected in load("expected")[name]["systems"]:
        rig = await replay(load(name), expected["system_path"])
        sent = ["On", "ForceOff"]
        await rig.power("on")
        await rig.power("off")
        if "GracefulShutdown" in expected["reset_types"]:
            await rig.power("soft-off")
            sent.append("GracefulShutdown")
        else:
            with pytest.raises(Unsupported):
                await rig.power("soft-off")
        assert set(sent) <= set(expected["reset_types"])
        assert rig.writes == [("POST", expected["reset_target"], {"ResetType": t}) for t in sent]


async def test_the_boot_override_goes_to_the_resource_that_takes_it(replay, name):
    _, resource, media_target = MACHINES[name]
    system = load("expected")[name]["systems"][0]["system_path"]
    rig = await replay(obey_writes(load(name)), system)
    if resource is None:
        with pytest.raises(Unsupported, match="no boot override"):
            await rig.set_boot(device="pxe")
        return
    await rig.set_boot(device="pxe")
    [(_, path, body)] = rig.writes
    assert path.rstrip("/") == f"/redfish/v1/Systems/{resource}"
    assert body["Boot"]["BootSourceOverrideTarget"] == "Pxe"
    if media_target is None:
        with pytest.raises(Unsupported, match="no virtual CD"):
            await rig.set_boot(image=IMAGE)
        return
    await rig.set_boot(image=IMAGE)
    assert rig.writes[-2][2]["Image"] == IMAGE
    assert rig.writes[-1][2]["Boot"]["BootSourceOverrideTarget"] == media_target
