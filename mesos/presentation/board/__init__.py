"""What a client with pictures shows of a match, apart from where on the screen it goes.

beats       a move's events, cut into the steps of an animation
playback    the queue of beats that are still to be shown, and their pace
scene       the board at one moment, with the player's staged picks
log         the log beside the board, which keeps step with the beats
unseen      the cards that are still to come
chapters    the guide, with pictures
count_up    the final score, a row at a time
pictograms  what a card or tile does, in figures and icons
"""
