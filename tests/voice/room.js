// A microphone in a room that the test controls. Nothing cancels the echo here, which is the worst case.
const room = new AudioContext();
const heard = room.createMediaStreamDestination();
navigator.mediaDevices.getUserMedia = async () => {
  await room.resume();
  const silence = new ConstantSourceNode(room, { offset: 0 });
  silence.connect(heard);
  silence.start();
  return (window.stream = heard.stream.clone());
};

window.sayInRoom = async (name, { gain = 1, loop = false } = {}) => {
  const buffer = await room.decodeAudioData(await (await fetch(`/room/${name}`)).arrayBuffer());
  const source = new AudioBufferSourceNode(room, { buffer, loop });
  source.connect(new GainNode(room, { gain })).connect(heard);
  source.start();
  window.saidAt = performance.now();
};

window.echo = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  start.call(this);
  if (this.context === room) return;
  const copy = new AudioBufferSourceNode(room, { buffer: this.buffer });
  copy.connect(new GainNode(room, { gain: echo })).connect(new DelayNode(room, { delayTime: 0.08 })).connect(heard);
  copy.start();
  this.stop = () => {
    window.stoppedAt = performance.now();
    for (const source of [this, copy]) AudioBufferSourceNode.prototype.stop.call(source);
  };
};
