"""A cluster's planning round, and the operations that it carries out."""
