"""The parts of `train_bots.py`: compiled self-play, and the fitting of the network."""
