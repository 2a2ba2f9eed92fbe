"""The requests and troubles of the one set that has hosts and a hook, and is rolled out."""

import time

from chaos.evidence import Interference, Span
from chaos.world import PATCHED, PATCHED_NODES

SHARE = 0.12
"""Of the workload's turns."""
MIX = {
    "roll_out_reboots": 4,
    "roll_out_an_image": 4,
    "reboot_one": 3,
    "pause": 2,
    "cancel": 1,
    "refuse": 2,
    "hang": 1,
    "silence": 1,
    "hold": 1,
}
IMAGES = ({"device": "pxe"}, {"device": "cd"}, {"device": "disk"})


class PlannedWork:
    def __init__(self, world, workload, random):
        self._world, self._workload, self._random = world, workload, random

    def begin(self):
        self._apply(IMAGES[0])
        self._roll_out_reboots()

    def take_turn(self):
        if self._random.random() < SHARE:
            (kind,) = self._random.choices(list(MIX), list(MIX.values()))
            getattr(self, f"_{kind}")()

    def _apply(self, boot):
        ready = {**PATCHED["ready"], "port": self._world.simulator.host_port}
        manifest = {**PATCHED, "ready": ready, "boot": boot}
        self._workload.request("apply", "POST", "apply", {"items": [manifest]})

    def _roll_out(self, action):
        body = {"action": action}
        self._workload.request("rollout", "POST", "machine-sets/patched/rollout", body)

    def _roll_out_reboots(self):
        self._roll_out("reboot")

    def _roll_out_an_image(self):
        self._apply(self._random.choice(IMAGES))
        self._roll_out("reprovision")

    def _reboot_one(self):
        self._workload.request("power", "POST", f"nodes/{self._node()}/power", {"action": "reboot"})

    def _steer(self, verb, rollout):
        self._workload.request("steer", "POST", f"operations/{rollout}/{verb}")

    def _pause(self):
        self._steer("pause", rollout := self._latest_rollout())
        self._workload.later(30, self._steer, "resume", rollout)

    def _cancel(self):
        self._steer("cancel", self._latest_rollout())

    def _refuse(self):
        refusal = ("before_stop", f"patched-{self._random.randrange(PATCHED['replicas'])}")
        self._world.hook.refusing.add(refusal)
        self._workload.later(60, self._world.hook.refusing.discard, refusal)

    def _hang(self):
        bmc = self._world.simulator.bmcs[self._node()]
        if bmc.host.is_serving:
            start, boots = time.time(), len(bmc.boots)
            bmc.host.hang()
            hang = Interference("hang", bmc.name, Span(start, time.time()))
            self._workload.hardware.interference.append(hang)
            self._workload.later(60, _recover, bmc, boots)

    def _silence(self):
        hardware = self._workload.hardware
        hardware.begin_fault(node := self._node(), "unreachable")
        self._workload.later(30, hardware.end_fault, node, "unreachable")

    def _hold(self):
        self._workload.hold({"nodes": [self._node()]})

    def _latest_rollout(self):
        return [id for id, kind in self._workload.accepted.items() if kind == "rollout"][-1]

    def _node(self):
        return self._random.choice(PATCHED_NODES)


def _recover(bmc, boots):
    if bmc.power == "On" and len(bmc.boots) == boots:
        bmc.host.recover()
