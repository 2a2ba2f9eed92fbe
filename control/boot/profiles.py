"""Makes a host's iPXE script and files from a BootProfile, and checks one that is applied."""

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ...config.settings import PREFIX, Settings
from ...models.boot_profiles import BootProfile
from ...models.errors import Flaw, refuse
from ...models.limits import MAX_SECRET_BYTES, TEMPLATE_CHECK_SECONDS
from ...models.manifests import MachineSet, Manifest
from ...models.parsing import flaw_in
from .templates import TemplateFailed, Values, render

BOOT_THE_DISK = "#!ipxe\necho Rackspread: nothing to install, so booting the disk\nexit 1\n"

_IDENTITY = "mac=${netX/mac:hexhyp}&serial=${serial:uristring}&uuid=${uuid}"
_TRIES = 4
_IPXE_OPERATOR = re.compile(r"(^| )(#|(;|&&|\|\|)( |$))|\\$")
_SAMPLE = Values(
    machine="web-0",
    machine_set="web",
    node="r1-n1",
    host="r1-n1.example.com",
    labels={},
    metadata={},
    files_url="http://boot.example.com/files",
    seed_url="http://boot.example.com/boot/token/seed/",
    ready_url="http://boot.example.com/boot/token/ready",
)


class ProfileFailed(Exception):
    """One of a profile's templates could not be rendered."""

    def __init__(self, field: str, cause: TemplateFailed):
        super().__init__(f"{field}: {cause}")
        self.field = field
        self.cause = cause


def first_script(base_url: str) -> str:
    """Return the script that every host runs, which asks for the host's own."""
    ask = f"imgfetch --name host {base_url}/boot/host?{_IDENTITY} && goto run || sleep 5"
    return _lines("#!ipxe", *[ask] * _TRIES, "exit 1", ":run", "imgexec host")


def host_script(profile: BootProfile, values: Values) -> str:
    """Raises ProfileFailed."""
    words = partial(_words, values=values, trial=False)
    kernel = words("kernel", profile.kernel, is_url=True)
    initrds = {
        f"initrd{index}": words(f"initrd[{index}]", source, is_url=True)
        for index, source in enumerate(profile.initrd)
    }
    # Under UEFI, a kernel finds its initrds only by these arguments.
    arguments = [*(f"initrd={name}" for name in initrds), words("args", profile.args)]
    return _lines(
        "#!ipxe",
        f"echo Rackspread: booting {profile.name} for {values.machine}",
        " ".join(["kernel", kernel, *arguments]).rstrip(),
        *(f"initrd --name {name} {url}" for name, url in initrds.items()),
        "boot",
    )


def seed_file(profile: BootProfile, name: str, values: Values, boot_id: str) -> str | None:
    """Return a file of the profile, or else what cloud-init needs. Raises ProfileFailed."""
    if name in (files := profile.files or {}):
        return _rendered(f"files.{name}", files[name], values, in_script=False, trial=False)
    # JSON is YAML too.
    report = {"phone_home": {"url": values.ready_url, "post": ["instance_id"], "tries": 10}}
    return {
        "meta-data": _lines(json.dumps({"instance-id": boot_id, "local-hostname": values.machine})),
        "user-data": _lines("#cloud-config", "{}"),
        "vendor-data": _lines("#cloud-config", json.dumps(report if profile.reports else {})),
        # For a file that is missing, cloud-init would ask again for ten seconds.
        "network-config": "",
    }.get(name)


def check(items: Sequence[Manifest], settings: Settings) -> list[str]:
    """Render the profiles among `items` for a sample machine. Returns warnings; raises Invalid.

    It can take seconds, so no transaction should be open.
    """
    flaws: list[Flaw] = []
    warnings: list[str] = []
    until = time.monotonic() + TEMPLATE_CHECK_SECONDS
    for index, item in enumerate(items):
        for trial in _trials(item) if isinstance(item, BootProfile) else ():
            if time.monotonic() > until:
                message = f"checking templates took over {TEMPLATE_CHECK_SECONDS} s: send fewer"
                refuse([*flaws, flaw_in(index, item, "name", message)])
            try:
                trial()
            except ProfileFailed as failure:
                if failure.cause.certain:
                    flaws.append(flaw_in(index, item, failure.field, str(failure.cause)))
                else:
                    warnings.append(f"BootProfile {item.name}, with sample values: {failure}")
    refuse(flaws)
    used = any(isinstance(each, MachineSet) and each.boot and each.boot.profile for each in items)
    if used and not (settings.boot_port or settings.boot_url):
        warnings.append(f"no host can fetch a BootProfile until {PREFIX}BOOT_PORT is set")
    return warnings


def _trials(profile: BootProfile) -> Iterator[Callable[[], str]]:
    words = partial(_words, values=_SAMPLE, trial=True)
    yield partial(words, "kernel", profile.kernel, is_url=True)
    for index, source in enumerate(profile.initrd):
        yield partial(words, f"initrd[{index}]", source, is_url=True)
    yield partial(words, "args", profile.args)
    files = profile.files or {}
    # Larger ones are refused for their size.
    if sum(map(len, files.values())) <= MAX_SECRET_BYTES:
        for name, source in files.items():
            yield partial(_rendered, f"files.{name}", source, _SAMPLE, in_script=False, trial=True)


def _words(field: str, source: str, values: Values, *, trial: bool, is_url: bool = False) -> str:
    """Render a part of one iPXE command. The template's own line breaks become spaces."""
    text = " ".join(_rendered(field, source, values, in_script=True, trial=trial).split())
    if is_url and not re.fullmatch(r"[a-z]+://\S+", text):
        # A label or the metadata may hold the URL, and a trial has no real one.
        certain = not re.search("labels|metadata", source)
        message = "must give one URL, such as {{ files_url }}/vmlinuz"
        raise ProfileFailed(field, TemplateFailed(message, certain=certain))
    if _IPXE_OPERATOR.search(text):
        message = "has a word that iPXE would take for an operator, a comment or a continuation"
        raise ProfileFailed(field, TemplateFailed(message, certain=True))
    return text


def _rendered(field: str, source: str, values: Values, *, in_script: bool, trial: bool) -> str:
    try:
        return render(source, values, in_script=in_script, trial=trial)
    except TemplateFailed as cause:
        raise ProfileFailed(field, cause) from None


def _lines(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)
