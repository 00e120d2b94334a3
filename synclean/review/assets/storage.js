// The editor's work, kept in the browser under this report's own name.

const STORAGE_KEY = `synclean:1:${document.documentElement.dataset.report}`;

/** A map that survives a reload, follows other tabs with the same report, and can undo. */
class SavedMap {
  #entries = new Map();
  #history = [];

  constructor(changedElsewhere) {
    this.#load();
    addEventListener("storage", (event) => {
      if (event.key !== STORAGE_KEY) return;
      this.#load();
      changedElsewhere();
    });
    addEventListener("beforeunload", (event) => {
      if (!byId("unsaved").hidden && this.#history.length) event.preventDefault();
    });
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  get(key) {
    return this.#entries.get(key);
  }

  entries() {
    return this.#entries.entries();
  }

  /** Set these [key, value] pairs as one step. An undefined value removes its key. `note` comes back from `undo`. */
  update(pairs, note) {
    this.#history.push({ note, pairs: pairs.map(([key]) => [key, this.get(key)]) });
    this.#write(pairs);
  }

  undo() {
    const step = this.#history.pop();
    this.#write(step.pairs);
    return step.note;
  }

  #load() {
    try {
      this.#entries = new Map(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]"));
    } catch {
      byId("unsaved").hidden = false;
    }
  }

  #write(pairs) {
    for (const [key, value] of pairs) {
      if (value === undefined) this.#entries.delete(key);
      else this.#entries.set(key, value);
    }
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify([...this.#entries]));
      byId("unsaved").hidden = true;
    } catch {
      byId("unsaved").hidden = false;
    }
  }
}
