"""Names a variable or a file for each secret that an export leaves out."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from ..models.exports import OmittedSecret


def add_placeholders(
    items: Sequence[dict[str, Any]], secrets: Sequence[OmittedSecret]
) -> list[str]:
    """Add `_env` and `_file` fields to the items. Returns a line about each."""
    by_name = {(item["kind"], item["name"]): item for item in items}
    variables: set[str] = set()
    lines: list[str] = []
    for secret in secrets:
        holder, subject = by_name[secret.kind, secret.name], f"{secret.kind} {secret.name}"
        outer, _, field = secret.field.rpartition(".")
        if outer:
            holder = holder[outer]
        if secret.files:
            paths = {name: f"boot/{secret.name}/{name}" for name in secret.files}
            holder[f"{field}_file"] = paths
            lines += (f"the file {path}, for {subject}" for path in paths.values())
            continue
        # `a-b` and `a.b` must not share a password.
        plain = re.sub(r"\W", "_", f"{secret.kind}_{secret.name}_{field}").upper()
        numbered = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
        variables.add(variable := next(each for each in numbered if each not in variables))
        holder[f"{field}_env"] = variable
        lines.append(f"the variable {variable}, for {subject}")
    return lines
