"""A server's make, model and serial number, from its FRU. IPMI lists no processors or memory."""

# pyright: reportMissingTypeStubs=false

from contextlib import suppress

import pyipmi
from pyipmi.fields import FruTypeLengthString

from ...models.bmc import Hardware
from ...models.fields import one_line, storable
from ..base import Unsupported
from .errors import Garbled
from .session import Session

_FIELDS = ("manufacturer", "model", "serial")


async def inspect(session: Session) -> Hardware:
    """Read the product area, and the board's for whatever that leaves blank."""
    found: dict[str, str] = {}
    for area in (_product, _board):
        if len(found) == len(_FIELDS):
            break
        # Many servers leave the factory with an area missing or never written.
        with suppress(Unsupported, Garbled):
            texts = map(_text, await session.read("Read FRU Data", area))
            found = {name: text for name, text in zip(_FIELDS, texts, strict=True) if text} | found
    return Hardware.model_validate({"system_path": "", **found})


def _product(ipmi: pyipmi.Ipmi) -> list[FruTypeLengthString]:
    area = ipmi.get_fru_product_area(ignore_checksum=True)
    return [area.manufacturer, area.name, area.serial_number]


def _board(ipmi: pyipmi.Ipmi) -> list[FruTypeLengthString]:
    area = ipmi.get_fru_board_area(ignore_checksum=True)
    return [area.manufacturer, area.product_name, area.serial_number]


def _text(field: FruTypeLengthString) -> str:
    return one_line(storable(str(field).strip()))
