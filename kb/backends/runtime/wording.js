// Values as JSON and in words.

/** @typedef {Record<string, any>} Shape A type, as data. */
/**
 * @typedef {{forms: string[], pattern?: string, numbered?: string}} Unit `pattern` holds a form's
 * position for each of 0 to 199. `numbered` is a form such as "floor #".
 */

/** Never looks in a prototype, so a name may be `constructor`. @param {object} object @param {string} key */
function has(object, key) {
  return Object.prototype.hasOwnProperty.call(object, key);
}

/**
 * The offered language that best serves a reader: `pt-BR`, else `pt`, else the first.
 * @param {object} offered @param {string} lang
 */
function languageIn(offered, lang) {
  const parts = lang.split("-");
  for (let length = parts.length; length > 0; length--) {
    if (has(offered, parts.slice(0, length).join("-"))) return parts.slice(0, length).join("-");
  }
  const tags = Object.keys(offered);
  return tags.find((tag) => tag.split("-")[0] === parts[0]) ?? tags[0];
}

/** @param {Record<string, string> | null | undefined} labels @param {string} lang @param {string} otherwise */
function labelIn(labels, lang, otherwise) {
  return labels ? labels[languageIn(labels, lang)] : otherwise;
}

/** A term's form after that number. @param {number} number @param {Unit} unit */
function counted(number, unit) {
  if (!unit.pattern) return unit.forms.at(number === 1 ? 0 : -1);
  const size = Math.abs(number);
  return unit.forms[Number(unit.pattern[size < 200 ? size : 100 + (size % 100)])];
}

/** Knows a game's choices and records, and the phrases of each language. */
class Speaker {
  /** @param {Record<string, any>} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {string} lang @param {string} phrase @param {Record<string, any>} details @returns {string} */
  say(lang, phrase, details = {}) {
    const words = this.game.phrases[languageIn(this.game.phrases, lang)][phrase];
    return words.replace(/\{(\w+)\}/g, (whole, name) => (has(details, name) ? String(details[name]) : whole));
  }

  /** @param {Shape} shape */
  options(shape) {
    return Object.keys(this.game.choices[shape.choice]);
  }

  /** @param {string} choice @param {number} position @param {string} lang */
  option(choice, position, lang) {
    const [name, labels] = Object.entries(this.game.choices[choice]).at(position);
    return labelIn(labels, lang, name);
  }

  /** @param {Shape} shape @returns {Record<string, any>[]} */
  fields(shape) {
    return shape.fields ?? this.game.records[shape.record];
  }

  /** @param {any} value @param {Shape} shape @returns {any} */
  encode(value, shape) {
    if (value instanceof Open) return null;
    switch (shape.type) {
      case "number":
        return value + 0; // never -0
      case "choice":
        return this.options(shape).at(value);
      case "list":
        return value.map((item) => this.encode(item, shape.item));
      case "per":
        return Object.fromEntries(this.options(shape).map((name, at) => [name, this.encode(value[at], shape.item)]));
      case "record":
        return Object.fromEntries(this.fields(shape).map((f) => [f.name, this.encode(value[f.name], f.shape)]));
      default:
        return value;
    }
  }

  /**
   * A value as a rulebook would print it. In a list, only the last item takes the unit.
   * @param {any} value @param {Shape} shape @param {string} lang @param {Unit} [unit] @returns {string}
   */
  phrase(value, shape, lang, unit) {
    if (value instanceof Open) return this.say(lang, "unknown");
    if (shape.type === "number" && unit?.numbered) return unit.numbered.replace("#", String(value));
    if (shape.type === "number") return unit ? `${value} ${counted(value, unit)}` : String(value);
    if (shape.type === "yes/no") return this.say(lang, value ? "yes" : "no");
    if (shape.type === "choice") return this.option(shape.choice, value, lang);
    const inner = (part, its, itsUnit) => {
      const text = this.phrase(part, its, lang, itsUnit);
      return ["list", "per", "record"].includes(its.type) ? `(${text})` : text;
    };
    if (shape.type === "record") {
      const named = (f) => `${labelIn(f.label, lang, f.name)}: ${inner(value[f.name], f.shape)}`;
      return this.fields(shape).map(named).join(", ");
    }
    const items = value.map((item, at) =>
      shape.type === "per"
        ? `${this.option(shape.choice, at, lang)}: ${inner(item, shape.item, unit)}`
        : inner(item, shape.item, at === value.length - 1 ? unit : undefined),
    );
    return items.join(", ") || this.say(lang, "none");
  }

  /**
   * A clause's words. Those with no translation fall back whole.
   * @param {Record<string, any>} clause @param {any[]} figures @param {string} wanted @returns {string}
   */
  words(clause, figures, wanted) {
    if (!clause.words) return "";
    const lang = languageIn(clause.words, wanted);
    const said = (p) => this.phrase(figures[p.figure], clause.shapes[p.figure], lang, p.unit);
    return clause.words[lang].map((piece) => (typeof piece === "string" ? piece : said(piece))).join("");
  }
}
