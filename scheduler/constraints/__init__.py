"""What may go where: filters on single nodes, rules on arrangements, and a set's policy."""
