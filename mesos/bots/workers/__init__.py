"""Worker processes, so that a thinking bot never holds up the reactor."""
