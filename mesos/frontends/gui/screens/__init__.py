"""Everything around a match: title, tables, lobby, rankings, guide and settings."""
