"""What a GET finds."""

from . import boot, health, inventory, media, power, sessions
from .bmc import Bmc, Server
from .messages import ROOT, Json, collection, link, resource

SYSTEMS = f"{ROOT}/Systems"
_MANAGERS = f"{ROOT}/Managers"
_CHASSIS = f"{ROOT}/Chassis"
BOARD = f"{SYSTEMS}/HGX_Baseboard_0"
_TWO_HOSTS = {"Q2", "Q2b"}


def server_at(bmc: Bmc, path: str) -> tuple[Server, str] | None:
    """The server that `path` belongs to, and the path of its system."""
    system = "/".join(path.split("/")[:5])
    if bmc.starting:
        return None
    if system == f"{SYSTEMS}/1":
        return bmc, system
    if system == f"{SYSTEMS}/2" and bmc.quirks & _TWO_HOSTS:
        return bmc.neighbour, system
    return None


def find(bmc: Bmc, path: str) -> Json | None:
    if path == ROOT:
        return _root(bmc)
    if found := server_at(bmc, path):
        server, system = found
        if path == system:
            return _system(bmc, server, path)
        if path == boot.settings_path(server, system):
            return boot.settings(server, path)
        candidates = [power.action_info(server, system), *inventory.documents(server, system)]
        candidates += health.log_documents(server, system)
    else:
        candidates = _others(bmc)
    return next((document for document in candidates if document["@odata.id"] == path), None)


def _root(bmc: Bmc) -> Json:
    root = resource(
        ROOT,
        "ServiceRoot.v1_9_0",
        RedfishVersion="1.11.0",
        Product="Rackspread simulator",
        Systems=link(SYSTEMS),
        Chassis=link(_CHASSIS),
        Managers=link(_MANAGERS),
    )
    if bmc.has_sessions and "Q45d" not in bmc.quirks:
        root["SessionService"] = link(sessions.SERVICE)
        root["Links"] = {"Sessions": link(sessions.SESSIONS)}
    return root


def _identity(bmc: Bmc) -> Json:
    maker, model = "Rackspread", "Simulated server"
    if bmc.quirks & {"Q22", "Q24"}:
        maker, model = "Supermicro", "X11DPU"
    elif "Q25" in bmc.quirks:
        maker, model = "Dell Inc.", "PowerEdge R640"
    elif "Q25b" in bmc.quirks:
        maker, model = "Dell Inc.", "PowerEdge R670"
    return {"Manufacturer": maker, "Model": model, "SerialNumber": bmc.serial}


def _system(bmc: Bmc, server: Server, path: str) -> Json:
    quirks = bmc.quirks
    system = resource(
        path,
        "ComputerSystem.v1_13_0",
        Name=server.name,
        SystemType="Physical",
        PowerState=server.power,
        Actions={"#ComputerSystem.Reset": power.action(server, path)},
        **health.of_system(server, path),
        **inventory.links(server, path),
    )
    if "Q43" not in quirks:
        system |= _identity(bmc)
    if "Q2" in quirks:
        return system
    system["UUID"] = server.uuid
    system["Boot"] = boot.override(server, with_choices="Q19" not in quirks)
    system["Links"] = {
        "Chassis": [link(f"{_CHASSIS}/1")],
        "Managers" if "Q5" in quirks else "ManagedBy": [link(f"{_MANAGERS}/1")],
    }
    if "Q5b" in quirks:
        system["Links"]["ManagedBy"] = [link(f"{_MANAGERS}/{name}") for name in ("gone", "0", "1")]
    if not quirks & {"Q2b", "Q5", "Q5b", "Q26"}:
        system["VirtualMedia"] = link(media.SLOTS)
    if settings := boot.settings_path(server, path):
        system["@Redfish.Settings"] = {"SettingsObject": link(settings)}
    return system


def _others(bmc: Bmc) -> list[Json]:
    quirks = bmc.quirks
    boards = ["HGX_Baseboard_0"] if quirks & {"Q1", "Q1b"} else []
    systems = [] if bmc.starting else [*boards, "1", *(["2"] if quirks & _TWO_HOSTS else [])]
    members = ["0", "1"] if quirks & {"Q5", "Q5b"} else ["1"]
    model, firmware = ("14G Monolithic", "5.10.50.00") if "Q25" in quirks else ("Simulated", "1.0")
    if "Q25b" in quirks:
        model, firmware = "17G Monolithic", "1.20.50.50"
    placement = {"Rack": "" if "Q44" in quirks else bmc.rack, "RackOffset": 1}
    documents = [
        collection(SYSTEMS, "ComputerSystem", systems),
        collection(_MANAGERS, "Manager", members),
        collection(_CHASSIS, "Chassis", members),
        resource(
            f"{_MANAGERS}/1",
            "Manager.v1_10_0",
            ManagerType="BMC",
            Model=model,
            FirmwareVersion=firmware,
            VirtualMedia=link(media.SLOTS),
        ),
        resource(
            f"{_CHASSIS}/1",
            "Chassis.v1_14_0",
            ChassisType="RackMount",
            Location={"Placement": placement},
            Power=link(f"{_CHASSIS}/1/Power"),
            Links={"ComputerSystems": [link(f"{SYSTEMS}/{name}") for name in systems]},
            **_identity(bmc),
        ),
        health.power(bmc, f"{_CHASSIS}/1"),
        *media.documents(bmc),
        *(sessions.documents(bmc) if bmc.has_sessions else []),
    ]
    if "Q1b" in quirks:
        documents += inventory.board_documents(BOARD)
    elif "Q1" in quirks:
        parts = inventory.links(bmc, f"{SYSTEMS}/1")
        documents.append(resource(BOARD, "ComputerSystem.v1_13_0", SystemType="Physical", **parts))
    if "0" in members:
        documents.append(resource(f"{_MANAGERS}/0", "Manager.v1_10_0"))
        documents.append(resource(f"{_CHASSIS}/0", "Chassis.v1_14_0"))
    return documents
