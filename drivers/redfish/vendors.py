"""The few quirks that no reply reveals, and that must be told by make and model."""

import re

from .documents import Json, at, fields, number, text


def _is_made_by(system: Json, maker: str) -> bool:
    return (text(system.get("Manufacturer")) or "").lower().startswith(maker)


def forgets_boot_mode(system: Json) -> bool:
    """Supermicro and AMI firmware resets a boot mode that a PATCH leaves out."""
    return _is_made_by(system, "supermicro") or "Ami" in fields(at(system, "Oem"))


def media_boot_target(system: Json, offered: list[str]) -> str:
    """Supermicro's virtual disc is a USB drive, except on its Arm servers."""
    is_arm = (text(system.get("Model")) or "").upper().startswith("ARS-")
    if "UsbCd" in offered and _is_made_by(system, "supermicro") and not is_arm:
        return "UsbCd"
    return "UsbCd" if "UsbCd" in offered and "Cd" not in offered else "Cd"


def is_dell(system: Json) -> bool:
    return _is_made_by(system, "dell")


def why_no_media_boot(manager: Json) -> str | None:
    """Say why a Dell's standard boot override would miss the virtual disc, if it would."""
    version = text(manager.get("FirmwareVersion")) or ""
    generation = re.match("([0-9]{2})G", text(manager.get("Model")) or "")
    if generation and int(generation[1]) >= 17:
        return (
            "iDRAC 10 is reported not to boot virtual media through Redfish; boot by PXE, "
            "or set bmc.media_boot_target to Cd to try it"
        )
    if generation and re.match(r"[0-5]\.", version):
        return (
            f"iDRAC firmware {version} does not boot virtual media through Redfish; "
            "upgrade to 6.00.00.00 or later, or boot by PXE"
        )
    return None


def is_gpu_board(system_path: str) -> bool:
    """Tell a GPU board by its name, since it may not answer while its host is off."""
    return bool(re.search("(?i)^HGX_|^UBB|baseboard", system_path.rstrip("/").rpartition("/")[2]))


def is_tray(chassis_path: str) -> bool:
    """Tell the whole server among the dozens of chassis of an NVIDIA tray, without reading each."""
    return bool(re.fullmatch("Chassis_[0-9]+", chassis_path.rstrip("/").rpartition("/")[2]))


def enabled_cores(processor: Json) -> int | None:
    return number(at(processor, "Oem", "Hpe", "CoresEnabled"))


def has_threading_off(processor: Json) -> bool:
    return at(processor, "Oem", "Dell", "DellProcessor", "HyperThreadingEnabled") == "No"
