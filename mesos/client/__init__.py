"""What every client shares. A client draws `Client.model` and calls `Client`'s actions.

    client = make_client(reactor)           # from mesos.cli.wiring
    client.model.attach(view)               # an IClientView, told of every change
    client.attempt(client.connect("example.org", "tcp", "Ada"))
    client.attempt(client.turn.choose("hunter-1a"))
    await client.close()

Actions are coroutines that raise `Refusal`, whose text is for the player. Await one, or hand it
to `Client.attempt`, which runs it and puts any refusal in the log.

The network, each layer usable without those after it:
    connection   one link: HELLO, requests with ids and time-outs, the heartbeat
    session      sign-in, and rejoining with back-off; `tokens` keeps the proof of identity
    client       `Client`: an action for each command, saving records, preferences
    turn         `Client.turn`: stage, undo, confirm or abandon picks (`plan` is the value)
    practice     `Client.practice`: games against bots, hints and review
State:
    model        `Model`: link, place, tables, lobby, match, result, log, chat
    match        `MatchState`: position, history, presence, countdowns, result
    interfaces   `IClientView`, and what the command line supplies: `IHosting`, `IAdvisor`
    preferences  what is kept between runs; `files` says where
    records      how a saved match ended
Words, as pure functions, in `words`:
    cards        labels and glossary          events     the log
    foresight    forecasts, previews, plans, what is to come
    scores       ledger, score sheets, score by round, results
    tables       link, lobbies, presence, whose turn, pages of rankings
    guide        how to play
"""
