// Stands in for the chat page, and notes what the voice modules tell it.
import { face } from "/static/voice/face.js";
import { holdToTalk } from "/static/voice/hold.js";
import { Talk } from "/static/voice/talk.js";

const byId = (id) => document.getElementById(id);
Object.assign(window, { sent: [], cutIns: [], sounded: [], face: face(byId("face")) });

window.talk = new Talk({
  face: window.face,
  async send(recording) {
    const text = await (await fetch("/recordings", { method: "POST", body: recording })).text();
    sent.push(text);
    return text;
  },
  load: (id, index, signal) => fetch(`/clips/${index}`, { signal }),
  onCutIn: (id, howFar) => cutIns.push({ id, ...howFar }),
  onClip: (id, index) => index !== null && sounded.push(index),
  onNotice: (words) => (byId("notice").textContent = words),
  onSwitch: (isOn) => byId("talk").setAttribute("aria-pressed", isOn),
});
byId("talk").addEventListener("click", () => talk.start({ isHandsFree: true }));
holdToTalk(byId("hold"), { press: () => talk.press(), release: () => talk.release() });
