// Keeps a page's [data-live] parts as the server last rendered them. New parts go into [data-live-list].
import { patch, remember } from "./parts.js";

const list = document.querySelector("[data-live-list]");

remember([...document.querySelectorAll("[data-live]"), ...(list?.children ?? [])]);
document.addEventListener("news", ({ detail: news }) => patch(news.html, list));
