"""Pure decisions about placement: a snapshot goes in, a plan and its reasons come out.

`planner.decide` states a set's request as a `Problem`: filters say which nodes can take a machine
at all, and rules which arrangements are allowed. `search` tries `greedy`, asks `bounds` whether
more could fit, and only then calls `solver`. `reasons` explains what is left over, and `checker`
verifies a decision without using either search.

`relocation` moves placed machines, with `move_solver` as its exact search. `scale_up` and
`scale_down` size node groups by asking what the planner would do with other nodes.
"""
