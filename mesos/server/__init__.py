"""Sessions, the router and the phase controllers. Nothing here knows of a network."""
