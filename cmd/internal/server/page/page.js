// The page's state is what the user has entered, and what is known of the server.
// Every event changes that and calls update. It gives each panel the question that
// should be answered now, and an answer to any other question is out of date.

import { Card, TOP, showHits, showLabels, showLanguages } from "./draw.js";

const TYPING_PAUSE_MS = 120;
const CHECK_EVERY_MS = 2000;
const CHECK_PATIENCE_MS = 3000;
const ANSWER_PATIENCE_MS = 30_000;

const $ = (selector) => document.querySelector(selector);
const textBox = $("#text");
const signIn = $("#sign-in");
const tokenBox = $("#token");

const state = {
  server: "unknown", // "up", "locked", or a key of TROUBLES
  returns: 0, // times that it has come up, perhaps with other settings
  models: undefined, // as it last listed them
  token: "",
  tokenProblem: "",
  isTyping: false,
  explained: undefined, // the label that the user asked about, with its text and the name of its model
};

const TROUBLES = {
  silent: "The server is not answering. The page keeps trying.",
  unreachable: "The server cannot be reached. The page keeps trying.",
};

// call returns a reply's status and body. In place of a status, it has the key of a trouble.
async function call(path, body, signal, patience) {
  const headers = state.token ? { Authorization: `Bearer ${state.token}` } : {};
  const post = body && { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const timeout = AbortSignal.timeout(patience);
  try {
    const response = await fetch(path, { headers, cache: "no-store", signal: AbortSignal.any([signal, timeout]), ...post });
    // A proxy's refusal need not be JSON.
    return { status: response.status, body: await (response.ok ? response.json() : response.json().catch(() => ({}))) };
  } catch {
    return { status: timeout.aborted ? "silent" : "unreachable" };
  }
}

// isFinal is false of a failure that may pass, or that the next check will explain.
const isFinal = (status) => typeof status === "number" && status < 500 && ![401, 404, 408, 429].includes(status);

// Panel is one card of results, for the models of one kind.
class Panel {
  #chosen; // the name that the user picked, which outlasts its model
  #answered; // the question whose answer is shown
  #asked; // the question that is under way, or has failed
  #request = new AbortController();
  hasFailed = false;

  // Ask returns a model's route, and options to try in turn while the text is too long for them.
  constructor({ id, kind, builtIn = [], ask, show }) {
    const section = $(id);
    Object.assign(this, { section, kind, builtIn, ask, show, card: new Card(section), picker: section.querySelector("select") });
    this.picker.addEventListener("change", () => {
      this.#chosen = this.picker.value;
      update();
    });
  }

  update() {
    const model = this.#updatePicker();
    const text = textBox.value;
    if (!model || text.trim() === "") {
      this.#cancel();
      this.#answered = undefined;
      return this.#sayOnce(model ? "Waiting for text." : "", "idle");
    }

    const [path, attempts] = this.ask(model, text);
    const question = JSON.stringify([path, attempts, text, model.sha256, state.returns]);
    if (question !== this.#asked || state.server !== "up") this.#cancel();
    if (question === this.#answered && state.server === "up") return this.#setState("answered");
    if (this.#asked === undefined && state.server === "up" && !state.isTyping) this.#send(question, path, attempts, text, model);
    if (this.#answered !== undefined) return this.#setState("old");
    this.#sayOnce(state.server === "locked" ? "Waiting for the token." : "Waiting for the server.", "waiting");
  }

  // retry lets a question that failed be asked again.
  retry() {
    if (this.hasFailed) this.#cancel();
  }

  // updatePicker returns the model to ask, if there is one.
  #updatePicker() {
    const models = [...this.builtIn, ...(state.models ?? []).filter(({ kind }) => kind === this.kind)];
    const listed = [...this.picker.options].map(({ value }) => value);
    if (JSON.stringify(listed) !== JSON.stringify(models.map(({ name }) => name))) {
      this.picker.replaceChildren(...models.map(({ name }) => new Option(name || "Built-in", name)));
    }
    const model = models.find(({ name }) => name === this.#chosen) ?? models[0];
    if (model && this.picker.value !== model.name) this.picker.value = model.name;
    this.picker.hidden = models.length === this.builtIn.length;
    return model;
  }

  // A panel is "idle", "waiting" for its first answer, "answered", or shows an "old" answer.
  #setState(name) {
    this.section.dataset.state = name;
    this.section.querySelector(".age").hidden = name !== "old";
  }

  #sayOnce(message, name) {
    if (this.card.verdict.textContent !== message) this.card.say(message);
    this.#setState(name);
  }

  #cancel() {
    this.#request.abort();
    this.#asked = undefined;
    this.hasFailed = false;
  }

  async #send(question, path, attempts, text, model) {
    const { signal } = (this.#request = new AbortController());
    this.#asked = question;
    let reply;
    for (const options of attempts) {
      reply = await call(path, { texts: [text], top: TOP, ...options }, signal, ANSWER_PATIENCE_MS);
      if (reply.status !== 413) break;
    }
    if (signal.aborted) return;

    if (reply.status === 200) {
      this.show(this.card, text, reply.body.results[0], model);
    } else if (isFinal(reply.status)) {
      this.card.say(`The server refused: ${reply.body.detail ?? reply.status}`, "error");
    } else {
      this.hasFailed = true;
      return update();
    }
    this.#answered = question;
    update();
  }
}

const languages = new Panel({
  id: "#languages", kind: "detector", builtIn: [{ name: "" }], show: showLanguages,
  ask: ({ name }) => [name ? `v1/models/${name}/detect` : "v1/detect", [{ spans: true }]],
});
const labels = new Panel({
  id: "#labels", kind: "classifier", show: showLabels,
  ask({ name, labels, numeric }, text) {
    if (numeric) return [`v1/models/${name}/predict`, [{ top: undefined, explain: true }, { top: undefined }]];
    const { explained } = state;
    const applies = explained?.text === text && explained.name === name && labels.includes(explained.label);
    return [`v1/models/${name}/predict`, [applies ? { explain_label: explained.label } : { explain: true }, {}]];
  },
});
const documents = new Panel({
  id: "#documents", kind: "index", show: showHits,
  ask: ({ name }) => [`v1/models/${name}/search`, [{ excerpt: true }]],
});
const panels = [languages, labels, documents];

// setText leaves unchanged text alone, which a screen reader would read out again.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function update() {
  for (const panel of panels) panel.update();
  arrangeCards();
  const isBusy = panels.some((panel) => panel.hasFailed);
  setText($("#trouble"), TROUBLES[state.server] ?? (isBusy ? "The server gave no answer. The page keeps trying." : ""));
  updateSignIn();
}

// arrangeCards puts first what the server was started for. With only an index, that is the search.
function arrangeCards() {
  const [hasClassifier, hasIndex] = [!labels.picker.hidden, !documents.picker.hidden];
  const isForSearch = hasIndex && !hasClassifier;
  $("#no-classifier").hidden = !state.models || hasClassifier;
  labels.section.hidden = isForSearch;
  documents.section.hidden = !hasIndex;
  const results = $(".results");
  if (isForSearch !== (results.firstElementChild === documents.section)) results[isForSearch ? "prepend" : "append"](documents.section);
}

function updateSignIn() {
  setText($("#token-problem"), state.tokenProblem);
  tokenBox.ariaInvalid = state.tokenProblem !== "";
  if (state.server === "up" && !signIn.hidden) {
    if (signIn.contains(document.activeElement)) textBox.focus();
    signIn.hidden = true;
  } else if (state.server === "locked" && signIn.hidden) {
    signIn.hidden = false;
    if (textBox.value === "") tokenBox.focus(); // but never take the keys from someone who is typing
  }
}

let check = new AbortController();
let nextCheck;

// checkServer finds out whether the server is up, and what models it has. It goes
// on doing so while the page can be seen.
async function checkServer() {
  check.abort();
  clearTimeout(nextCheck);
  const { signal } = (check = new AbortController());
  const { status, body } = await call("v1/models", undefined, signal, CHECK_PATIENCE_MS);
  if (signal.aborted) return;

  if (status === 200) {
    if (state.server !== "up") state.returns++;
    Object.assign(state, { server: "up", models: body.models, tokenProblem: "" });
  } else if (status === 401) {
    if (state.token) {
      state.tokenProblem = "The token is wrong.";
      if (signIn.contains(document.activeElement)) tokenBox.select();
    }
    Object.assign(state, { server: "locked", token: "" });
  } else {
    state.server = status === "silent" ? status : "unreachable";
  }
  for (const panel of panels) panel.retry();
  update();
  if (!document.hidden) nextCheck = setTimeout(checkServer, CHECK_EVERY_MS);
}

function problemOf(token) {
  if (token === "") return "Enter the token that the server was started with.";
  if (/^(authorization:\s*)?bearer\s/i.test(token)) return "Enter only the token, which is the part after “Bearer”.";
  if (/[^!-~]/.test(token)) return "A token has no spaces, and only ASCII letters, digits and punctuation.";
  return "";
}

signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  const token = tokenBox.value.trim();
  state.tokenProblem = problemOf(token);
  if (state.tokenProblem === "") {
    state.token = token;
    checkServer();
  }
  update();
});

let typingPause;
textBox.addEventListener("input", () => {
  state.isTyping = true;
  clearTimeout(typingPause);
  typingPause = setTimeout(() => {
    state.isTyping = false;
    update();
  }, TYPING_PAUSE_MS);
  update();
});

for (const button of document.querySelectorAll("#samples button")) {
  button.addEventListener("click", (event) => {
    textBox.focus();
    textBox.select();
    document.execCommand("insertText", false, button.dataset.text); // Only this way of editing can be undone.
    if (event.pointerType === "touch") textBox.blur(); // or else the keyboard covers the answer
  });
}

labels.card.bars.addEventListener("click", (event) => {
  const label = event.target.closest("button")?.dataset.label;
  if (label === undefined) return;
  state.explained = { label, text: textBox.value, name: labels.picker.value };
  update();
});

document.addEventListener("visibilitychange", () => document.hidden || checkServer());
update();
checkServer();
