// Where the editor is: the view, the filters and the current literal. The browser's history keeps it.

const FILTERS = ["kind", "form", "pos", "score", "decision"];
const NO_FILTERS = { search: "", ...Object.fromEntries(FILTERS.map((filter) => [filter, "any"])) };

const place = {
  view: "overview", // or `queue`, `list`, or `word` for the senses of `word`
  word: "",
  ...NO_FILTERS,
  key: "", // of the current literal
  keyBeforeSearch: "",
  ticks: {}, // by key: false where the editor unticked a literal, else the outcome that it had when it was ticked
};

let isKeyHeld = false;

/** Browsers refuse to change their history as fast as a held key repeats, so this waits for the key to come up. */
function savePlace() {
  if (isKeyHeld) return;
  try {
    history.replaceState(place, "");
  } catch {
    // The next change saves it.
  }
}

/** Let Back return to the present place. */
function pushPlace() {
  savePlace();
  history.pushState(place, "");
}

function navigate(changes) {
  pushPlace();
  Object.assign(place, changes);
  showPlace();
}

function followHistory() {
  addEventListener("keydown", (event) => (isKeyHeld = event.repeat), { capture: true });
  addEventListener("keyup", () => {
    if (!isKeyHeld) return;
    isKeyHeld = false;
    savePlace();
  });
  addEventListener("popstate", () => {
    document.querySelector("dialog[open]")?.close();
    Object.assign(place, history.state);
    showPlace();
  });
  Object.assign(place, history.state);
}
