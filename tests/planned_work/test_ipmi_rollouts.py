"""Planned work on servers that are reached over IPMI."""

from support.manifests import machine_set
from support.planned_work import probing, up

ROLLOUT = "machine-sets/db/rollout"


def test_they_are_rolled_out_but_never_stopped_for_an_image_they_cannot_boot(embedded, simulate):
    api, fleet = embedded.api, simulate(2, ipmi=True, hosts=True)
    bmcs = up(api, fleet, 2, ready=probing(fleet))
    api.succeed(ROLLOUT, {"action": "reboot"})
    assert [len(bmc.boots) for bmc in bmcs] == [2, 2]
    api.run(machine_set(replicas=2, boot={"image": "https://images.example.com/os.iso"}))
    fleet.log.clear()

    refusal = api.refused("POST", "machines/db-0/reprovision")
    failed = api.act(ROLLOUT)

    assert refusal["detail"] in failed["error"]["message"]
    assert ("cannot boot an image" in refusal["detail"], fleet.log.writes()) == (True, [])
