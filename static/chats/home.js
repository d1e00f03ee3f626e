import { composer } from "./composer.js";

const { add } = composer(document.querySelector(".composer"), ({ url }) => location.assign(url));

for (const starter of document.querySelectorAll("[data-starter]")) {
  starter.addEventListener("click", () => add(starter.textContent));
}
