"""Synthesise the game's sounds into assets/sounds: python scripts/make_sounds.py"""

import math
import struct
import wave
from pathlib import Path
from random import Random

RATE = 22050
FOLDER = Path(__file__).parent.parent / "assets" / "sounds"
Samples = list[float]

# A pentatonic scale, so that sounds which overlap still agree.
D4, A4, D5, E5, FS5, A5 = 293.66, 440.0, 587.33, 659.26, 739.99, 880.0


def times(seconds: float) -> Samples:
    return [n / RATE for n in range(int(seconds * RATE))]


def wood(pitch: float, seconds: float) -> Samples:
    """A struck bar, whose overtones die sooner than its note."""
    overtones = ((1, 1, 6), (3.9, 0.25, 18), (9.2, 0.06, 40))
    return [
        min(1, t / 0.002)
        * sum(
            level * math.sin(math.tau * pitch * ratio * t) * math.exp(-decay * t / seconds)
            for ratio, level, decay in overtones
        )
        for t in times(seconds)
    ]


def drum(pitch: float, seconds: float) -> Samples:
    """A hide drum, whose pitch falls as the skin settles."""
    samples = []
    for t in times(seconds):
        phase = math.tau * pitch * (t + 0.02 * (1 - math.exp(-t / 0.03)))
        skin = math.sin(phase) + 0.5 * math.sin(phase * 2.3) * math.exp(-t * 14)
        samples.append(min(1, t / 0.003) * skin * math.exp(-6 * t / seconds))
    return samples


def flute(pitch: float, seconds: float) -> Samples:
    """A bone flute: nearly a pure tone, with breath and a growing vibrato."""
    chance, breath, samples = Random(pitch), 0.0, []
    for t in times(seconds):
        phase = math.tau * pitch * t + min(1, t * 2) * 0.6 * math.sin(math.tau * 5.5 * t)
        breath += (chance.uniform(-1, 1) - breath) * 0.2
        swell = min(1, t / 0.03) * min(1, (seconds - t) / (seconds * 0.6))
        samples.append(0.6 * swell * (math.sin(phase) + 0.18 * math.sin(2 * phase) + 0.1 * breath))
    return samples


def in_a_cave(notes: list[tuple[float, Samples]], peak: float) -> Samples:
    """Mix notes that start at the given times, with a few faint echoes."""
    echoes = ((0, 1), (0.053, 0.2), (0.101, 0.11), (0.167, 0.05))
    length = max(int((start + echoes[-1][0]) * RATE) + len(note) for start, note in notes)
    mixed = [0.0] * length
    for start, note in notes:
        for delay, level in echoes:
            for index, sample in enumerate(note, int((start + delay) * RATE)):
                mixed[index] += sample * level
    gain = peak / max(map(abs, mixed))
    return [sample * gain for sample in mixed]


def main() -> None:
    tune = [(0.14 * n, flute(pitch, 0.2)) for n, pitch in enumerate((A4, D5, E5, FS5))]
    beats = [(0.0, drum(110, 0.4)), (0.56, drum(98, 0.7)), (0.56, wood(D4, 0.9))]
    sounds = {
        "turn": in_a_cave([(0, wood(D5, 0.45)), (0.12, wood(A5, 0.6))], 0.6),
        "take": in_a_cave([(0, wood(A4, 0.1)), (0, drum(190, 0.08))], 0.45),
        "event": in_a_cave(
            [(0, drum(110, 0.4)), (0.17, drum(110, 0.4)), (0.34, drum(87, 0.7))], 0.8
        ),
        "victory": in_a_cave([*tune, (0.56, flute(A5, 1.0)), *beats], 0.7),
    }
    for name, samples in sounds.items():
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *(int(s * 32767) for s in samples)))


if __name__ == "__main__":
    main()
