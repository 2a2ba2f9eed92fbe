"""Python runs this first in each of Ironic's processes.

Ironic 39 derives the key of its Redfish session cache with 600,000 rounds of PBKDF2, on every
access to a BMC. While the file that CACHE_HASH_FLAG names exists, that hash is remembered. Ironic
does not ship so: it shows what a small fix would give.
"""

import functools
import hashlib
import os
import socket
from pathlib import Path

from oslo_utils import netutils

_flag = Path(os.environ["CACHE_HASH_FLAG"])
_stock = hashlib.pbkdf2_hmac
_cached = functools.cache(_stock)


def _hash(*arguments, **options):
    return (_cached if _flag.exists() else _stock)(*arguments, **options)


hashlib.pbkdf2_hmac = _hash

# The defaults of two settings would otherwise cost a route and a DNS lookup, off this machine.
netutils.get_my_ipv4 = lambda: "127.0.0.1"
socket.getfqdn = lambda name="": "localhost"
