// Joins the microphone, the speaker and the face to this chat.
import { send } from "../site/post.js";
import { face as makeFace } from "../voice/face.js";
import { holdToTalk } from "../voice/hold.js";
import { Talk } from "../voice/talk.js";

const byId = (id) => document.getElementById(id);
const isCompleted = () => Boolean(byId("focus-line").querySelector(".badge--completed"));

// Returns a function that takes each piece of news.
export function talking(form, say) {
  const face = makeFace(byId("face"));
  const button = byId("talk");
  const tell = (words) => (byId("action-error").textContent = words);
  let [isOn, isHandsFree, isBusy, captions, wasCompleted] = [false, false, false, [], isCompleted()];

  const showTyped = () => !isOn && face.show(isBusy ? "thinking" : "waiting");
  const at = (path) => button.dataset.url + path;
  const talk = new Talk({
    face,
    async send(recording) {
      const { text } = await send(at("recordings/"), form, recording, 90);
      if (text) await say(text);
      return text;
    },
    load: (id, index, signal) => fetch(at(`${id}/${index}/`), { signal }),
    onCutIn: (id, { heard }) => send(at(`${id}/cut-in/`), form, new URLSearchParams({ heard })).catch(({ message }) => tell(message)),
    onClip: (id, index) => (byId("caption").textContent = captions[index] ?? ""),
    onNotice: tell,
    onSwitch(isNowOn) {
      isOn = isNowOn;
      if (isOn) prepare();
      else setHandsFree(false);
      form.elements.is_spoken.value = isOn ? "on" : "";
      queueMicrotask(showTyped);
    },
  });

  function setHandsFree(isNow) {
    isHandsFree = isNow;
    button.setAttribute("aria-pressed", isNow);
  }

  async function prepare() {
    try {
      const { isReady, detail } = await send(at(""), form);
      if (!isReady && isOn) setTimeout(prepare, 1500);
      if (!isReady || byId("caption").dataset.waiting) byId("caption").textContent = isReady || !isOn ? "" : detail;
      byId("caption").dataset.waiting = isReady ? "" : "yes";
    } catch (failure) {
      talk.end();
      tell(failure.message);
    }
  }

  if (button) {
    button.addEventListener("click", async () => {
      if (!isHandsFree) return setHandsFree(await talk.start({ isHandsFree: true }));
      talk.cutIn();
      talk.end();
    });
    holdToTalk(byId("hold"), { press: () => talk.press(), release: () => talk.release() });
    byId("stop").addEventListener("click", () => talk.cutIn());
  }

  return (news) => {
    isBusy = news.isBusy;
    if (news.voice) {
      captions = news.voice.captions;
      talk.hear({ ...news.voice, clips: captions.length });
    }
    showTyped();
    if (isCompleted() && !wasCompleted) face.please();
    wasCompleted = isCompleted();
  };
}
