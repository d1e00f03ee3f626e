// Tells the student's voice from the room's noise and from the tutor's own, by loudness. Lengths are in frames.
export const FRAMES_A_SECOND = 50;

const QUIETEST_VOICE = 0.01;
const OVER_NOISE = 3;
const NOISE_MEMORY = 150;
const ONSET = { loud: 5, of: 7 }; // more than a click, and soon enough to stop the tutor within 200 ms

const ECHO_DELAY = 25; // at most, as from a Bluetooth speaker
const ECHO_MEMORY = 250;
const ECHO_LESSON = 30; // until the tutor has been heard for so long, any sound may be its echo
const LEAST_ECHO = 0.05;
const OVER_ECHO = 2.2;
const CLEAR_TUTOR = 0.03;

function remember(list, value, length) {
  list.push(value);
  if (list.length > length) list.shift();
}

const quantile = (list, share) => [...list].sort((a, b) => a - b)[Math.floor(list.length * share)];

export class Ear {
  quietFor = 0;
  #levels = [];
  #tutorLevels = [];
  #echoes = []; // how much of the tutor's voice came back, which echo cancellation lessens but does not end
  #latest = [];

  get hearsVoice() {
    return this.#latest.filter(Boolean).length >= ONSET.loud;
  }

  hear(level, tutorLevel) {
    remember(this.#levels, level, NOISE_MEMORY);
    remember(this.#tutorLevels, tutorLevel, ECHO_DELAY);
    // Even steady talk has gaps, and they show the room.
    const noise = quantile(this.#levels, 0.1);
    const tutor = Math.max(...this.#tutorLevels);
    const overRoom = Math.max(QUIETEST_VOICE, noise * OVER_NOISE);
    const isLoud = level > Math.max(overRoom, this.#overEcho(tutor));

    remember(this.#latest, isLoud, ONSET.of);
    this.quietFor = level > overRoom * 0.7 ? 0 : this.quietFor + 1;
    // Learning from a loud frame would let the student's voice raise its own bar.
    if (tutorLevel > CLEAR_TUTOR && !isLoud) remember(this.#echoes, Math.max(0, level - noise) / tutor, ECHO_MEMORY);
  }

  #overEcho(tutor) {
    if (tutor < 0.001) return 0;
    if (this.#echoes.length < ECHO_LESSON) return Infinity;
    return Math.max(LEAST_ECHO, quantile(this.#echoes, 0.9)) * tutor * OVER_ECHO;
  }
}
