// The helpfulness slider names its band as it moves, and warns at the top.
export function slider(root) {
  const input = root.querySelector("input");
  const bands = [...root.querySelectorAll("option")];

  function show() {
    const level = input.valueAsNumber;
    const band = bands.findLast((option) => level >= Number(option.value)).dataset.name;
    root.querySelector("[data-level]").textContent = level;
    root.querySelector("[data-band]").textContent = band;
    root.querySelector("[data-warning]").hidden = level < Number(input.max);
    input.setAttribute("aria-valuetext", `${level}: ${band}`);
  }

  input.addEventListener("input", show);
  show();
  return (level) => {
    input.value = level;
    show();
  };
}
