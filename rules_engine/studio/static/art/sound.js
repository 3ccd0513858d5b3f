// Sounds for what happens: a maker's files, or else a few notes on one of the built-in voices.

// Each voice is its waveform, how long a note rings, and an overtone as [ratio, loudness].
const VOICES = {
  bell: ["sine", 0.45, [2.76, 0.25]],
  pluck: ["triangle", 0.22, [2, 0.3]],
  wood: ["sine", 0.09, [4.1, 0.5]],
  chip: ["square", 0.12, [0.5, 0.4]],
};
// Semitones from the A above middle C, and how loud.
const TUNES = {
  move: [[-14], 0.5],
  turn: [[-2], 0.2],
  match: [[0, 7], 0.7],
  refuse: [[-19, -20], 0.5],
  win: [[3, 7, 10, 15, 19], 0.7],
  lose: [[-2, -6, -9, -14], 0.6],
};
const SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19]; // by the link of the chain
const BETWEEN_NOTES = 0.07; // seconds
const MUTED = "rules-engine:muted";

class Sound {
  #theme = {};
  #context = null;
  #files = new Map(); // by address
  #music = null; // its `address`, and its `source` once it plays
  #muted = false;

  constructor() {
    try {
      this.#muted = Boolean(localStorage.getItem(MUTED));
    } catch {
      // Storage is switched off.
    }
    document.addEventListener("visibilitychange", () => this.#follow());
  }

  get muted() {
    return this.#muted;
  }

  set muted(muted) {
    this.#muted = muted;
    this.wake();
    try {
      localStorage.setItem(MUTED, muted ? "yes" : "");
    } catch {
      // As above.
    }
  }

  /** Its files are whole addresses. */
  use(theme) {
    this.#theme = theme;
    this.#follow();
  }

  /** A browser allows sound only once the player has done something. */
  wake() {
    if (!this.#muted) this.#context ??= new AudioContext();
    this.#follow();
  }

  /** It climbs with the `link` of a chain. */
  async play(event, link = 1) {
    if (this.#muted || this.#context?.state !== "running") return;
    const rise = SCALE[Math.min(link, SCALE.length) - 1];
    const own = this.#theme.sounds?.[event];
    const buffer = own && (await this.#decoded(own));
    if (buffer) return this.#start(buffer, { detune: 100 * rise }, 0.9);
    const [notes, loudness] = TUNES[event];
    notes.forEach((note, index) => this.#note(note + rise, index * BETWEEN_NOTES, loudness));
  }

  async #follow() {
    const [context, { music, sounds = {} }] = [this.#context, this.#theme];
    if (!context) return;
    if (this.#muted || document.hidden) return context.suspend();
    if (context.state !== "running") context.resume();
    for (const address of Object.values(sounds)) this.#decoded(address);
    if (music === this.#music?.address) return;
    this.#music?.source?.stop();
    const playing = (this.#music = { address: music });
    const buffer = music && (await this.#decoded(music));
    if (buffer && playing === this.#music)
      playing.source = this.#start(buffer, { loop: true }, 0.4);
  }

  /** Null for a file that this browser cannot play. */
  #decoded(address) {
    const decode = async () =>
      this.#context.decodeAudioData(await (await fetch(address)).arrayBuffer());
    if (!this.#files.has(address))
      this.#files.set(
        address,
        decode().catch(() => null),
      );
    return this.#files.get(address);
  }

  #start(buffer, options, gain) {
    const source = new AudioBufferSourceNode(this.#context, { buffer, ...options });
    source.connect(new GainNode(this.#context, { gain })).connect(this.#context.destination);
    source.start();
    return source;
  }

  #note(semitones, delay, loudness) {
    const context = this.#context;
    const [type, ring, overtone] = VOICES[this.#theme.voice ?? "bell"];
    const at = context.currentTime + delay;
    for (const [ratio, share] of [[1, 1], overtone]) {
      const frequency = 440 * 2 ** (semitones / 12) * ratio;
      const tone = new OscillatorNode(context, { type, frequency });
      const volume = new GainNode(context, { gain: 0 });
      const peak = (type === "square" ? 0.07 : 0.22) * loudness * share;
      volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(peak, at + 0.005);
      volume.gain.exponentialRampToValueAtTime(0.001, at + ring);
      tone.connect(volume).connect(context.destination);
      tone.start(at);
      tone.stop(at + ring);
    }
  }
}

export const sound = new Sound();
