// What both pages share: their data, making elements, questions and keys.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RIGHT_TO_LEFT_RUN = new RegExp(`(${RIGHT_TO_LEFT}+(?: ${RIGHT_TO_LEFT}+)*)`);

/** An element. Strings among its children become text, never markup; null and false are left out. */
function el(tag, attributes = {}, ...children) {
  const isDrawn = tag === "svg" || tag === "path";
  const node = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

/** Text in the data's language, kept from reordering what stands around it. */
const foreign = (text) => el("bdi", { lang: data.lang }, text);

/** An English sentence that may quote right-to-left words. */
const mixed = (text) => text.split(RIGHT_TO_LEFT_RUN).map((part, place) => (place % 2 ? foreign(part) : part));

/** By most of its letters: a line of Arabic may well start with a Latin name. */
function directionOf(text) {
  const rightToLeft = text.match(new RegExp(RIGHT_TO_LEFT, "g"))?.length ?? 0;
  return rightToLeft && 2 * rightToLeft > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}

// Letters that Unicode does not take apart, as people type them on a plain keyboard.
const PLAIN_LETTERS = {
  œ: "oe",
  æ: "ae",
  ß: "ss",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
  "\u0640": "",
  "’": "'",
  _: " ",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

/** For searching, which should find `été`, `œil` and pointed Hebrew from a plain keyboard. */
const searchable = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter]);

function say(...parts) {
  byId("status").className = "";
  byId("status").replaceChildren(...el("span", {}, parts).childNodes);
}

function complain(message) {
  say(message);
  byId("status").className = "problem";
}

/** Ask for the value of an input or select element. `answered` is not called if the question is cancelled. */
function ask(title, hint, field, answered) {
  const dialog = byId("question");
  byId("question-title").replaceChildren(...title);
  byId("question-hint").textContent = hint;
  byId("question-field").replaceChildren(field);
  field.setAttribute("aria-labelledby", "question-title");
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || field.tagName !== "SELECT") return;
    event.preventDefault();
    field.form.requestSubmit();
  });
  field.form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    answered(field.value.replace(/[\u0000-\u001f]/g, " ").trim());
  };
  dialog.showModal();
  field.focus();
}

function askText(title, hint, value, answered) {
  const field = el("input", { type: "text", dir: "auto", lang: data.lang, required: "required", value });
  ask(title, hint, field, (text) => text && answered(text));
  field.setSelectionRange(value.length, value.length);
}

function showHelp() {
  byId("about").showModal();
  byId("about-title").focus();
}

/** On a Cyrillic, Arabic or Hebrew keyboard, a key stands for the Latin letter in its place. */
function keyOf(event) {
  const letter = /^Key([A-Z])$/.exec(event.code)?.[1];
  const isForeign = /[^\u0000-\u007f]/.test(event.key) || event.key === "Process";
  return isForeign && letter ? letter.toLowerCase() : event.key.toLowerCase();
}

/** Give each button, by its id, its action, and add the action to `commands` under the button's key. */
function bindButtons(commands, actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", action);
    commands[byId(id).getAttribute("aria-keyshortcuts")] = action;
  }
}

/** One gesture of the mouse or a finger does one thing, and leaves the keys with the list. */
function guardPointer(focusHome) {
  const guard = (event) => {
    const button = event.target.closest("button");
    if (!button || !event.detail) return;
    // The second click of a double click would act on something that the editor has not seen yet.
    if (event.detail > 1 && !button.matches("#undo, [data-repeats]")) {
      event.preventDefault();
      event.stopPropagation();
    }
    // A button that kept the focus would be pressed again by Space or Enter.
    if (!button.closest("dialog")) focusHome();
  };
  document.addEventListener("click", guard, { capture: true });
}

/**
 * `commands` maps keys to functions, and `step(steps)` goes through the list; only that repeats under a held key.
 * `home`, an element or a function that returns one, gets the focus back from the search field, the drop-down lists
 * and clicked buttons.
 */
function bindKeys(commands, step, home) {
  const steps = { j: 1, k: -1, arrowdown: 1, arrowup: -1, home: -Infinity, end: Infinity };
  const focusHome = () => (home instanceof Function ? home() : home).focus({ preventScroll: true });
  commands = { ...commands, "?": showHelp, "/": () => byId("search").select() };
  guardPointer(focusHome);
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    isTabbing ||= key === "tab";
    if (event.repeat && key === "enter") event.preventDefault();
    if (document.querySelector("dialog[open]") || event.isComposing) return;
    if (event.target === byId("search")) {
      if (!["enter", "escape", "arrowdown"].includes(key)) return;
      event.preventDefault();
      focusHome();
      step(0);
      return;
    }
    // In a list reached by Tab, W chooses the filter “Wrong”; it must not decide on a literal.
    // In one that was clicked it is the other way round: ↓ must not change the filter.
    if (event.target.matches("select")) {
      if (key === "escape" || (!isTabbing && (steps[key] || commands[key]))) focusHome();
      if (isTabbing) return;
    }
    const isTyping = event.target.matches("textarea, input[type=text], input[type=search]");
    const isSliding = event.target.matches("input[type=range]") && key.length > 1;
    if (event.altKey || isTyping || isSliding) return;
    const modified = event.ctrlKey || event.metaKey;
    const command = modified ? key === "z" && commands.u : commands[key];
    if (!command && (modified || !steps[key])) return;
    event.preventDefault();
    if (!command) step(steps[key]);
    else if (!event.repeat) command(event);
  });
}

for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
byId("help").addEventListener("click", showHelp);
byId("provenance").append(
  el("p", {}, `Evidence: ${data.evidence.join("; ") || "not stated"}.`),
  ...data.remarks.map((remark) => el("p", {}, mixed(remark))),
);
