"""The rules. No Discord, database, clock or global random generator."""
