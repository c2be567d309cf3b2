// Runs a game's entries, and folds their clauses' outcomes into verdicts, totals and ranks.
// An outcome is a value, `Open`, or null where the clause does not apply.

/** @typedef {Record<string, any>} Line A result, as JSON. */

const MOST_PLAYERS = 100;

class Referee extends Speaker {
  /** @type {Map<string, Runner>} */
  ready = new Map();

  /**
   * The result of a check, tally, score sheet or value. With `explain`, it has its reasons in words.
   * @param {string} name @param {any} [given] @param {string} lang @param {boolean} explain @returns {Line}
   */
  evaluate(name, given, lang = "en", explain = false) {
    try {
      const { entries } = this.game;
      if (typeof name !== "string" || !has(entries, name)) {
        throw new Refused("entry", { name: cut(name) }, Object.keys(entries));
      }
      if (!this.ready.has(name)) this.ready.set(name, new Runner(this, entries[name]));
      return this.ready.get(name).run(given ?? {}, lang, explain);
    } catch (fault) {
      if (fault instanceof Refused) return { error: fault.words(this, lang) };
      if (!(fault instanceof Gap)) throw fault;
      const [kind, rule, table, options] = fault.site;
      const found = options.length ? options.at(fault.found) : fault.found;
      return { error: this.say(lang, "gap_" + kind, { rule, name: table, found }), rule };
    }
  }
}

/** One entry, with what can be worked out before any input. */
class Runner {
  /** @param {Referee} referee @param {Record<string, any>} entry */
  constructor(referee, entry) {
    const where = (test) => entry.clauses.flatMap((clause, at) => (test(clause) ? [at] : []));
    this.referee = referee;
    this.entry = entry;
    this.adds = where((c) => c.kind === "add");
    this.zeros = Object.fromEntries(this.adds.map((at) => [entry.clauses[at].rule, 0]));
    this.ties = where((c) => c.kind === "tiebreak");
    this.mayOpen = where((c) => c.opens && c.kind !== "show" && c.kind !== "tiebreak");
    this.mayGap = where((c) => c.gaps);
    /** @type {Reader[][]} */
    this.readers = [];
  }

  /** @param {any} given @param {string} lang @param {boolean} explain @returns {Line} */
  run(given, lang, explain) {
    const { entry } = this;
    if (!isObject(given)) {
      const keys = [...(entry.record ? ["sheet"] : []), ...entry.fields.map((f) => f.name), "players"];
      throw new Refused("object", { names: keys.slice(0, 12).join(", "), found: quote(given) });
    }
    const [names, seats] = entry.record ? this.readTable({ ...given }) : [null, [this.read({ ...given })]];
    for (const clause of entry.assumes ?? []) {
      const values = seats.find((seat) => clause.holds(...seat) === false);
      if (values) {
        const why = this.referee.words(clause, clause.figures?.(...values), lang);
        throw new Refused("assume", { rule: clause.rule, why });
      }
    }
    const outcomes = [];
    const lines = (names ? seats : seats.slice(0, 1)).map((values) => {
      const found = entry.run(...values);
      const line = this.line(found);
      outcomes.push(found);
      if (explain || this.mayGap.length) this.explain(line, found, values, lang, explain);
      return line;
    });
    const result = names ? { rows: this.ranked(names, lines, outcomes) } : lines[0];
    if (explain) result.assumed = this.assumed(given, seats[0]);
    return result;
  }

  // ---- Input

  /** @param {number} players */
  readersFor(players) {
    const { referee, entry } = this;
    const groups = () => [entry.fields, entry.record ? referee.game.records[entry.record] : []];
    return (this.readers[players] ??= groups().map((fields) => fieldsReader(referee, fields, players)));
  }

  /** @param {Record<string, any>} given @returns {number} */
  count(given) {
    const [low, high] = this.referee.game.players ?? [1, MOST_PLAYERS];
    const count = readAt("players", (value) => readNumber(value, low, high), take(given, "players"));
    return this.referee.game.players ? count : 1;
  }

  /** With no count given, it is the smallest that the input fits. @param {Record<string, any>} given */
  read(given) {
    const [low, high] = has(given, "players") ? Array(2).fill(this.count(given)) : (this.referee.game.players ?? [1, 1]);
    for (let players = low; ; players++) {
      try {
        return [players, ...readBeside(this.readersFor(players)[0], given, ["players"])];
      } catch (fault) {
        if (players === high || !["number", "list"].includes(fault.phrase)) throw fault;
      }
    }
  }

  /** Each row's name, if it is a whole sheet, and each seat's arguments. @param {Record<string, any>} given */
  readTable(given) {
    const [low, high] = this.referee.game.players;
    const count = has(given, "players") ? this.count(given) : null;
    const key = has(given, "sheet") ? "sheet" : "others";
    const first = key === "sheet" ? [] : [take(given, "player", {})];
    let rest = take(given, key, Array((count ?? low) - 1).fill({}));
    if (!Array.isArray(rest)) {
      throw new Refused("list", { low: low - first.length, high: high - first.length, found: quote(rest) }).at(key);
    }
    const players = first.length + rest.length;
    if (players < low || players > high) throw new Refused("rows", { low, high, found: players }).at(key);
    if ((count ?? players) !== players) throw new Refused("players", { found: count, rows: players }).at("players");
    const [readShared, readRow] = this.readersFor(players);
    const names = first.length ? null : Array(players).fill(null);
    if (names && !this.entry.columns.includes("name")) {
      rest = rest.map((row, at) => {
        if (!isObject(row) || !has(row, "name")) return row;
        const copy = { ...row };
        names[at] = take(copy, "name") ?? null;
        return copy;
      });
    }
    const shared = readBeside(readShared, given, ["players", ...(names ? [] : ["sheet", "player", "others"])]);
    const rows = first.map((row) => readAt("player", readRow, row));
    rows.push(...readAt(key, (items) => readItems(readRow, items), rest));
    return [names, rows.map((row, at) => [players, row, [...rows.slice(at + 1), ...rows.slice(0, at)], ...shared])];
  }

  /** The defaults that were used, for the fields that a form would show. @param {object} given @param {any[]} seat */
  assumed(given, seat) {
    const { entry, referee } = this;
    const [players] = seat;
    let assumed = entry.by_players && !has(given, "players") ? { players } : {};
    const groups = [["", entry.fields, given, seat.slice(entry.record ? 3 : 1)]];
    if (entry.record) {
      const listed = has(given, "sheet") || has(given, "others");
      assumed = listed ? {} : { ...assumed, others: Array(players - 1).fill({}) };
      if (!has(given, "sheet")) {
        groups.push(["player.", referee.game.records[entry.record], given.player ?? {}, Object.values(seat[1])]);
      }
    }
    for (const [prefix, fields, named, values] of groups) {
      fields.forEach((field, at) => {
        if (has(named, field.name) || !shows(field, players, values)) return;
        assumed[prefix + field.name] = referee.encode(values[at], atCount(field, players).shape);
      });
    }
    return assumed;
  }

  // ---- Results

  /** @param {any[]} outcomes @returns {Line} */
  line(outcomes) {
    const { kind, clauses } = this.entry;
    const open = silent(this.mayOpen.map((at) => outcomes[at]))?.rules ?? [];
    if (kind === "sheet" || kind === "tally") {
      const parts = { ...this.zeros };
      const known = this.adds.filter((at) => typeof outcomes[at] === "number");
      for (const at of known) parts[clauses[at].rule] += outcomes[at];
      for (const at of open.length ? this.adds : []) {
        const { rule } = clauses[at];
        if (outcomes[at] instanceof Open && !known.some((other) => clauses[other].rule === rule)) delete parts[rule];
      }
      return { value: sum(Object.values(parts)), parts, open };
    }
    if (kind === "check" || kind === "always") {
      const failed = clauses.filter((clause, at) => clause.kind === "require" && outcomes[at] === false);
      const broken = [...new Set(failed.map((clause) => clause.rule))];
      return { ok: broken.length ? false : open.length ? null : true, broken, open };
    }
    const values = clauses.map((clause, at) => [clause.key, this.referee.encode(outcomes[at], clause.shape)]);
    return { value: kind === "table" ? Object.fromEntries(values) : values[0][1], open };
  }

  /**
   * Works out the words of each clause that speaks. Even if they are not wanted, a gap in them is one.
   * @param {Line} line @param {any[]} outcomes @param {any[]} seat @param {string} lang @param {boolean} wanted
   */
  explain(line, outcomes, seat, lang, wanted) {
    const { referee } = this;
    const reasons = [];
    for (const at of wanted ? outcomes.keys() : this.mayGap) {
      const [clause, outcome] = [this.entry.clauses[at], outcomes[at]];
      const { kind, rule, shape } = clause;
      if (outcome === null || kind === "tiebreak" || (kind === "require" && outcome !== false)) continue;
      const title = labelIn(has(referee.game.titles, rule) ? referee.game.titles[rule] : null, lang, rule);
      const text = clause.key ?? referee.words(clause, clause.figures?.(...seat), lang);
      const figure = shape && { value: referee.encode(outcome, shape), figure: referee.phrase(outcome, shape, lang) };
      reasons.push({ kind, rule, title, text, ...figure });
    }
    if (wanted) line.reasons = reasons;
  }

  /**
   * Level players share a rank. If the rules leave first place unsettled, its rows name the rule.
   * @param {any[]} names @param {Line[]} rows @param {any[][]} outcomes
   */
  ranked(names, rows, outcomes) {
    const ties = this.ties.filter((at) => outcomes[0][at] !== null);
    const ranked = ties.length > 0 && rows.every((row) => !row.open.length);
    const standing = ranked ? breakTies(rows, outcomes.map((found) => ties.map((at) => found[at]))) : [];
    return rows.map((row, at) => {
      row.rank = ranked ? 1 + standing.filter((other) => compare(other, standing[at]) > 0).length : null;
      return names[at] === null ? row : { name: names[at], ...row };
    });
  }
}

/** Removes a key and gives its value. @param {Record<string, any>} object @param {string} key @param {any} [otherwise] */
function take(object, key, otherwise) {
  const value = has(object, key) ? object[key] : otherwise;
  delete object[key];
  return value;
}

/** Each row's total, followed by as many of its keys as are needed and known. @param {Line[]} rows @param {any[][]} keys */
function breakTies(rows, keys) {
  let standing = rows.map((row) => [row.value]);
  for (let step = 0; step < keys[0].length; step++) {
    standing = standing.map((place, at, before) => {
      const level = keys.filter((_, other) => compare(before[other], place) === 0);
      if (level.length === 1 || place.length !== step + 1) return place;
      const unknown = silent(level.map((theirs) => theirs[step]));
      if (unknown && compare(place, max(before)) === 0) rows[at].open = unknown.rules;
      return unknown ? place : [...place, keys[at][step]];
    });
  }
  return standing;
}

/**
 * Whether a form shows the field, given the values of all the fields beside it.
 * @param {Record<string, any>} field @param {number} players @param {any[]} values
 */
function shows(field, players, values) {
  try {
    return !field.when || field.when(players, ...values) !== false;
  } catch (fault) {
    if (fault instanceof Gap) return true;
    throw fault;
  }
}
