"""Pure decisions about placement: a snapshot goes in, a plan and its reasons come out.

`planner.decide` states a set's request as a `Problem` (`constraints`), finds nodes for it
(`search`), and explains what is left over (`diagnosis`). `checker` verifies a decision without
using any search. `joint_planner` plans several sets together, and `backlog` remembers which pending
sets need not be planned again.

`moves` relocates placed machines, `node_groups` sizes node groups, `reports` and `capacity` answer
questions,
and `validation` checks manifests against each other.
"""
