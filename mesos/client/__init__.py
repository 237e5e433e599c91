"""What every front end shares. A front end draws `Client.model` and calls `Client`'s actions.

Actions are coroutines that raise `Refusal`. Await one, or hand it to `Client.attempt`, which runs
it and puts any refusal in the log.
"""
