"""The game's server. Nothing here knows of a network. Each layer imports only those below it:

server.py       the whole, as its transports and its host see it
sessions/       connections, signing in, and routing each command
tables/         which tables there are, and how a player gets to one
lobby/ match/   one table, before and after the deal
the rest        what all of those share
"""
