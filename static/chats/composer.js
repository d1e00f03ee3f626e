// The message box. Its text leaves only once the server has it.
import { dropDraft, loadDraft, saveDraft } from "../site/drafts.js";
import { send as sendBody } from "../site/post.js";
import "./enlarging.js";
import { palette } from "./palette.js";
import { photo } from "./photo.js";

const COMPOSING = 229; // Safari's only sign that an Enter belongs to the input method
const STILL_READING = gettext("Meno is still reading your photo. Check its text when it appears, then send.");

export function composer(form, onSent) {
  const { text: box, client_id: clientId } = form.elements;
  const error = form.querySelector(".error");
  const notice = form.querySelector("[data-notice]");
  const name = location.pathname;
  const showMaths = palette(form, box);
  const picture = form.elements.picture && photo(form, { onText: add, onChange: keep, onError: (words) => (error.textContent = words) });
  let isSending = false;
  let isDictated = false;

  function fit() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }

  function keep() {
    fit();
    showMaths();
    isDictated &&= Boolean(box.value);
    // The id is kept too: sent again after a reload, the same text is still one message.
    const draft = { text: box.value, id: clientId.value, picture: picture?.current(), isDictated };
    if (draft.text || draft.picture) saveDraft(name, draft);
    else dropDraft(name);
  }

  function add(text) {
    box.value = [box.value.trimEnd(), text].filter(Boolean).join("\n");
    keep();
    box.focus();
  }

  // The student checks these words and sends them. The reply is then spoken.
  function dictate(text) {
    isDictated = true;
    add(text);
  }

  function refuse(failure) {
    error.textContent = failure.message;
    notice.textContent = failure.cause?.notice ?? "";
  }

  // Spoken words go beside whatever is being typed. If they are refused, they join it in the box.
  async function say(text) {
    error.textContent = notice.textContent = "";
    try {
      onSent(await sendBody(form.action, form, new URLSearchParams({ text, is_spoken: "on" })));
    } catch (failure) {
      add(text);
      refuse(failure);
    }
  }

  async function send() {
    const text = box.value;
    if (picture?.isReading()) return void (error.textContent = STILL_READING);
    if (isSending || !text.trim()) return;
    error.textContent = notice.textContent = "";
    isSending = true;
    try {
      const [body, sentPicture] = [new URLSearchParams(new FormData(form)), picture?.current()];
      if (isDictated) body.set("is_spoken", "on");
      const answer = await sendBody(form.action, form, body);
      clientId.value = answer.nextId;
      if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
      if (sentPicture && picture.current() === sentPicture) picture.attach(null);
      keep();
      onSent(answer);
    } catch (failure) {
      refuse(failure);
    } finally {
      isSending = false;
    }
  }

  const draft = loadDraft(name);
  if (draft && !box.value) [box.value, clientId.value, isDictated] = [draft.text, draft.id, draft.isDictated];
  if (draft?.picture) picture?.attach(draft.picture);
  fit();
  showMaths();

  // The class has been resumed, so a refusal that is still showing is no longer true.
  document.addEventListener("news", ({ detail: news }) => news.isOpenAgain && (error.textContent = ""));
  box.addEventListener("input", keep);
  box.addEventListener("keydown", (event) => {
    // A phone's keyboard has no Shift+Enter, so there Enter breaks the line.
    if (matchMedia("(pointer: coarse)").matches && !event.ctrlKey && !event.metaKey) return;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === COMPOSING) return;
    event.preventDefault();
    send();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    box.focus();
    send();
  });
  // On a phone this would cover the page with the keyboard.
  if (matchMedia("(hover: hover)").matches) box.focus({ preventScroll: true });

  return { add, dictate, say };
}
