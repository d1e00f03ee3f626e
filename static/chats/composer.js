// The message box. Its text leaves only once the server has it.
import { dropDraft, loadDraft, saveDraft } from "../site/drafts.js";
import { post } from "../site/post.js";

const COMPOSING = 229; // Safari's only sign that an Enter belongs to the input method

export function composer(form, onSent) {
  const { text: box, client_id: clientId } = form.elements;
  const error = form.querySelector(".error");
  const notice = form.querySelector("[data-notice]");
  const name = location.pathname;
  let isSending = false;

  function fit() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }

  function keep() {
    fit();
    // The id is kept too: sent again after a reload, the same text is still one message.
    if (box.value) saveDraft(name, { text: box.value, id: clientId.value });
    else dropDraft(name);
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
      keep();
      onSent(answer);
    } catch (failure) {
      error.textContent = failure.message;
      notice.textContent = failure.cause?.notice ?? "";
    } finally {
      isSending = false;
    }
  }

  const draft = loadDraft(name);
  if (draft && !box.value) [box.value, clientId.value] = [draft.text, draft.id];
  fit();

  box.addEventListener("input", keep);
  box.addEventListener("keydown", (event) => {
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

  return (text) => {
    box.value = text;
    keep();
    box.focus();
  };
}
