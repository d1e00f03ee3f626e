// Unsent text lives in this tab alone, and no longer than the sign-in that wrote it.
const prefix = `draft:${document.body.dataset.signIn}:`;

// Storage may be turned off or full; the box still works then.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const loadDraft = (name) => withStorage((store) => JSON.parse(store.getItem(prefix + name)));
export const saveDraft = (name, draft) => withStorage((store) => store.setItem(prefix + name, JSON.stringify(draft)));
export const dropDraft = (name) => withStorage((store) => store.removeItem(prefix + name));

export function clearDrafts({ keepOwn = false } = {}) {
  withStorage((store) => {
    for (const key of Object.keys(store)) {
      if (key.startsWith("draft:") && !(keepOwn && key.startsWith(prefix))) store.removeItem(key);
    }
  });
}
