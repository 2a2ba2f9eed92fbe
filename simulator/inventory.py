"""The parts of a simulated server."""

from .bmc import Server
from .messages import Json, collection, link, resource

RESOURCES = {"cpu": 64, "memory_mb": 262_144, "disk_gb": 960}

_SOCKETS, _MODULES, _DISKS = 2, 4, 2
_THREADS = RESOURCES["cpu"] // _SOCKETS
_MODULE_MIB = RESOURCES["memory_mb"] // _MODULES
_DISK_BYTES = RESOURCES["disk_gb"] * 10**9 // _DISKS
_ABSENT = {"Status": {"State": "Absent"}}
_DISABLED = {"Status": {"State": "Disabled"}}


def links(server: Server, system: str) -> Json:
    found = {name: link(f"{system}/{name}") for name in ("Processors", "Memory")}
    found["EthernetInterfaces"] = link(f"{system}/EthernetInterfaces")
    if "Q41" in server.quirks:
        found["Oem"] = {"Hp": {"Links": {"SmartStorage": link(f"{system}/SmartStorage")}}}
    else:
        found["Storage"] = link(f"{system}/Storage")
    if server.quirks & {"Q42", "Q42b"}:
        found["SimpleStorage"] = link(f"{system}/SimpleStorage")
    return found


def documents(server: Server, system: str) -> list[Json]:
    return [
        *_listed(f"{system}/Processors", "Processor.v1_10_0", _processors(server)),
        *_listed(f"{system}/Memory", "Memory.v1_10_0", _memory(server)),
        *_listed(f"{system}/EthernetInterfaces", "EthernetInterface.v1_6_0", _ports(server)),
        *_storage(server, f"{system}/Storage"),
        *_simple_storage(f"{system}/SimpleStorage"),
        *_smart_storage(f"{system}/SmartStorage"),
    ]


def board_documents(board: str) -> list[Json]:
    """Return a GPU board that has eight GPUs of its own."""
    parts = [{"ProcessorType": "GPU"}] * 8 + [{"ProcessorType": "FPGA"}]
    return [
        resource(board, "ComputerSystem.v1_13_0", Processors=link(f"{board}/Processors")),
        *_listed(f"{board}/Processors", "Processor.v1_10_0", parts),
    ]


def _listed(path: str, schema: str, parts: list[Json]) -> list[Json]:
    named = {part.get("Id", str(number)): part for number, part in enumerate(parts, 1)}
    return [
        collection(path, schema.partition(".")[0], named),
        *(resource(f"{path}/{name}", schema, **part) for name, part in named.items()),
    ]


def _processors(server: Server) -> list[Json]:
    cpu: Json = {"ProcessorType": "CPU", "TotalCores": _THREADS // 2, "TotalThreads": _THREADS}
    if "Q41" in server.quirks:
        cpu |= {"TotalCores": "N/A", "TotalThreads": str(_THREADS)}
    if "Q40b" in server.quirks:
        cpu |= {"TotalThreads": 2 * _THREADS, "TotalEnabledThreads": _THREADS}
        return [cpu] * _SOCKETS + [cpu | _DISABLED]
    gpu = {"ProcessorType": "GPU", "TotalCores": None, "TotalThreads": None}
    return [cpu] * _SOCKETS + ([gpu, gpu, cpu | _ABSENT] if "Q40" in server.quirks else [])


def _memory(server: Server) -> list[Json]:
    module: Json = {"CapacityMiB": _MODULE_MIB}
    if "Q41" in server.quirks:
        module = {"CapacityMiB": "", "SizeMB": _MODULE_MIB}
    if "Q41b" in server.quirks:
        module = {"CapacityMiB": 250_000 // _MODULES}
    if "Q40b" in server.quirks:
        others = [{"MemoryType": "IntelOptane"}, {"MemoryDeviceType": "HBM3"}, _DISABLED]
        return [module] * _MODULES + [module | other for other in others]
    empty: list[Json] = [{"CapacityMiB": 0, **_ABSENT}, {"CapacityMiB": None, **_ABSENT}]
    return [module] * _MODULES + (empty if "Q40" in server.quirks else [])


def _ports(server: Server) -> list[Json]:
    if "Q43" not in server.quirks:
        return [{"MACAddress": mac, "PermanentMACAddress": mac} for mac in server.macs]
    return [
        *({"PermanentMACAddress": "", "MACAddress": mac.upper()} for mac in server.macs),
        {"MACAddress": "Not Available"},
        {"MACAddress": "00:00:00:00:00:00"},
        {"Id": "ToManager", "MACAddress": "02:00:00:00:00:01"},
    ]


def _storage(server: Server, path: str) -> list[Json]:
    drives = [
        resource(f"{path}/1/Drives/{number}", "Drive.v1_9_0", CapacityBytes=_DISK_BYTES)
        for number in range(_DISKS)
    ]
    controller = {"Drives": [link(drive["@odata.id"]) for drive in drives]}
    return _listed(path, "Storage.v1_9_0", [] if "Q42b" in server.quirks else [controller]) + drives


def _simple_storage(path: str) -> list[Json]:
    devices: list[Json] = [{"Model": "SSD", "CapacityBytes": _DISK_BYTES}] * _DISKS
    devices += [{"Model": "Virtual HDisk Device", "CapacityBytes": 2**30}, {"Model": "Backplane"}]
    return _listed(path, "SimpleStorage.v1_3_0", [{"Devices": devices}])


def _smart_storage(path: str) -> list[Json]:
    controllers, drives = f"{path}/ArrayControllers", f"{path}/ArrayControllers/1/DiskDrives"
    drive = {"CapacityMiB": -(-_DISK_BYTES // 2**20)}
    controller = {"Links": {"PhysicalDrives": link(drives)}}
    return [
        resource(path, "HpSmartStorage.v1_0_0", Links={"ArrayControllers": link(controllers)}),
        *_listed(controllers, "HpSmartStorageArrayController.v1_0_0", [controller]),
        *_listed(drives, "HpSmartStorageDiskDrive.v1_0_0", [drive] * _DISKS),
    ]
