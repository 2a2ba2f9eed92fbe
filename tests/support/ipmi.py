"""OpenIPMI's simulator, and ipmitool as a second opinion. Both stay on loopback."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest

from support.processes import Janitor
from support.waiting import LOOPBACK, free_port, wait_for

# ipmi_sim calls it as `chassis get NAME` or `chassis set NAME VALUE`.
_CHASSIS = """#!/bin/sh
cd "$(dirname "$0")"
if [ "$1" = get ]; then
    echo "$2:$(cat "$2")"
    exit
fi
echo "$2 $3" >>writes
case $2 in
power | boot) echo "$3" >"$2" ;;
shutdown) echo 0 >power ;;
esac
"""
_LAN = """name "bmc"
set_working_mc 0x20
startlan 1
  addr {host} {port}
  priv_limit admin
  allowed_auths_admin md5
  guid 00112233445566778899aabbccddeeff
endlan
chassis_control "./chassis"
user 2 true "admin" "{password}" admin 10 md5
user 3 true "operator" "{password}" operator 10 md5
"""
# The FRU has only a product area: Acme, Box1, SIM0001. The log has a failed power supply.
_BMC = r"""mc_setbmc 0x20
mc_add 0x20 0 no-device-sdrs 1 1 0 0x9f 0 1
sel_enable 0x20 100 0x0a
mc_add_fru_data 0x20 0 40 data 1 0 0 0 1 0 0 0xfe 1 4 0 \
  0xc4 0x41 0x63 0x6d 0x65 0xc4 0x42 0x6f 0x78 0x31 0xc0 0xc0 0xc7 0x53 \
  0x49 0x4d 0x30 0x30 0x30 0x31 0xc0 0xc0 0xc1 0 0 0 0 0 0x71
sel_add 0x20 0x02 0 0 0 0 0x20 0 0x04 0x08 0x01 0x6f 0x01 0xff 0xff
mc_enable 0x20
"""


def _program(name):
    if not shutil.which(name) and os.environ.get("CI") != "true":
        pytest.skip(f"{name} is missing; `make integration` installs it where it can")
    return name


def ipmitool(address, password, command, *, suite=3, user="admin", check=True):
    """What it prints, with each run of white space as one space."""
    where = ["-H", LOOPBACK, "-p", str(urlsplit(address).port)]
    cipher = ["-C", str(suite)] if suite else []
    done = subprocess.run(
        [
            _program("ipmitool"),
            "-I",
            "lanplus",
            *where,
            *cipher,
            "-U",
            user,
            "-E",
            *command.split(),
        ],
        env={**os.environ, "IPMI_PASSWORD": password, "TZ": "UTC"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert not (check and done.returncode), done.stderr
    return " ".join((done.stdout + done.stderr).split())


class OpenIpmi:
    """One BMC, whose server is off. It offers only cipher suite 3."""

    password = "simulated"

    def __init__(self, folder):
        self._folder = folder
        self._port = free_port()
        self.address = f"ipmi://{LOOPBACK}:{self._port}"

    def __enter__(self):
        command = [_program("ipmi_sim"), "-n", "-p", "-c", "lan.conf", "-f", "bmc.emu", "-s", "."]
        lan = _LAN.format(host=LOOPBACK, port=self._port, password=self.password)
        files = {"lan.conf": lan, "bmc.emu": _BMC, "chassis": _CHASSIS}
        for name, text in {**files, "power": "0", "boot": "none", "writes": ""}.items():
            (self._folder / name).write_text(text)
        (self._folder / "chassis").chmod(0o755)
        self._janitor = Janitor()
        try:
            self._janitor.spawn(command, log=self._folder / "log", cwd=self._folder)
            wait_for(lambda: "is off" in self.ipmitool("power status", check=False), "ipmi_sim")
        except BaseException:
            self._janitor.close()
            raise
        return self

    def __exit__(self, *_):
        self._janitor.close()

    @property
    def writes(self):
        return (self._folder / "writes").read_text().splitlines()

    def ipmitool(self, command, **options):
        return ipmitool(self.address, self.password, command, **options)
