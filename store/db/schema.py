"""The tables as SQLAlchemy Core objects, which cost a third of the ORM's CPU."""

from sqlalchemy import Table
from sqlmodel import SQLModel

from ...models import tables

metadata = SQLModel.metadata


def _table(model: type[SQLModel]) -> Table:
    return vars(model)["__table__"]


boots = _table(tables.Boots)
change_log = _table(tables.ChangeLog)
changes = _table(tables.Changes)
claims = _table(tables.Claims)
clusters = _table(tables.Clusters)
counters = _table(tables.Counters)
credentials = _table(tables.Credentials)
dead_letters = _table(tables.DeadLetters)
definitions = _table(tables.Definitions)
events = _table(tables.Events)
former_names = _table(tables.FormerNames)
hardware_logs = _table(tables.HardwareLogs)
hook_calls = _table(tables.HookCalls)
leases = _table(tables.Leases)
logins = _table(tables.Logins)
machine_sets = _table(tables.MachineSets)
machines = _table(tables.Machines)
node_groups = _table(tables.NodeGroups)
node_health = _table(tables.NodeHealth)
nodes = _table(tables.Nodes)
operations = _table(tables.Operations)
outages = _table(tables.Outages)
pauses = _table(tables.Pauses)
power_starts = _table(tables.PowerStarts)
replies = _table(tables.Replies)
savings = _table(tables.Savings)
schedules = _table(tables.Schedules)
sealed_manifests = _table(tables.SealedManifests)
sources = _table(tables.Sources)
tallies = _table(tables.Tallies)
tokens = _table(tables.Tokens)
usage = _table(tables.Usage)
webhook_cursors = _table(tables.WebhookCursors)
workers = _table(tables.Workers)
