/** A missing text keeps its place, and its answer is null. */
export type Text = string | null | undefined;

/** Answers a text, or each of an array of them. */
export interface Method<Options, Answer> {
  (text: string, options?: Options): Answer;
  (texts: readonly string[], options?: Options): Answer[];
  (text: Text, options?: Options): Answer | null;
  (texts: readonly Text[], options?: Options): (Answer | null)[];
  (input: Text | readonly Text[], options?: Options): Answer | null | (Answer | null)[];
}

/** Any option may be left out or undefined, and then has its default. */
type Optional<T> = { [Name in keyof T]?: T[Name] | undefined };

/** A part of a string, as for `text.slice(start, end)`. */
export interface Range {
  start: number;
  end: number;
}

/** A file that was loaded. A method for another kind of file throws. */
export interface Model<Answer = Prediction> {
  readonly kind: "classifier" | "detector" | "vectorizer" | "index";
  /** A classifier's labels. A model of numbers has none. */
  readonly labels?: readonly string[];
  /** The number of a vectorizer's columns. */
  readonly dimensions?: number;
  /** Gives a classifier's label or number. */
  readonly predict: Method<PredictOptions, Answer>;
  /** Says what language a text is in. */
  readonly detect: Method<DetectOptions, Detection>;
  /** Gives a vectorizer's sparse vector. */
  readonly transform: Method<undefined, Vector>;
  /** Gives the documents of an index that best match a query. */
  readonly search: Method<SearchOptions, Hit[]>;
  /** Lists the languages that a detector knows. */
  readonly languages: (options?: Pick<DetectOptions, "codes">) => Language[];
  /** Lets go of the model now, rather than when it is collected. */
  readonly free: () => void;
}

export type DetectOptions = Optional<{
  /** Answer only these tags, or "und". An empty array is an error. */
  languages: readonly string[];
  /** Favour these tags, each by a factor of 20, or as in `{ de: 100 }`. */
  hints: readonly string[] | Readonly<Record<string, number>>;
  /** Answer with the nearest language rather than "und". */
  force: boolean;
  /** Answer "und" below this probability. */
  minConfidence: number;
  /** List up to this many `candidates`. */
  top: number;
  /** Add each stretch of one language. */
  spans: boolean;
  /** Add each language's share of the text's bytes in UTF-8. */
  shares: boolean;
  /** Write languages as in "es", "spa" or "spa_Latn". */
  codes: "bcp47" | "iso639-3" | "flores";
}>;

export interface Language {
  /** A tag such as "de" or "zh-Hant", or "und" for none. */
  language: string;
  /** In English. */
  name: string;
}

export interface LanguageGuess extends Language {
  /** The probability that the language is right. */
  confidence: number;
}

export interface Detection extends LanguageGuess {
  /** With `top`, the likeliest first. */
  candidates?: LanguageGuess[];
  /** With `spans`. */
  spans?: (LanguageGuess & Range)[];
  /** With `shares`. */
  shares?: (Language & { share: number })[];
}

export type PredictOptions = Optional<{
  /** List this many `candidates`. */
  top: number;
  /** Add the words that pushed for and against the answer. */
  explain: boolean;
  /** Explain this label in place of the best. */
  explainLabel: string;
  /** Give no label below this probability. */
  minConfidence: number;
  /** Give no label to about this share of valid texts, the least certain. */
  rejectRate: number;
  /** Give a label when its probability is at least this, and never otherwise. */
  thresholds: Readonly<Record<string, number>>;
}>;

export interface Prediction {
  /** Null where the command says "unknown". */
  label: string | null;
  probability: number;
  /** From a model of several labels a text, all that apply. */
  labels?: string[];
  /** Those of `labels`. */
  probabilities?: number[];
  /** With `top`, the most probable first. */
  candidates?: { label: string; probability: number; score: number }[];
  /** With `explain` or `explainLabel`. */
  explanation?: Explanation & { label: string | null };
}

/** What a model of numbers predicts: a value, and an interval around it. */
export interface NumberPrediction {
  value: number;
  low: number;
  high: number;
  /** With `explain`. */
  explanation?: Explanation;
}

/** The score is the base plus the words' weights. */
export interface Explanation {
  score: number;
  base: number;
  words: (Range & { text: string; weight: number })[];
}

/** The columns that are not zero, in order. */
export interface Vector {
  columns: number[];
  /** A vectorizer that hashes its terms has none. */
  terms?: string[];
  values: number[];
}

type Cell = string | number | boolean;

export type SearchOptions = Optional<{
  /** How many documents to give; 10 by default. */
  top: number;
  /** Pass over this many of the best, to give a later page. */
  offset: number;
  /** Leave out documents that score below this. */
  minScore: number;
  /** Keep documents that have this value, or one of these, in each of the columns. */
  where: Readonly<Record<string, Cell | readonly Cell[]>>;
  /** Add the words around the query's. */
  excerpt: boolean;
  /** Take the query as the id of a document, and find others like it. */
  like: boolean;
  /** Say which words matched; true by default. */
  matches: boolean;
}>;

export interface Hit {
  id: string;
  score: number;
  /** The document's place in the index, from 0. */
  row: number;
  text: string;
  /** The first words of the text, on one line. */
  opening: string;
  /** With `excerpt`. */
  excerpt?: string;
  /** The words of `text` that matched. */
  matches?: (Range & { text: string })[];
  /** Where those are in the excerpt, or else in the opening. */
  marks?: Range[];
  /** The columns that the index keeps. */
  columns?: Record<string, string>;
}
