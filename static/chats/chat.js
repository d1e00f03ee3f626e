import { extend, patch, remember } from "../site/parts.js";
import { post } from "../site/post.js";
import { composer } from "./composer.js";
import { controls } from "./controls.js";
import { draftPane } from "./draft.js";
import { editor } from "./editor.js";
import { follow } from "./scrolling.js";
import { talking } from "./talking.js";

const USUAL_WAIT = 15_000;
const ROOM_FOR_A_REPLY = 200; // pixels

const byId = (id) => document.getElementById(id);
const transcript = byId("transcript");
const box = document.querySelector(".composer");

remember([...transcript.children, ...["chat-title", "focus-line", "problem-details", "standing", "record", "run"].map(byId).filter(Boolean)]);
const answering = byId("actions").elements.turn;
let patience;
awaitWords(Boolean(answering.value));

const wide = matchMedia("(width >= 62rem)");
wide.addEventListener("change", foldPanels);
foldPanels();

const toEnd = follow(byId("scroll"), transcript, byId("latest"));
const showControls = byId("controls") && controls(byId("controls"));
const messages = composer(box, () => {
  if (!wide.matches && byId("scroll").clientHeight < ROOM_FOR_A_REPLY) foldPanels();
  toEnd();
});
const showDraft = draftPane();
const showEditor = editor(byId("editor"));
const showFace = byId("face") && talking(box, messages);

document.addEventListener("news", ({ detail: news }) => {
  if (news.grows) {
    extend(byId(`prose-${news.grows}`), news.html, news.depth);
    return awaitWords(true);
  }
  patch(news.html, transcript);
  showDraft();
  showEditor();
  if (String(news.answering ?? "") !== answering.value) awaitWords(news.isBusy);
  answering.value = news.answering ?? "";
  document.title = `${news.title} · Meno`;
  if (news.controls) showControls?.(news.controls);
  showActivity(news.isBusy);
  showFace?.(news);
});

// With the focus nowhere, these keys would try to scroll the page, which fits the window.
addEventListener("keydown", ({ key, target }) => {
  if ([" ", "PageUp", "PageDown"].includes(key) && target.matches("body, main")) transcript.focus({ preventScroll: true });
});

// Says so when a reply has had no new words for a while.
function awaitWords(isBusy) {
  clearTimeout(patience);
  byId("slow").hidden = true;
  if (isBusy && byId("stop")) patience = setTimeout(() => (byId("slow").hidden = false), USUAL_WAIT);
}

function foldPanels() {
  for (const panel of document.querySelectorAll("[data-open-when-wide]")) panel.open = wide.matches;
}

function showActivity(isBusy) {
  const [activity, stop] = [byId("activity"), byId("stop")];
  const words = isBusy ? activity.dataset.busy : "";
  if (activity.textContent !== words) activity.textContent = words;
  if (!stop) return;
  if (!isBusy && document.activeElement === stop) box.elements.text.focus();
  stop.hidden = !isBusy;
}

// Buttons in the live parts all post this one form, which holds the CSRF token.
byId("actions").addEventListener("submit", async (event) => {
  event.preventDefault();
  const error = byId("action-error");
  error.textContent = "";
  if (transcript.contains(event.submitter)) box.elements.text.focus(); // the button is about to go
  await post(event.submitter.formAction, event.target).catch((failure) => (error.textContent = failure.message));
});
