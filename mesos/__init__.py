"""Mesos over a network: rules, server, clients and bots."""

__version__ = "1.0.0"
