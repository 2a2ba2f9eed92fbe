"""The format of a stored interface, and the rules for comparing two.

Each line is `SUBJECT VERB: MEMBER MEMBER ...`. A member is a name, then `?` if it is optional,
then `=` and its types or values, with `|` between them. The verb says what may change:

    has     Names. More may come.
    takes   Inputs. Optional ones may come, and each may accept more. Any that stand before a `*`
            are positional, and keep their places.
    gives   Outputs. More may come, but each keeps its types and values, which old clients check.
            After `(closed)` no more may come, since old clients refuse an unknown field there.
    is      Nothing may change.
"""

from typing import NamedTuple

CLOSED = "(closed)"
END_OF_POSITIONAL = "*"


class Member(NamedTuple):
    optional: bool
    values: set[str]


def member(name, optional=False, values=()):
    """Spells one member of an entry."""
    spelt = "|".join(sorted(set(values))).replace(" ", "%20")
    return name + "?" * optional + (f"={spelt}" if spelt else "")


def to_text(interface):
    return "".join(f"{' '.join([f'{key}:', *interface[key]])}\n" for key in sorted(interface))


def from_text(text):
    lines = (line.partition(":") for line in text.splitlines())
    return {key: members.split() for key, _, members in lines}


def breaks(released, today):
    """Lists each way in which `today` would break a program written against `released`."""
    found = []
    for key, members in released.items():
        if key in today:
            found += (f"{key}: {each}" for each in _changes(key.split()[-1], members, today[key]))
        else:
            found.append(f"{key}: is gone")
    return found


def _changes(verb, old, new):
    if verb == "is":
        if old != new:
            yield f"was `{' '.join(old)}`, and is now `{' '.join(new)}`"
        return
    order, new_order = _positional(old), _positional(new)
    if order != new_order[: len(order)]:
        yield f"the order was `{' '.join(order)}`, and is now `{' '.join(new_order)}`"
    is_closed = CLOSED in old
    old, new = _parsed(old), _parsed(new)
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        now = new[name]
        if verb == "takes" and was.optional and not now.optional:
            yield f"{name} is now required"
        if verb == "gives" and now.optional and not was.optional:
            yield f"{name} may now be missing"
        if lost := was.values - now.values:
            yield f"{name} has lost {', '.join(sorted(lost))}"
        if verb == "gives" and (gained := now.values - was.values):
            yield f"{name} may now be {', '.join(sorted(gained))}, which old clients refuse"
    for name, now in new.items():
        if verb == "takes" and name not in old and not now.optional:
            yield f"{name} is new and required"
        if is_closed and name not in old:
            yield f"{name} is new, and old clients refuse it"


def _positional(members):
    count = members.index(END_OF_POSITIONAL) if END_OF_POSITIONAL in members else 0
    return list(_parsed(members[:count]))


def _parsed(members):
    parts = (each.partition("=") for each in members if each not in (CLOSED, END_OF_POSITIONAL))
    return {
        name.removesuffix("?"): Member(name.endswith("?"), set(values.split("|")) - {""})
        for name, _, values in parts
    }
