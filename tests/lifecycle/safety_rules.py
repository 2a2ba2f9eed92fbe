"""The safety rules, each as a judge of the steps that the rig takes.

A judge knows what was asked, what each BMC was sent and has answered, where the machines are, and
how operations ended. It never reads Rackspread's own idea of a node's power, faults or
availability. Its `judge` yields what is wrong with a step, before the ledger has recorded that.
"""

from collections import Counter

from lifecycle.rig import REMEDIATE_AFTER_SECONDS

STOPS = ("off", "soft-off")
AUDITS_TO_MEND = 2
"""One audit finds that a BMC is back, and what it then sets off has run by the next."""


class Rule:
    def __init__(self, rig, ledger):
        self.servers, self.clock, self.ledger = rig.servers, rig.clock, ledger

    def judge(self, step):
        raise NotImplementedError

    def is_forced(self, operation):
        order = self.ledger.order_of(operation)
        return bool(order and order.forced)

    def first_stops(self, step):
        """Return the writes with which a power action or reprovision begins to stop a machine."""
        operation = step.operation
        if not step.writes or operation.type not in ("power", "reprovision"):
            return []
        first = step.writes[0]
        begins = operation.id not in self.ledger.written and first.stops and first.found == "on"
        # The budget was asked when the outage was declared.
        begins &= first.node not in step.before.lost
        return [first.node] if begins and state_on(step.before, first.node) == "running" else []

    def over_budget(self, view, node):
        """Return the machines that are down or unknown, if they leave no room to stop this one."""
        budget = self.ledger.manifest.get("disruption")
        held = self.ledger.in_maintenance(view)
        up = {
            claim.machine
            for name, claim in view.claims.items()
            for server in [self.servers[name]]
            if name != node and name not in held and claim.state == "running"
            if server.answered and server.shown == "on"
        }
        machine = view.claims[node].machine
        if not budget or machine in up or machine not in view.machines:
            return []
        out = view.machines - up
        return sorted(out) if len(out) > budget["max_unavailable"] else []


class StopsDieWithTheirOperation(Rule):
    """Every stop that reaches a BMC belongs to a request that still stands."""

    def __init__(self, *given):
        super().__init__(*given)
        self._kept_off = set()
        """The nodes whose last request was a stop that succeeded."""
        self._replaced = set()

    def judge(self, step):
        for write in step.writes:
            if write.stops and not self._is_asked_for(step, write.node):
                yield f"{named(step.operation)} sent {write.request}, which no live request wants"
            if not (write.stops and step.operation.routine):
                self._kept_off.discard(write.node)
        for each in step.ended:
            if each.type == "power" and not each.routine and each.state == "succeeded":
                if each.args["action"] in STOPS:
                    self._kept_off.add(each.target)
                elif each.result["power"] == "on":
                    self._kept_off.discard(each.target)
        self._kept_off -= step.before.maintenance - step.after.maintenance
        self._kept_off -= set(entering(step, "running"))
        if step.operation and step.operation.type == "replace":
            self._replaced |= set(given_up(step))
        self._replaced &= step.after.claims.keys()

    def _is_asked_for(self, step, node):
        operation = step.operation
        if operation.type == "stop":
            return state_on(step.before, node) == "stopping" and node not in self._replaced
        if operation.routine:
            return node in self._kept_off
        order = self.ledger.order_of(operation)
        if order is None or order.verb not in ("power", "reprovision", "rollout", "outages"):
            return False
        # Cancelling a rolling action lets the part that is under way finish.
        return not order.cancelled or (operation.parent and operation.id in self.ledger.written)


class NotKnowingIsNoVerdict(Rule):
    """Only a fresh Off condemns a server, and a budget gives an unknown machine no benefit."""

    def judge(self, step):
        operation = step.operation
        condemned = list(step.fenced)
        if operation and operation.type == "replace":
            order = self.ledger.order_of(operation)
            condemned += [] if order and order.body["confirm_off"] else given_up(step)
        for node in condemned:
            if step.readings.get(node) != "off" or self.servers[node].heading != "off":
                yield f"{named(operation)} gave up on {node} without seeing that it is off"
        for node in self.first_stops(step):
            if not self.is_forced(operation) and (out := self.over_budget(step.before, node)):
                yield f"{named(operation)} left {out} down or unknown, which is past the budget"


class ChecksAreMadeWhenActing(Rule):
    """What was allowed when it was asked for is still allowed at each step that is for good."""

    def __init__(self, *given):
        super().__init__(*given)
        self._overtaken = set()
        """Parts of rolling actions that had not begun when their nodes went into maintenance."""

    def judge(self, step):
        newly_held = step.after.maintenance - step.before.maintenance
        self._overtaken |= {
            each.id
            for each in step.before.open.values()
            if each.type == "power" and each.parent and each.args["action"] not in STOPS
            if each.target in newly_held and each.id not in self.ledger.written
        }
        if not (operation := step.operation):
            return
        if step.writes and operation.id in self._overtaken:
            yield f"{named(operation)} began after its node went into maintenance"
        if self.is_forced(operation) or self.ledger.order_of(operation) is None:
            return
        if operation.type == "handover":
            yield from self._judge_move(step, operation.args["from"], operation.args["to"])
        wipes = operation.type == "reprovision" and operation.id not in self.ledger.written
        replaces = operation.type == "replace" and given_up(step)
        if self.ledger.protected and ((wipes and step.writes) or replaces):
            yield f"{named(operation)} went ahead though the set is protected by now"

    def _judge_move(self, step, old, new):
        starts, releases = new in entering(step, "starting"), old in given_up(step)
        if not (starts or releases):
            return
        did = f"{named(step.operation)} {'started the new' if starts else 'released the old'} copy"
        server, held = self.servers[old], self.ledger.in_maintenance(step.before)
        if self.ledger.protected:
            yield f"{did} though the set is protected by now"
        if server.shown != "off" and (old in held or not server.answered):
            yield f"{did} though {old} cannot be stopped"
        serves = server.shown == "on" and old not in step.before.lost
        if starts and serves and (out := self.over_budget(step.before, old)):
            yield f"{did}, leaving {out} down or unknown, which is past the budget"


class OneCopyStaysRunning(Rule):
    """No machine is left running on two servers, unless the operator took that risk."""

    def __init__(self, *given):
        super().__init__(*given)
        self._copies = {}
        """The machine that each server is running, in the order of their starts."""
        self._excused = set()
        self._audits = Counter()
        """By machine: the audits that have seen two copies on sound servers, with no work left."""

    def judge(self, step):
        operation, view = step.operation, step.after
        for node, claim in view.claims.items():
            started = any(each.node == node and each.request == "on" for each in step.writes)
            serving = claim.state == "running" and self.servers[node].shown == "on"
            if (started or serving) and self._copies.get(node) != claim.machine:
                self._copies.pop(node, None)
                self._copies[node] = claim.machine
        self._copies = {
            node: machine
            for node, machine in self._copies.items()
            if machine in view.machines and self.servers[node].heading == "on"
        }
        if order := operation and self.ledger.order_of(operation):
            if operation.type == "handover" and order.forced:
                self._excused.add(operation.args["from"])
            # A start by name during a pause overtakes the stop that waits for the resume.
            starts = operation.type == "power" and operation.args["action"] not in STOPS
            if starts and self.ledger.paused and state_on(view, operation.target) == "stopping":
                self._excused.add(operation.target)
            if operation.type == "replace" and order.body["confirm_off"]:
                self._excused.update(given_up(step))
        # Nothing may stop a new copy whose node is in maintenance, so its move cannot be undone.
        held = self.ledger.in_maintenance(view)
        self._excused.update(
            nodes[-1] for nodes in self._by_machine().values() if nodes[1:] and nodes[-1] in held
        )
        self._excused &= self._copies.keys()

        busy = self.ledger.paused or any(not each.routine for each in view.open.values())
        surveyed = operation and operation.type == "survey"
        audits = Counter()
        for machine, nodes in self._by_machine().items():
            works = all(self.servers[node].works for node in nodes)
            if len(set(nodes) - self._excused) > 1 and works and not busy:
                audits[machine] = self._audits[machine] + bool(surveyed)
                if audits[machine] >= AUDITS_TO_MEND and not view.open:
                    yield f"{machine} is left running on {nodes}"
        self._audits = audits

    def _by_machine(self):
        copies = self._copies
        return {each: [node for node in copies if copies[node] == each] for each in copies.values()}


class StartsAreWanted(Rule):
    """Only a request by name starts a server that is lost, released or was switched off."""

    def __init__(self, *given):
        super().__init__(*given)
        self._switched_off = set()

    def judge(self, step):
        operation = step.operation
        order = operation and self.ledger.order_of(operation)
        by_name = order and order.verb in ("power", "reprovision")
        for node in {write.node for write in step.writes if write.request == "on"}:
            # What has begun is finished, though an outage lets only a rollout do that.
            finishes = operation.id in self.ledger.written
            rolls = order and order.verb == "rollout"
            if node in step.before.lost and not (by_name or (finishes and rolls)):
                yield f"{named(operation)} started {node}, which is inside an outage"
            if state_on(step.before, node) == "stopping" and not (by_name or finishes):
                yield f"{named(operation)} started {node}, which its machine has left"
            if node in self._switched_off and not by_name and operation.type != "start":
                yield f"{named(operation)} started {node}, which was switched off on request"
            self._switched_off.discard(node)
        for each in step.ended:
            if by_name and each.type == "power" and each.state == "succeeded":
                self._switched_off |= {each.target} if each.args["action"] in STOPS else set()
        self._switched_off -= {node for node, power in step.readings.items() if power == "on"}
        self._switched_off -= set(entering(step, "running"))


class GuardsBindAsStored(Rule):
    """A request meets the `protected` and the `release: hold` that were stored before it."""

    def __init__(self, *given):
        super().__init__(*given)
        self._lifted_now = False
        """The last request on the set was the one that dropped its hold."""
        self._may_shrink = False
        self._to_hold = set()

    def judge(self, step):
        holds = self.ledger.manifest.get("release") == "hold"
        if request := count_request(step):
            forced = request.query.get("force") or request.body.get("force")
            if forced or not self.ledger.protected:
                self._may_shrink = True
            drops = request.path == "apply" and request.body["items"][0]["release"] != "hold"
            planned = not any(map(is_unplanned, step.before.open.values()))
            self._lifted_now = holds and drops and planned
            if drops:
                self._to_hold.clear()
        removed = step.before.machines - step.after.machines
        for node, claim in step.before.claims.items():
            if claim.machine in removed and not claim.leaving and claim.state == "running":
                if not self._may_shrink:
                    yield f"{claim.machine} was released from a protected set, with no force"
                if holds or self._lifted_now:
                    self._to_hold.add(node)
        for node in self._to_hold - step.after.claims.keys():
            self._to_hold.remove(node)
            if node not in step.after.maintenance:
                yield f"{node} was freed without being held for wiping"
        if not any(map(is_unplanned, step.after.open.values())):
            self._may_shrink = False


class RequestsComposeInOrder(Rule):
    """A set ends with as many machines as its requests add up to, the adopted ones among them."""

    def __init__(self, *given):
        super().__init__(*given)
        self._counts = {0}
        """What the requests so far may add up to. An adoption can fill a pending machine."""
        self._unsettled = []
        self._fewest_placed = 0
        self._outcomes = {}
        self._named = set()
        self._adopted = {}
        """The adopted nodes that no later request may have given up, with their adoptions."""
        self._ever_adopted = False

    def judge(self, step):
        self._outcomes |= {each.id: each.state for each in step.ended}
        if not self._unsettled:
            self._fewest_placed = placed(step.before)
        self._fewest_placed = min(self._fewest_placed, placed(step.after))
        if request := count_request(step):
            self._accept(request, step.before)
        if any(each.type == "place" and each.state == "cancelled" for each in step.ended):
            self._unsettled.append(("cancel", None, None))
            self._adopted.clear()
            self._named.clear()

        removed = step.before.machines - step.after.machines
        self._named -= removed
        for node, claim in step.before.claims.items():
            if (
                claim.machine in removed
                and self._outcomes.get(self._adopted.get(node)) == "succeeded"
            ):
                yield f"{claim.machine} was adopted on {node}, and no later request gave it up"
        for node in step.before.claims.keys() - step.after.claims.keys():
            self._adopted.pop(node, None)

        if not any(map(is_unplanned, step.after.open.values())):
            counts, have = self._add_up(), len(step.after.machines)
            if counts is not None and have not in counts:
                yield f"the set has {have} machines, but its requests add up to {sorted(counts)}"
            if self._named:
                yield f"{sorted(self._named)} stayed, though a request removed them"
            self._counts, self._unsettled = {have}, []

    def _accept(self, request, view):
        verb = request.path.rpartition("/")[2]
        if verb == "adopt":
            self._unsettled.append(("adopt", request.reply["id"], None))
            free = (node for node in request.body["nodes"] if node not in view.claims)
            self._adopted = dict.fromkeys(free, request.reply["id"]) | self._adopted
            self._ever_adopted = True
            return
        forced = request.query.get("force") or request.body.get("force")
        # Had a queued adoption run first, protection would have refused to scale it away.
        queued = any(each.type == "adopt" for each in view.open.values())
        setting = "set or refuse" if queued and self.ledger.protected and not forced else "set"
        if verb == "apply":
            replicas = request.body["items"][0]["replicas"]
            if replicas == self.ledger.manifest.get("replicas") and self._ever_adopted:
                self._unsettled.append(("apply again", replicas, list(self._adopted.values())))
                return
            self._unsettled.append((setting, replicas, None))
        elif verb == "scale":
            self._unsettled.append((setting, request.body["replicas"], None))
        elif verb not in self._named:
            self._unsettled.append(("remove", None, None))
            self._named.add(verb)
        self._adopted.clear()

    def _add_up(self):
        """Return None after a cancel, which keeps whatever had been done by then."""
        counts, fewest = self._counts, self._fewest_placed
        for kind, value, adoptions in self._unsettled:
            if kind == "set":
                counts = {value}
            elif kind == "cancel" or counts is None:
                counts = None
            elif kind == "set or refuse":
                counts = {value, *(count for count in counts if count > value)}
            elif kind == "remove":
                counts, fewest = {max(count - 1, 0) for count in counts}, max(fewest - 1, 0)
            elif kind == "apply again":
                stands = any(self._outcomes.get(each) == "succeeded" for each in adoptions)
                counts = {max(count, value) for count in counts} | (set() if stands else {value})
            elif self._outcomes.get(value) == "succeeded":
                counts = {count + 1 for count in counts} | {n for n in counts if n > fewest}
                fewest += 1
            fewest = min([fewest, *(counts or ())])
        return counts


class MaintenanceIsLeftAlone(Rule):
    """Automation writes nothing to a held node, and counts none of that time against it."""

    def __init__(self, *given):
        super().__init__(*given)
        self._at = self.clock.now
        self._seconds_off = Counter()
        """How long each server has been seen off, outside maintenance."""
        self._seen_off = set()
        self._not_tried = set()
        """The nodes that have not been on, or been sent an On, since their maintenance."""

    def judge(self, step):
        held = self.ledger.in_maintenance(step.before)
        for node in self._seen_off - held:
            self._seconds_off[node] += self.clock.now - self._at
        self._at = self.clock.now
        self._not_tried |= held
        self._not_tried -= {write.node for write in step.writes if write.request == "on"}
        for node, power in step.readings.items():
            if power == "off":
                self._seen_off.add(node)
            else:
                self._seen_off.discard(node)
                self._not_tried.discard(node)
                del self._seconds_off[node]

        operation = step.operation
        for node in held & touched_by_automation(step, self.ledger):
            yield f"{named(operation)} touched {node}, which is in maintenance"
        is_of_outage = operation and operation.args.get("purpose") == "outage"
        for node in held & {write.node for write in step.writes if is_of_outage}:
            yield f"an outage switched {node}, which is in maintenance"
        for node in step.fenced:
            if (seconds := self._seconds_off[node]) < REMEDIATE_AFTER_SECONDS - 1:
                yield f"{node} was fenced after only {seconds:.0f} s off outside maintenance"
            if node in self._not_tried and self.ledger.manifest["power_drift"] == "restore":
                yield f"{node} was fenced with no power-on since its maintenance"
        for node in held - step.before.maintenance:
            yield f"{node} has left maintenance, though nobody ended its hold"


class PauseHaltsAutomation(Rule):
    """While automation is paused, only an operator's own commands touch a server."""

    def judge(self, step):
        if self.ledger.paused:
            for node in touched_by_automation(step, self.ledger):
                yield f"{named(step.operation)} touched {node} while automation was paused"


def named(operation):
    return f"{'routine ' * operation.routine}{operation.type} {operation.target}"


def state_on(view, node):
    return view.claims[node].state if node in view.claims else None


def placed(view):
    return sum(not claim.leaving for claim in view.claims.values())


def entering(step, state):
    return [
        node
        for node in step.after.claims
        if state_on(step.before, node) != state == state_on(step.after, node)
    ]


def given_up(step):
    """Return the nodes whose machines were taken off them in this step."""
    return [
        node
        for node, claim in step.before.claims.items()
        if claim.state != "stopping" and state_on(step.after, node) in (None, "stopping")
    ]


def touched_by_automation(step, ledger):
    if not (operation := step.operation):
        return set()
    by_hand = operation.type in ("power", "reprovision") and not operation.routine
    remediates = operation.type == "replace" and ledger.order_of(operation) is None
    return {
        *step.fenced,
        *(() if by_hand else (write.node for write in step.writes)),
        *(given_up(step) if remediates else ()),
    }


def count_request(step):
    """Return the step's request, if that may change how many machines the set has."""
    request = step.request
    verb = request and request.path.rpartition("/")[2]
    removes = request and request.path == f"machines/{verb}"
    return request if removes or verb in ("apply", "scale", "adopt") else None


def is_unplanned(operation):
    """Whether a request on the set has yet to have its effect on the number of machines."""
    return operation.type in ("place", "adopt", "reconcile")
