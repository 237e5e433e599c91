"""The phases before a match: choosing a table, and gathering at one."""
