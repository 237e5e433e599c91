"""Mesos over a network: rules, server, clients and bots."""

__version__ = "1.1.0"
