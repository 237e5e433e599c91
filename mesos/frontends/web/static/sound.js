// Sounds, made on the spot so that there is nothing to download.

const [A4, D5, E5, F5, A5] = [440, 587.33, 659.26, 739.99, 880];

// Each note is [start, pitch, seconds, level], in a pentatonic scale so that sounds may overlap.
const SOUNDS = {
  turn: [
    [0, D5, 0.45, 0.6],
    [0.12, A5, 0.6, 0.6],
  ],
  hurry: [
    [0, A5, 0.15, 0.7],
    [0.18, A5, 0.15, 0.7],
    [0.36, A5, 0.3, 0.7],
  ],
  take: [
    [0, A4, 0.1, 0.25],
    [0, 190, 0.08, 0.3],
  ],
  chat: [[0, E5, 0.15, 0.25]],
  event: [
    [0, 147, 0.4, 0.8],
    [0.17, 147, 0.4, 0.8],
    [0.34, 110, 0.7, 0.8],
  ],
  over: [
    [0, A4, 0.3, 0.5],
    [0.14, D5, 0.3, 0.5],
    [0.28, E5, 0.3, 0.5],
    [0.42, F5, 0.3, 0.5],
    [0.56, A5, 1.2, 0.5],
  ],
};
const OVERTONES = [
  [1, 1],
  [3.9, 0.2],
];

let audio = null;

/** Browsers allow sound only after a tap or a key, and a phone withdraws that when it sleeps. */
export function allowSound() {
  audio ??= window.AudioContext ? new AudioContext() : null;
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** `volume` is from 0 to 1, and `delay` in milliseconds. */
export function play(name, volume, delay = 0) {
  if (!volume || audio?.state !== "running") return;
  for (const [start, pitch, seconds, level] of SOUNDS[name] ?? []) {
    const at = audio.currentTime + delay / 1000 + start;
    for (const [ratio, share] of OVERTONES) {
      const tone = new OscillatorNode(audio, { frequency: pitch * ratio });
      const gain = new GainNode(audio, { gain: 0 });
      gain.gain.setValueAtTime(0, at);
      gain.gain.linearRampToValueAtTime(0.6 * volume * level * share, at + 0.004);
      gain.gain.exponentialRampToValueAtTime(0.0001, at + seconds / Math.sqrt(ratio));
      tone.connect(gain).connect(audio.destination);
      tone.start(at);
      tone.stop(at + seconds);
    }
  }
}
