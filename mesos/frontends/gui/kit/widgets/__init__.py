"""Buttons, fields, lists and dialogs. They know nothing of Mesos."""
