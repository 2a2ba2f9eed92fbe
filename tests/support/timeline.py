"""What the simulator's log says of the servers over time."""


def most_off_at_once(transitions):
    """Of servers that were all on when the log began."""
    off, most = set(), 0
    for change in transitions:
        off = off - {change.node} if change.after == "On" else off | {change.node}
        most = max(most, len(off))
    return most


def fewest_on_at_once(transitions, on_at_first):
    on = set(on_at_first)
    fewest = len(on)
    for change in transitions:
        on = on | {change.node} if change.after == "On" else on - {change.node}
        fewest = min(fewest, len(on))
    return fewest
