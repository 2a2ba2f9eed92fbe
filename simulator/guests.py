"""Runs a QEMU guest behind a simulated BMC, so that a server really boots from the network."""

import json
import shutil
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from .bmc import Bmc

Firmware = Literal["bios", "uefi"]

BOOT_URL = "http://10.0.2.100"
"""The boot server, as a guest knows it. A guest can reach nothing else."""

QEMU = "qemu-system-x86_64"
_OVMF = Path("/usr/share/OVMF")
_DISK_BYTES = 16 * 2**30


class Guest:
    """Follows its BMC's power, for the length of a `with` block.

    Each start is a new QEMU process, whose boot order comes from the BMC's override. QEMU's own
    DHCP sends its iPXE to `/boot.ipxe` on `boot_port` of 127.0.0.1.
    """

    def __init__(
        self,
        bmc: Bmc,
        boot_port: int,
        directory: Path,
        *,
        firmware: Firmware = "bios",
        memory_mib: int = 256,
    ):
        self.bmc = bmc
        self.firmware = firmware
        self.console = directory / f"{bmc.name}.console"
        """All that the guest has written to its serial port, and QEMU's own errors."""
        self._disk = directory / f"{bmc.name}.disk"
        self._boot_port = boot_port
        self._memory_mib = memory_mib
        self._changed = threading.Condition()
        self._qemu: subprocess.Popen[bytes] | None = None
        self._next_source: str | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name=f"guest {bmc.name}", daemon=True)

    def __enter__(self) -> Self:
        if missing := [name for name in (QEMU, "socat") if not shutil.which(name)]:
            raise OSError(f"a guest needs {' and '.join(missing)}")
        self.console.parent.mkdir(parents=True, exist_ok=True)
        self.console.touch()
        with self._disk.open("ab") as disk:
            disk.truncate(_DISK_BYTES)
        self.bmc.boot_mode = "UEFI" if self.firmware == "uefi" else "Legacy"
        self.bmc.guest = self
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.bmc.guest = None
        with self._changed:
            self._closed = True
            self.cut_power()
            self._changed.notify()
        self._thread.join()

    def start(self, source: str) -> None:
        with self._changed:
            self._next_source = source
            self._changed.notify()

    def cut_power(self) -> None:
        with self._changed:
            self._next_source = None
            if qemu := self._qemu:
                self._qemu = None
                qemu.kill()

    def press_power_button(self) -> None:
        with self._changed:
            if self._qemu:
                _send(self._qemu, "system_powerdown")

    def _run(self) -> None:
        while qemu := self._next_start():
            with qemu:
                reason = _why_it_ended(qemu)
                with self._changed:
                    by_itself, self._qemu = self._qemu is qemu, None
            if by_itself and reason == "guest-reset":
                self.bmc.restart()
            elif by_itself:
                self.bmc.power = "Off"

    def _next_start(self) -> subprocess.Popen[bytes] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._next_source or self._closed)
            source, self._next_source = self._next_source, None
            self._qemu = self._spawn(source) if source and not self._closed else None
            return self._qemu

    def _spawn(self, source: str) -> subprocess.Popen[bytes]:
        bmc = self.bmc
        network, disk = (1, 2) if source == "Pxe" else (2, 1)
        # The cmd: form runs once for each connection. The tcp: form would carry only one.
        forward = f"tcp:10.0.2.100:80-cmd:socat - TCP:127.0.0.1:{self._boot_port}"
        options = [
            ("-machine", "q35"),
            ("-accel", "tcg,tb-size=64"),
            ("-m", str(self._memory_mib)),
            ("-display", "none"),
            ("-qmp", "stdio"),
            ("-chardev", f"file,id=console,append=on,path={_escaped(self.console)}"),
            ("-serial", "chardev:console"),
            ("-uuid", bmc.uuid),
            ("-smbios", f"type=1,serial={bmc.serial}"),
            ("-device", "virtio-rng-pci"),
            (
                "-netdev",
                f"user,id=lan,restrict=on,bootfile={BOOT_URL}/boot.ipxe,guestfwd={forward}",
            ),
            ("-device", f"virtio-net-pci,netdev=lan,mac={bmc.macs[0]},bootindex={network}"),
            ("-drive", f"if=none,id=disk,format=raw,file={_escaped(self._disk)}"),
            ("-device", f"virtio-blk-pci,drive=disk,bootindex={disk}"),
        ]
        if self.firmware == "uefi":
            options += [
                ("-drive", f"if=pflash,format=raw,readonly=on,file={_OVMF}/OVMF_CODE_4M.fd"),
                ("-drive", f"if=pflash,format=raw,snapshot=on,file={_OVMF}/OVMF_VARS_4M.fd"),
            ]
        else:
            # SeaBIOS then copies the screen, and so what iPXE says, to the serial port.
            options.append(("-machine", "graphics=off"))
        command = [QEMU, "-nodefaults", "-no-reboot", *(word for pair in options for word in pair)]
        with self.console.open("ab") as errors:
            qemu = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, bufsize=0
            )
        _send(qemu, "qmp_capabilities")
        return qemu


def _escaped(path: Path) -> str:
    return str(path).replace(",", ",,")


def _send(qemu: subprocess.Popen[bytes], command: str) -> None:
    assert qemu.stdin
    with suppress(BrokenPipeError):
        qemu.stdin.write(json.dumps({"execute": command}).encode() + b"\n")


def _why_it_ended(qemu: subprocess.Popen[bytes]) -> str | None:
    """Read QMP's events until QEMU ends, and return the reason of its shutdown."""
    reason = None
    for line in qemu.stdout or ():
        if line.endswith(b"\n") and (message := json.loads(line)).get("event") == "SHUTDOWN":
            reason = message["data"]["reason"]
    return reason
