"""The client's core: the link to a server, the model of what it has said, and turn planning.

It has no files, no sockets and no words: `mesos.presentation` puts what it knows before a player.
"""
