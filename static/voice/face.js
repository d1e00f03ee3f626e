// The face in templates/voice/_face.html. It tells whose turn it is.
const PLEASURE = 2500; // milliseconds
const LOUD = 0.22;
const HIDDEN = "face-hidden";

export function face(root) {
  const [label, drawing, toggle] = [".face__label", "svg", "button"].map((part) => root.querySelector(part));
  const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
  let [state, loudness, pleasure, frame, level] = ["waiting", null, null, null, 0];

  function draw() {
    root.dataset.state = pleasure ? "pleased" : state;
    label.textContent = label.dataset[root.dataset.state];
    frame ??= requestAnimationFrame(follow);
  }

  function follow() {
    const moves = loudness && !prefersStill.matches && !drawing.hasAttribute("hidden");
    level = moves ? (level + Math.min(1, loudness() / LOUD)) / 2 : 0;
    root.style.setProperty("--level", level.toFixed(2));
    frame = moves ? requestAnimationFrame(follow) : null;
  }

  // The label stays: it is the only sign that the microphone is listening.
  function hide(isHidden) {
    drawing.toggleAttribute("hidden", isHidden);
    toggle.textContent = isHidden ? toggle.dataset.show : toggle.dataset.hide;
    draw();
  }

  toggle.addEventListener("click", () => {
    const isHidden = !drawing.hasAttribute("hidden");
    hide(isHidden);
    withStorage((store) => store.setItem(HIDDEN, isHidden));
  });
  hide(withStorage((store) => store.getItem(HIDDEN)) === "true");

  return {
    // `level` gives the loudness now, for the mouth or the ears to follow.
    show(next, level = null) {
      [state, loudness] = [next, level];
      draw();
    },
    please() {
      clearTimeout(pleasure);
      pleasure = setTimeout(() => {
        pleasure = null;
        draw();
      }, PLEASURE);
      draw();
    },
  };
}

// Storage may be turned off or full.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
