// The editor's work, kept in the browser.

const STORAGE_KEY = `synclean:1:${document.documentElement.dataset.report}`;

// If a page uses its storage before Chromium has taken note of the page, it gets an empty one, and all that it saves is
// lost without an error. Making an object URL waits for the browser, so it must come before any use of the storage.
URL.revokeObjectURL(URL.createObjectURL(new Blob()));

/** The value under a name in the browser's storage; undefined if there is none, or no storage. */
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the browser took it: its storage may be full or switched off. */
function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function rememberedNames() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** A map that survives a reload, follows other tabs that use the same `name`, and can undo. */
class SavedMap {
  #name;
  #entries = new Map();
  #unsaved = new Map();
  #history = [];

  /** How many keys the last `undo` left alone, because another tab had changed them since. */
  keptByUndo = 0;

  constructor(changedElsewhere, name = STORAGE_KEY) {
    this.#name = name;
    this.#load();
    addEventListener("storage", (event) => {
      if (event.key !== name) return;
      this.#load();
      changedElsewhere();
    });
    // A page that comes back by Back or Forward has heard no storage events meanwhile.
    addEventListener("pageshow", (event) => {
      if (!event.persisted) return;
      this.#load();
      changedElsewhere();
    });
    addEventListener("beforeunload", (event) => {
      if (!this.isSaved) event.preventDefault();
    });
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  get(key) {
    return this.#entries.get(key);
  }

  entries() {
    return this.#entries.entries();
  }

  /** Set these [key, value] pairs as one step. An undefined value removes its key. `note` comes back from `undo`. */
  update(pairs, note) {
    this.#load();
    this.#history.push({ note, changes: pairs.map(([key, after]) => ({ key, before: this.get(key), after })) });
    this.#write(pairs);
  }

  /** As `update`, but not a step to undo. */
  set(pairs) {
    this.#load();
    this.#write(pairs);
  }

  undo() {
    const { note, changes } = this.#history.pop();
    this.#load();
    const own = changes.filter(({ key, after }) => JSON.stringify(this.get(key)) === JSON.stringify(after));
    this.keptByUndo = changes.length - own.length;
    this.#write(own.map(({ key, before }) => [key, before]));
    return note;
  }

  /** Every write starts with this, so that it does not erase what another tab has just saved. */
  #load() {
    this.#entries = new Map(recall(this.#name));
    this.#takeUnsaved();
  }

  #takeUnsaved() {
    for (const [key, value] of this.#unsaved) {
      if (value === undefined) this.#entries.delete(key);
      else this.#entries.set(key, value);
    }
  }

  #write(pairs) {
    for (const [key, value] of pairs) this.#unsaved.set(key, value);
    this.#takeUnsaved();
    if (remember(this.#name, [...this.#entries])) this.#unsaved.clear();
    byId("unsaved").hidden = this.isSaved;
  }
}
