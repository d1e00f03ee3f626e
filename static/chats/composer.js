// The message box. Its text leaves only once the server has it.
import { dropDraft, loadDraft, saveDraft } from "../site/drafts.js";
import { post, send as sendBody } from "../site/post.js";
import { photo } from "./photo.js";

const COMPOSING = 229; // Safari's only sign that an Enter belongs to the input method

export function composer(form, onSent) {
  const { text: box, client_id: clientId } = form.elements;
  const error = form.querySelector(".error");
  const notice = form.querySelector("[data-notice]");
  const name = location.pathname;
  const picture = form.elements.picture && photo(form, { onText: add, onChange: keep, onError: (words) => (error.textContent = words) });
  let isSending = false;

  function fit() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }

  function keep() {
    fit();
    // The id is kept too: sent again after a reload, the same text is still one message.
    if (box.value) saveDraft(name, { text: box.value, id: clientId.value, picture: picture?.current() });
    else dropDraft(name);
  }

  function add(text) {
    box.value = [box.value.trimEnd(), text].filter(Boolean).join("\n");
    keep();
    box.focus();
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
    if (isSending || !text.trim()) return;
    error.textContent = notice.textContent = "";
    isSending = true;
    try {
      const answer = await post(form.action, form);
      clientId.value = answer.nextId;
      if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
      if (picture?.current()) picture.show(null);
      keep();
      onSent(answer);
    } catch (failure) {
      refuse(failure);
    } finally {
      isSending = false;
    }
  }

  const draft = loadDraft(name);
  if (draft && !box.value) [box.value, clientId.value] = [draft.text, draft.id];
  if (draft?.picture) picture?.show(draft.picture);
  fit();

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

  return { add, say };
}
