// Draws answers. Text from the user or a model reaches the page only as text nodes and attributes.

export const TOP = 5;
const COLOURS = 8; // in page.css
const MOST_MARKS = 2000;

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

// Card is the parts of one section of results. Some have no bars, detail or hits.
export class Card {
  constructor(section) {
    for (const part of ["verdict", "bars", "detail", "legend", "marked", "remark", "hits"]) {
      this[part] = section.querySelector(`.${part}`);
    }
  }

  // say shows a message in place of an answer.
  say(message, className = "quiet") {
    this.verdict.replaceChildren(element("span", className, message));
    for (const part of [this.bars, this.remark, this.hits]) part?.replaceChildren();
    if (this.detail) this.detail.hidden = true;
  }

  setVerdict(answer, note) {
    this.verdict.replaceChildren(element("strong", "", isolated(answer)), " ", element("span", "quiet", note));
  }
}

// sharesOf counts characters. By bytes, a Russian letter would weigh as much as two English ones.
function sharesOf(text, spans) {
  const bytes = new TextEncoder().encode(text);
  const count = (part) => part.filter((byte) => (byte & 0xc0) !== 0x80).length; // those that start a character
  const total = count(bytes);
  const shares = new Map();
  for (const { language, name, start, end } of spans) {
    const share = (shares.get(language)?.share ?? 0) + count(bytes.subarray(start, end)) / total;
    shares.set(language, { language, name, share });
  }
  return [...shares.values()].sort((a, b) => b.share - a.share);
}

export function showLanguages(card, text, result) {
  const allShares = sharesOf(text, result.spans);
  const shares = allShares.filter((share) => share.language !== "und");
  const colours = new Map(shares.map((share, i) => [share.language, `colour-${i % COLOURS}`]));
  const colourOf = (language) => colours.get(language) ?? "plain";
  const isMixed = result.spans.length > 1;

  if (shares.length > 1) {
    card.setVerdict("Mixed", `${shares.length} languages, by their share of the characters`);
  } else if (result.language === "und") {
    card.setVerdict("Unknown", "The text is in no language that the model knows.");
  } else {
    card.setVerdict(result.name, `${result.language}, ${percent(result.confidence)} sure`);
  }
  const ranked = shares.length > 1 ? shares : result.candidates.filter(({ language }) => language !== "und");
  card.bars.replaceChildren(...ranked.slice(0, COLOURS).map(({ language, name, share, confidence }) =>
    bar([isolated(name), " ", element("span", "quiet", language)], share ?? confidence, colourOf(language))));

  card.detail.hidden = !isMixed;
  card.legend.replaceChildren(...allShares.map(({ language, name }) => {
    const key = element("mark", colourOf(language), isolated(name));
    key.dataset.tag = language;
    return element("li", "", key);
  }));
  card.marked.replaceChildren(!isMixed ? "" : marked(text, result.spans, (span, part) => {
    const mark = element("mark", colourOf(span.language), part);
    mark.lang = mark.dataset.tag = span.language;
    mark.title = `${span.name}, ${percent(span.confidence)} sure`;
    return mark;
  }));
}

function showNumber(card, text, { value, low, high, explanation }) {
  const round = (number) => `${Number(number.toPrecision(4))}`;
  card.say("");
  card.setVerdict(round(value), `90% sure to be from ${round(low)} to ${round(high)}`);
  if (!explanation) return card.remark.replaceChildren("The text is too long to show which words decided.");
  if (explanation.words.length === 0) return card.remark.replaceChildren("The model knows none of these words, so this is the mean.");
  showExplanation(card, text, explanation);
}

export function showLabels(card, text, result, model) {
  if ("value" in result) return showNumber(card, text, result);
  if (result.candidates.length === 0) return card.say("The model knows none of these words.");
  const given = result.labels ?? result.candidates.map(({ label }) => label).filter((label) => label === result.label);
  if (given.length > 1) {
    card.setVerdict(given.join(", "), "");
  } else if (given.length === 1) {
    card.setVerdict(result.label, `${percent(result.probability)} sure`);
  } else {
    card.setVerdict("Unknown", "No label is likely enough.");
  }

  // Every label that was given has a bar, and then the likeliest of the others.
  const probabilities = new Map(given.map((label, i) => [label, result.probabilities?.[i] ?? result.probability]));
  for (const { label, probability } of result.candidates) probabilities.set(label, probability);
  const focused = document.activeElement.dataset.label;
  card.bars.replaceChildren(...[...probabilities].map(([label, probability]) =>
    bar([labelButton(label, result.explanation)], probability, given.includes(label) ? "for" : "plain")));
  [...card.bars.querySelectorAll("button")].find((button) => button.dataset.label === focused)?.focus();

  if (result.explanation) {
    showExplanation(card, text, result.explanation);
  } else {
    card.detail.hidden = true;
  }
  const label = result.explanation?.label ?? result.label;
  card.remark.replaceChildren(
    ...given.includes(label) ? whyGiven(label, probabilities.get(label), result, model) : [],
    result.explanation ? "" : " The text is too long to show which words decided.");
}

// whyGiven says what gave a label, where that was not the words alone.
function whyGiven(label, probability, { candidates: [best], explanation }, { thresholds = {}, multi_label: isMultiLabel }) {
  const ROUNDING = 0.00005; // of a probability in an answer
  const thresholdOf = (name) => `its threshold of ${spellThreshold(thresholds[name])}`;
  if (Object.hasOwn(thresholds, label)) {
    if (!isMultiLabel || probability + ROUNDING >= thresholds[label]) return [isolated(label), ` is given because it passed ${thresholdOf(label)}.`];
    return ["No label passed its threshold, so the text gets the likeliest, ", isolated(label), "."];
  }
  if (best.label !== label && Object.hasOwn(thresholds, best.label)) {
    return [isolated(best.label), ` is likelier, but fell short of ${thresholdOf(best.label)}.`];
  }
  if (!explanation || explanation.words.reduce((sum, word) => sum + word.weight, 0) > 0) return [];
  return ["On balance the words do not speak for ", isolated(label), ". It wins by its base alone: the score that it has before any word is read."];
}

// spellThreshold keeps three digits of the distance from 0% or 100%.
function spellThreshold(fraction) {
  const distance = Math.min(fraction, 1 - fraction) || 1;
  return `${Number((fraction * 100).toFixed(Math.min(-Math.floor(Math.log10(distance)), 12)))}%`;
}

function labelButton(label, explanation) {
  if (!explanation) return isolated(label);
  const button = element("button", "", isolated(label));
  button.dataset.label = label;
  button.title = "Show the words for and against this label";
  button.ariaPressed = label === explanation.label;
  return button;
}

function showExplanation(card, text, { label, words }) {
  const size = (word) => Math.abs(word.weight);
  const side = (word) => (word.weight > 0 ? "for" : "against");
  const weight = (word) => `${word.weight > 0 ? "+" : "−"}${label === undefined ? Number(size(word).toPrecision(2)) : size(word).toFixed(2)}`;
  const ranked = words.filter((word) => size(word) > 0).sort((a, b) => size(b) - size(a));
  // Nearly every word has some weight. Marking them all would hide those that matter.
  const deciding = ranked.slice(0, MOST_MARKS).filter((word) => size(word) >= size(ranked[0]) / 5);

  card.detail.hidden = deciding.length === 0;
  card.legend.replaceChildren(
    element("li", "", element("mark", "for", ...label === undefined ? ["raises it"] : ["for ", isolated(label)])),
    element("li", "", element("mark", "against", label === undefined ? "lowers it" : "against it")));
  card.marked.replaceChildren(marked(text, deciding.toSorted((a, b) => a.start - b.start), (word, part) => {
    const mark = element("mark", side(word), part);
    mark.style.setProperty("--strength", 0.4 + 1.4 * size(word) / size(ranked[0]));
    mark.title = weight(word);
    return mark;
  }));
  card.detail.querySelector(".strongest").replaceChildren("Strongest: ",
    ...deciding.slice(0, TOP).flatMap((word, i) => [i > 0 ? ", " : "", isolated(word.text), `\u00a0${weight(word)}`]));
}

export function showHits(card, _, { hits }) {
  if (hits.length === 0) return card.say("No document matches.");
  const count = hits.length < TOP ? `${hits.length}` : `The best ${TOP}`;
  card.say(`${count} ${hits.length === 1 ? "document" : "documents"}`);
  card.hits.replaceChildren(...hits.map(({ id, score, excerpt, marks = [], columns = {} }) => {
    const line = element("p", "", marked(excerpt, marks, (_, part) => element("mark", "for", part)));
    line.dir = "auto";
    const facts = Object.entries(columns).flatMap(([name, value]) => [" · ", isolated(name), ": ", isolated(value)]);
    return element("li", "",
      element("p", "facts quiet", element("strong", "", isolated(id)), ` · score ${score.toFixed(2)}`, ...facts), line);
  }));
}
