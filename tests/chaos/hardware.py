"""Hands on power buttons, and BMCs that misbehave. Each is recorded for the checks."""

import time

from chaos.evidence import Interference, Span


class Hardware:
    def __init__(self, bmcs):
        self._bmcs = bmcs
        self._broken_since = {}
        self.interference = []

    def switch(self, node, power):
        start = time.time()
        self._bmcs[node].power = power
        self.interference.append(Interference("hand", node, Span(start, time.time())))

    def begin_fault(self, node, fault):
        self._broken_since.setdefault((node, fault), time.time())
        setattr(self._bmcs[node], fault, True)

    def end_fault(self, node, fault):
        if start := self._broken_since.pop((node, fault), None):
            setattr(self._bmcs[node], fault, False)
            self.interference.append(Interference(fault, node, Span(start, time.time())))
