// Shows the trial model's download until it is ready.
const line = document.querySelector("[data-model-status]");
const bar = line.querySelector("progress");

async function poll() {
  try {
    const status = await (await fetch(line.dataset.modelStatus, { credentials: "omit" })).json();
    line.hidden = status.ready;
    if (status.ready) return;
    line.querySelector("[data-detail]").textContent = status.detail;
    if (status.fraction === null) bar.removeAttribute("value");
    else bar.value = status.fraction;
  } catch {
    // The page has its own notice for a lost connection.
  }
  setTimeout(poll, 1500);
}

if (!line.hidden) poll();
