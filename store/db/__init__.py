"""Connections, transactions and statements, on PostgreSQL or SQLite."""
