"""The few quirks that no reply reveals, and that must be told by make and model."""

import re

from .documents import Json, at, fields, text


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


def idrac_without_media_boot(manager: Json) -> str | None:
    """The firmware's version, if it is too old. iDRAC 10 (17G) numbers from 1 again."""
    version = text(manager.get("FirmwareVersion")) or ""
    generation = re.match("([0-9]{2})G", text(manager.get("Model")) or "")
    is_old = generation and int(generation[1]) < 17 and re.match(r"[0-5]\.", version)
    return version if is_old else None
