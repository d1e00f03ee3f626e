// Moving the slider means that the level above is no longer followed.
import { slider } from "../site/slider.js";

const root = document.querySelector(".level");

slider(root.querySelector("[data-slider]"));
root.querySelector("[type=range]").addEventListener("input", () => (root.querySelector("[name=follows]").checked = false));
