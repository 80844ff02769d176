// Each detector's import, and a function from that module and a text to a language's code.
const gramsift = (module, text, options) => module.detect(text, options).language;
const eld = (module, text) => module.eld.detect(text).language;
const tinyld = (module, text) => module.detect(text);
// By default franc gives no answer for under ten characters.
const franc = (module, text) => module.franc(text, { minLength: 1 });

export const detectors = {
  gramsift,
  "gramsift/full": gramsift,
  "eld/extrasmall": eld,
  "eld/large": eld,
  tinyld,
  franc,
};

/** Gives the codes of the languages that each peer knows. */
export async function peerLanguages() {
  const { data } = await import("franc/data.js");
  const { expressions } = await import("franc/expressions.js");
  const withOwnScript = Object.keys(expressions).filter((key) => !(key in data));
  return {
    eld: Object.values((await import("eld/extrasmall")).eld.info().Languages),
    tinyld: (await import("tinyld")).supportedLanguages,
    franc: [...Object.values(data).flatMap(Object.keys), ...withOwnScript],
  };
}
