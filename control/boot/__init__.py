"""The boot server: profiles, their templates, and the course of each boot."""
