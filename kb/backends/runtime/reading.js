// Reads input by one rule: no booleans or fractions as numbers, no unknown keys, nothing out of bounds.

/** @typedef {(value: any) => any} Reader */

/** Bad input: a phrase and its details, the path to the field, and for a wrong name the right ones. */
class Refused extends Error {
  /** @param {string} phrase @param {Record<string, any>} details @param {string[]} known */
  constructor(phrase, details, known = []) {
    super(phrase);
    this.phrase = phrase;
    this.details = details;
    this.known = known;
    this.path = "";
  }

  /** @param {string} step */
  at(step) {
    this.path = step + (this.path && this.path[0] !== "[" ? "." : "") + this.path;
    return this;
  }

  /** @param {Speaker} speaker @param {string} lang */
  words(speaker, lang) {
    let text = speaker.say(lang, this.phrase, this.details);
    if (this.known.length) {
      const name = nearest(this.details.name, this.known);
      const names = this.known.slice(0, 12).join(", ") + (this.known.length > 12 ? ", …" : "");
      text += " " + (name ? speaker.say(lang, "nearest", { name }) : speaker.say(lang, "known", { names }));
    }
    return this.path ? `${this.path}: ${text}` : text.slice(0, 1).toUpperCase() + text.slice(1);
  }
}

/** The known name that shares most letters, in order, if that is half. @param {string} name @param {string[]} known */
function nearest(name, known) {
  const likeness = (other) => {
    let row = Array(other.length + 1).fill(0);
    for (const letter of name.toLowerCase()) {
      const next = [0];
      for (let at = 0; at < other.length; at++) {
        next.push(letter === other[at].toLowerCase() ? row[at] + 1 : Math.max(next[at], row[at + 1]));
      }
      row = next;
    }
    return (2 * row[other.length]) / (name.length + other.length);
  };
  const [best] = known.map((other) => [likeness(other), other]).sort((a, b) => b[0] - a[0]);
  return best[0] >= 0.5 ? best[1] : null;
}

/** Adds a step to the path of any refusal. @param {string} step @param {Reader} read @param {any} value */
function readAt(step, read, value) {
  try {
    return read(value);
  } catch (fault) {
    throw fault instanceof Refused ? fault.at(step) : fault;
  }
}

/** @param {any} value */
function quote(value) {
  let text = "…";
  try {
    text = typeof value === "number" ? String(value) : String(JSON.stringify(value));
  } catch {
    // too deep or circular to quote
  }
  return text.length <= 40 ? text : text.slice(0, 39) + "…";
}

/** @param {any} name */
function cut(name) {
  return typeof name === "string" ? name.slice(0, 60) : quote(name);
}

/** @param {any} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A field's shape and default at that player count. @param {Record<string, any>} field @param {number} players */
function atCount(field, players) {
  return field.by_players ? field.by_players[players] : field;
}

/** @param {any} value @param {number} low @param {number} high @returns {number} */
function readNumber(value, low, high) {
  if (Number.isInteger(value) && low <= value && value <= high) return value + 0;
  throw new Refused("number", { low, high, found: quote(value) });
}

/** @param {Reader} read @param {any[]} items */
function readItems(read, items) {
  return Array.from(items, (item, at) => readAt(`[${at}]`, read, item));
}

/** @param {Speaker} speaker @param {Shape} shape @param {number} players @returns {Reader} */
function reader(speaker, shape, players) {
  const { type, low, high } = shape;
  if (type === "number") return (value) => readNumber(value, low, high);
  if (type === "record") return fieldsReader(speaker, speaker.fields(shape), players);
  const options = shape.choice ? speaker.options(shape) : [];
  if (type === "per") {
    const member = { shape: shape.item, ...(has(shape, "blank") ? { default: shape.blank } : {}) };
    const members = options.map((name) => ({ name, ...member }));
    const readEach = fieldsReader(speaker, members, players, "option");
    return (value) => Object.values(readEach(value));
  }
  const readItem = type === "list" ? reader(speaker, shape.item, players) : null;
  return (value) => {
    if (readItem) {
      if (Array.isArray(value) && low <= value.length && value.length <= high) return readItems(readItem, value);
      throw new Refused("list", { low, high, found: quote(value) });
    }
    if (type === "yes/no") {
      if (typeof value === "boolean") return value;
      throw new Refused("yes_no", { found: quote(value) });
    }
    if (options.includes(value)) return options.indexOf(value);
    throw new Refused("option", { name: cut(value) }, options);
  };
}

/**
 * Reads an object into one that has every field, in order.
 * @param {Speaker} speaker @param {Record<string, any>[]} fields @param {number} players @returns {Reader}
 */
function fieldsReader(speaker, fields, players, what = "field") {
  const specs = fields.map((field) => [field.name, atCount(field, players)]);
  const names = fields.map((field) => field.name);
  const readers = new Map(specs.map(([name, spec]) => [name, reader(speaker, spec.shape, players)]));
  const defaults = Object.fromEntries(specs.map(([name, spec]) => [name, spec.default]));
  const needed = specs.filter(([, spec]) => !has(spec, "default"));
  return (given) => {
    if (!isObject(given)) throw new Refused("object", { names: names.slice(0, 12).join(", "), found: quote(given) });
    const values = { ...defaults };
    for (const name of Object.keys(given)) {
      const read = readers.get(name);
      if (!read) throw new Refused(what, { name: cut(name) }, names);
      values[name] = readAt(name, read, given[name]);
    }
    for (const [name, { shape }] of needed) {
      if (has(given, name)) continue;
      const options = shape.choice ? speaker.options(shape) : [`<${shape.type}>`];
      throw new Refused("needed", { names: options.slice(0, 12).join(", ") }).at(name);
    }
    return values;
  };
}

/**
 * An entry's own fields, in order. A wrong name may also have been meant as one of these keys.
 * @param {Reader} read @param {object} given @param {string[]} keys
 */
function readBeside(read, given, keys) {
  try {
    return Object.values(read(given));
  } catch (fault) {
    if (fault.phrase === "field" && !fault.path) fault.known = [...fault.known, ...keys];
    throw fault;
  }
}
