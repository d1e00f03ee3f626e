import { palette } from "../chats/palette.js";

const box = document.querySelector("[name=answer]");
const showMaths = palette(box.form, box);
box.addEventListener("input", showMaths);
showMaths();
