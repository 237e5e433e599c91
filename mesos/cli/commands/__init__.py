"""One module for each subcommand of `mesos`."""
