// The maths buttons of a box for a message or an answer, and the line that shows how typed maths will be read.
import { previewer } from "../site/preview.js";

const HAS_MATHS = /[+*/^=<>≤≥×÷√π_→²³½¼¾]|\d ?[-:]|- ?\d|\d[a-z(]|sqrt/;
const ENDS_IN_A_VALUE = /[\p{L}\d)]$/u;

// What each button puts before and after the caret. A selection becomes the top of a fraction, or goes under a root.
const WRITES = {
  fraction: (chosen, before) => (chosen ? [`(${chosen})/(`, ")"] : ENDS_IN_A_VALUE.test(before) ? ["/(", ")"] : ["(", ")/()"]),
  power: (chosen) => [chosen ? `(${chosen})^` : "^", ""],
  root: (chosen) => (chosen ? [`√(${chosen})`, ""] : ["√(", ")"]),
};

// Returns a function to call whenever the box's text has changed.
export function palette(form, box) {
  const [toggle, buttons, line] = ["[data-palette-toggle]", "[data-palette]", "[data-read-as]"].map((name) => form.querySelector(name));
  if (!toggle) return () => {};

  toggle.hidden = false;
  toggle.addEventListener("click", (event) => {
    buttons.hidden = !buttons.hidden;
    toggle.setAttribute("aria-expanded", !buttons.hidden);
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard && !buttons.hidden) buttons.firstElementChild.focus();
  });
  // Taking the focus from the box would close a phone's keyboard.
  for (const each of [toggle, buttons]) each.addEventListener("mousedown", (event) => event.preventDefault());

  buttons.addEventListener("click", ({ target }) => {
    const name = target.closest("button")?.value;
    if (!name) return;
    const { selectionStart: start, selectionEnd: end, value } = box;
    const chosen = value.slice(start, end);
    const [before, after] = WRITES[name]?.(chosen, value.slice(0, start)) ?? [chosen + name, ""];
    box.setRangeText(before + after, start, end);
    box.focus();
    box.setSelectionRange(start + before.length, start + before.length);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  const preview = previewer(form, line.dataset.readAs, (html) => (line.innerHTML = html));
  return () => preview(HAS_MATHS.test(box.value) ? box.value : "");
}
