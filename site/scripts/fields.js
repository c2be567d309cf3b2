// What a form's values mean. They are the JSON that `ludex eval` reads, and hold only what the user
// has touched. Bounds and `when` are judged by the referee's own runtime, so the form cannot differ from it.

/** A field of `GAME`: `name`, `label`, `when`, and a `shape` and `default`, perhaps by player count. @typedef {Record<string, any>} Field */

class Fields {
  /** @param {Speaker} speaker @param {number} players */
  constructor(speaker, players) {
    this.speaker = speaker;
    this.players = players;
  }

  /** @param {Field} field */
  label(field) {
    return labelIn(field.label, LANG, field.name.replaceAll("_", " "));
  }

  /** @param {Field} field @returns {Shape} */
  shape(field) {
    return atCount(field, this.players).shape;
  }

  /** What is given, or else the default, or else undefined. @param {Field} field @param {object} given */
  value(field, given) {
    const spec = atCount(field, this.players);
    if (has(given, field.name)) return given[field.name];
    return has(spec, "default") ? this.speaker.encode(spec.default, spec.shape) : undefined;
  }

  /** The plainest value of a shape. @param {Shape} shape @returns {any} */
  plain(shape) {
    const { speaker } = this;
    if (shape.type === "number") return Math.min(Math.max(0, shape.low), shape.high);
    if (shape.type === "yes/no") return false;
    if (shape.type === "choice") return speaker.options(shape)[0];
    if (shape.type === "list") return Array.from({ length: shape.low }, () => this.plain(shape.item));
    if (shape.type === "per")
      return Object.fromEntries(speaker.options(shape).map((name) => [name, this.plain(shape.item)]));
    return Object.fromEntries(
      speaker.fields(shape).map((f) => [f.name, this.value(f, {}) ?? this.plain(this.shape(f))]),
    );
  }

  /** The value as the runtime holds it, or undefined if it is refused. @param {Shape} shape @param {any} value */
  read(shape, value) {
    try {
      return reader(this.speaker, shape, this.players)(value);
    } catch (fault) {
      if (fault instanceof Refused) return undefined;
      throw fault;
    }
  }

  /** The fields that matter, given the others. @param {Field[]} fields @param {object} given */
  relevant(fields, given) {
    if (!fields.some((field) => field.when)) return fields;
    const values = fields.map((field) => {
      const shape = this.shape(field);
      return this.read(shape, this.tidy(shape, this.value(field, given))) ?? this.read(shape, this.plain(shape));
    });
    return fields.filter((field) => shows(field, this.players, values));
  }

  /**
   * Input for the referee. It leaves out what is hidden, and what was entered under another house rule.
   * @param {Field[]} fields @param {object} given
   */
  input(fields, given) {
    const relevant = this.relevant(fields, given);
    const entries = fields.flatMap((field) => {
      const shape = this.shape(field);
      if (relevant.includes(field))
        return has(given, field.name) ? [[field.name, this.tidy(shape, given[field.name])]] : [];
      return this.value(field, {}) === undefined ? [[field.name, this.plain(shape)]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** @param {Shape} shape @param {any} value @returns {any} */
  tidy(shape, value) {
    if (shape.type === "list" && Array.isArray(value)) return value.map((item) => this.tidy(shape.item, item));
    if (!isObject(value)) return value;
    if (shape.type === "record") return this.input(this.speaker.fields(shape), value);
    if (shape.type !== "per") return value;
    const given = this.speaker.options(shape).filter((name) => has(value, name));
    return Object.fromEntries(given.map((name) => [name, this.tidy(shape.item, value[name])]));
  }

  /** What the user must still do, in words, or null. @param {Field[]} fields @param {object} input @param {string} whose */
  problem(fields, input, whose = "") {
    for (const field of fields) {
      const value = this.value(field, input);
      if (value !== undefined && this.read(this.shape(field), value) !== undefined) continue;
      return say(value === undefined ? "fill" : "fix", { field: whose + this.label(field) });
    }
    return null;
  }
}
