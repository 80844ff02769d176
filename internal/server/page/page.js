// Text from the user or a model reaches the page only as text nodes and attributes.

const TOP = 5;
const COLOURS = 8; // in page.css
const TYPING_PAUSE_MS = 120;
const MOST_MARKS = 2000;

const textBox = document.querySelector("#text");
const signIn = document.querySelector("#sign-in");
const tokenBox = document.querySelector("#token");
let token = "";

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// A label may run right to left, and must not take the words beside it along.
const isolated = (text) => element("bdi", "", ...breakable(text));

// breakable lets a label_like_this wrap between its words.
const breakable = (text) => text.split(/(?<=_)/).flatMap((part) => [part, element("wbr", "")]).slice(0, -1);

function percent(fraction) {
  return fraction < 0.001 ? "<0.1%" : `${(fraction * 100).toFixed(1)}%`;
}

async function call(path, body, signal) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const post = body && {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, { headers, signal, ...post }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response.json();
  if (response.status === 401) {
    signIn.hidden = false;
    throw new Error(token ? "The token is wrong." : "Enter the token first.");
  }
  const problem = await response.json().catch(() => ({}));
  throw new Error(`The server refused: ${problem.detail ?? response.status}`);
}

// marked returns text with a node from mark(range, part) in place of each range.
// Ranges are in order, and count UTF-8 bytes where JavaScript counts UTF-16 units.
function marked(text, ranges, mark) {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const slice = (start, end) => decoder.decode(bytes.subarray(start, end));
  const nodes = document.createDocumentFragment();
  let done = 0;
  for (const range of ranges) {
    if (range.end <= done) continue;
    const start = Math.max(range.start, done);
    nodes.append(slice(done, start), mark(range, slice(start, range.end)));
    done = range.end;
  }
  nodes.append(slice(done));
  return nodes;
}

function bar(name, fraction, colour) {
  const fill = element("span", `fill ${colour}`);
  fill.style.width = `${fraction * 100}%`;
  return element("li", "",
    element("span", "name", ...name),
    element("span", "track", fill),
    element("span", "value", percent(fraction)));
}

// Panel is one card of results. It shows only the answer to its latest question.
class Panel {
  #pending = new AbortController();

  constructor(id, ask, show) {
    const part = (selector) => document.querySelector(`#${id} ${selector}`);
    Object.assign(this, {
      ask, show,
      picker: part("select"), verdict: part(".verdict"), bars: part(".bars"),
      detail: part(".detail"), legend: part(".legend"), marked: part(".marked"),
    });
    this.picker.addEventListener("change", () => this.refresh());
  }

  say(message, className = "quiet") {
    this.verdict.replaceChildren(element("span", className, message));
    this.bars.replaceChildren();
    this.detail.hidden = true;
  }

  setVerdict(answer, note) {
    this.verdict.replaceChildren(element("strong", "", isolated(answer)), " ", element("span", "quiet", note));
  }

  async refresh() {
    this.#pending.abort();
    const { signal } = (this.#pending = new AbortController());
    const text = textBox.value;
    if (this.picker.length === 0) return this.say("");
    if (text.trim() === "") return this.say("Waiting for text.");
    try {
      const [path, options] = this.ask(this.picker.value);
      const { results } = await call(path, { texts: [text], top: TOP, ...options }, signal);
      if (!signal.aborted) this.show(this, text, results[0]);
    } catch (error) {
      if (!signal.aborted) this.say(error.message, "error");
    }
  }
}

function showLanguages(panel, text, result) {
  const shares = result.shares.filter((share) => share.language !== "und");
  const colours = new Map(shares.map((share, i) => [share.language, `colour-${i % COLOURS}`]));
  const colourOf = (language) => colours.get(language) ?? "plain";
  const isMixed = result.spans.length > 1;

  if (shares.length > 1) {
    panel.setVerdict("Mixed", `${shares.length} languages, by share of the text`);
  } else if (result.language === "und") {
    panel.setVerdict("Unknown", "The text is in no language that the model knows.");
  } else {
    panel.setVerdict(result.name, `${result.language}, ${percent(result.confidence)} sure`);
  }
  const ranked = shares.length > 1 ? shares : result.candidates.filter(({ language }) => language !== "und");
  panel.bars.replaceChildren(...ranked.slice(0, COLOURS).map(({ language, name, share, confidence }) =>
    bar([isolated(name), " ", element("span", "quiet", language)], share ?? confidence, colourOf(language))));

  panel.detail.hidden = !isMixed;
  panel.legend.replaceChildren(...result.shares.map(({ language, name }) => {
    const key = element("mark", colourOf(language), isolated(name));
    key.dataset.tag = language;
    return element("li", "", key);
  }));
  panel.marked.replaceChildren(!isMixed ? "" : marked(text, result.spans, (span, part) => {
    const mark = element("mark", colourOf(span.language), part);
    mark.lang = mark.dataset.tag = span.language;
    mark.title = `${span.name}, ${percent(span.confidence)} sure`;
    return mark;
  }));
}

function showLabels(panel, text, result) {
  if (result.candidates.length === 0) return panel.say("The model knows none of these words.");
  const given = result.labels ?? [result.label];
  if (result.labels?.length > 1) {
    panel.setVerdict(given.join(", "), "");
  } else if (result.candidates.some(({ label }) => given.includes(label))) {
    panel.setVerdict(result.label, `${percent(result.probability)} sure`);
  } else {
    panel.setVerdict("Unknown", "No label is likely enough.");
  }
  panel.bars.replaceChildren(...result.candidates.map(({ label, probability }) =>
    bar([isolated(label)], probability, given.includes(label) ? "for" : "plain")));
  showExplanation(panel, text, result.explanation);
}

function showExplanation(panel, text, { label, words }) {
  const size = (word) => Math.abs(word.weight);
  const side = (word) => (word.weight > 0 ? "for" : "against");
  const weight = (word) => `${word.weight > 0 ? "+" : "−"}${size(word).toFixed(2)}`;
  const ranked = words.filter((word) => size(word) > 0).sort((a, b) => size(b) - size(a));
  // Nearly every word has some weight. Marking them all would hide those that matter.
  const deciding = ranked.slice(0, MOST_MARKS).filter((word) => size(word) >= size(ranked[0]) / 5);

  panel.detail.hidden = deciding.length === 0;
  panel.legend.replaceChildren(
    element("li", "", element("mark", "for", "for ", isolated(label))),
    element("li", "", element("mark", "against", "against it")));
  panel.marked.replaceChildren(marked(text, deciding.toSorted((a, b) => a.start - b.start), (word, part) => {
    const mark = element("mark", side(word), part);
    mark.style.setProperty("--strength", 0.4 + 1.4 * size(word) / size(ranked[0]));
    mark.title = weight(word);
    return mark;
  }));
  panel.detail.querySelector(".strongest").replaceChildren("Strongest: ",
    ...deciding.slice(0, TOP).flatMap((word, i) => [i > 0 ? ", " : "", isolated(word.text), `\u00a0${weight(word)}`]));
}

const languages = new Panel("languages",
  (name) => [name ? `v1/models/${name}/detect` : "v1/detect", { spans: true, shares: true }], showLanguages);
const labels = new Panel("labels",
  (name) => [`v1/models/${name}/predict`, { explain: true }], showLabels);

function refresh() {
  languages.refresh();
  labels.refresh();
}

async function loadModels() {
  try {
    const { models } = await call("v1/models");
    const options = (kind) => models.filter((model) => model.kind === kind).map(({ name }) => new Option(name));
    languages.picker.replaceChildren(languages.picker.options[0], ...options("detector"));
    languages.picker.hidden = languages.picker.length < 2;
    labels.picker.replaceChildren(...options("classifier"));
    labels.picker.hidden = labels.picker.length === 0;
    document.querySelector("#no-classifier").hidden = !labels.picker.hidden;
    if (!signIn.hidden) textBox.focus();
    signIn.hidden = true;
    refresh();
  } catch (error) {
    for (const panel of [languages, labels]) panel.say(error.message, "error");
    tokenBox.focus();
    tokenBox.select();
  }
}

let typingTimer;
textBox.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(refresh, TYPING_PAUSE_MS);
});

for (const button of document.querySelectorAll("#samples button")) {
  button.addEventListener("click", () => {
    textBox.value = button.dataset.text;
    refresh();
  });
}

signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  token = tokenBox.value.trim();
  loadModels();
});

loadModels();
