"""Running a server on a machine: options, ports, certificates and administration."""
