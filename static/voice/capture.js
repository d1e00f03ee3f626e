// Runs on the audio thread. Input 0 is the microphone and input 1 the tutor's voice, so their levels are in step.
const FRAME = 0.02; // seconds

class Capture extends AudioWorkletProcessor {
  samples = new Float32Array(Math.round(sampleRate * FRAME));
  filled = 0;
  energy = 0;
  tutorEnergy = 0;
  isOpen = true;

  constructor() {
    super();
    this.port.onmessage = () => (this.isOpen = false);
  }

  process([[microphone], [tutor]]) {
    microphone?.forEach((sample, index) => {
      this.samples[this.filled++] = sample;
      this.energy += sample ** 2;
      this.tutorEnergy += (tutor?.[index] ?? 0) ** 2;
      if (this.filled < this.samples.length) return;
      const [level, tutorLevel] = [this.energy, this.tutorEnergy].map((sum) => Math.sqrt(sum / this.filled));
      this.port.postMessage({ samples: this.samples, level, tutorLevel });
      this.filled = this.energy = this.tutorEnergy = 0;
    });
    return this.isOpen;
  }
}

registerProcessor("capture", Capture);
