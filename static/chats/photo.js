// Attach, paste or take a photo. What it says goes into the box, for the student to check.
import { send } from "../site/post.js";

const CHECK = "Check that the box says what your page says, and correct it. Then send.";

export function photo(form, { onText, onError, onChange }) {
  const chooser = form.querySelector("[type=file]");
  const preview = form.querySelector("[data-photo]");
  const [image, status] = [preview.querySelector("img"), preview.querySelector("p")];
  const { url, largest, obstacle } = chooser.dataset;
  let latest = null;

  function show(picture) {
    latest = picture;
    form.elements.picture.value = picture?.id ?? "";
    preview.hidden = !picture;
    image.hidden = !picture?.url;
    if (picture?.url) image.src = picture.url;
    status.textContent = picture?.url ? CHECK : "Reading your photo…";
  }

  async function read(file) {
    onError(obstacle || (file.size > largest ? `That file is over ${largest / 2 ** 20} MB. Crop the photo first.` : ""));
    if (obstacle || file.size > largest) return;
    const [before, waiting, body] = [latest?.id && latest, {}, new FormData()];
    body.set("photo", file);
    show(waiting);
    try {
      const { text, ...picture } = await send(url, form, body, 180);
      if (latest !== waiting) return;
      show(picture);
      onText(text);
    } catch (failure) {
      if (latest === waiting) show(before);
      onError(failure.message);
    }
  }

  form.querySelector("[data-choose]").addEventListener("click", () => (obstacle ? onError(obstacle) : chooser.click()));
  chooser.addEventListener("change", () => {
    if (chooser.files[0]) read(chooser.files[0]);
    chooser.value = "";
  });
  form.elements.text.addEventListener("paste", ({ clipboardData: pasted }) => {
    // A word processor offers a picture of its text beside the text itself.
    if (pasted.files[0] && !pasted.getData("text/plain")) read(pasted.files[0]);
  });
  preview.querySelector("[data-remove]").addEventListener("click", () => {
    show(null);
    onChange();
    form.elements.text.focus();
  });

  return { show, current: () => (latest?.id ? latest : null) };
}
