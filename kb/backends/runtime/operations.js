// The operations that the rules are made of, where JavaScript's own would not do.

/** @typedef {[kind: string, rule: string, name: string, options: string[]]} Site A place that can have a gap. */

/** The result wherever these rules are silent. */
class Open {
  /** @param {...string} rules */
  constructor(...rules) {
    this.rules = [...new Set(rules)].sort();
  }
}

/** The rules have no answer. */
class Gap extends Error {
  /** @param {Site} site @param {number} [found] */
  constructor(site, found) {
    super(site[1]);
    this.site = site;
    this.found = found;
  }
}

class Table {
  /** @param {Site} site @param {[low: number, high: number, value: any][]} rows */
  constructor(site, rows) {
    this.site = site;
    this.rows = rows;
  }

  /** @param {number} key */
  at(key) {
    for (const row of this.rows) if (row[0] <= key && key <= row[1]) return row[2];
    throw new Gap(this.site, key);
  }
}

/** @param {any[]} values @returns {Open | null} */
function silent(values) {
  const open = values.filter((value) => value instanceof Open);
  return open.length ? new Open(...new Set(open.flatMap((value) => value.rules))) : null;
}

/** The operation's result, unless an operand is open. @param {Function} operation @param {...any} operands */
function lift(operation, ...operands) {
  return silent(operands) ?? operation(...operands);
}

/** A loop in which anything may be open. @param {any} source @param {Function} keep @param {Function} make */
function each(source, keep, make) {
  if (source instanceof Open) return source;
  const items = [];
  for (const item of source) {
    const kept = keep(item);
    if (kept) items.push(kept instanceof Open ? kept : make(item));
  }
  return silent(items) ?? items;
}

/** @param {Site} site @param {number} [found] @returns {never} */
function gap(site, found) {
  throw new Gap(site, found);
}

/** Rounds down. @param {number} a @param {number} b @param {Site} [site] */
function divide(a, b, site) {
  if (b === 0) gap(site);
  const rest = a % b;
  return (a - rest) / b - (rest !== 0 && rest < 0 !== b < 0 ? 1 : 0);
}

/** Has the sign of the divisor. @param {number} a @param {number} b @param {Site} [site] */
function remainder(a, b, site) {
  if (b === 0) gap(site);
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

/** @param {any[]} items @param {number} position @param {Site} [site] */
function itemAt(items, position, site) {
  return -items.length <= position && position < items.length ? items.at(position) : gap(site, position);
}

/** @param {any[]} items @param {Site} site */
function some(items, site) {
  return items.length ? items : gap(site);
}

/** @param {number} number @param {number} low @param {number} high @param {Site} site */
function within(number, low, high, site) {
  return low <= number && number <= high ? number : gap(site);
}

/** @param {any[]} items @param {number} low @param {number} high @param {Site} site */
function sized(items, low, high, site) {
  return low <= items.length && items.length <= high ? items : gap(site);
}

/** Negative, zero or positive. Lists compare from left to right. @param {any} a @param {any} b @returns {number} */
function compare(a, b) {
  if (!Array.isArray(a)) return a < b ? -1 : a > b ? 1 : 0;
  for (let at = 0; at < a.length && at < b.length; at++) {
    const order = compare(a[at], b[at]);
    if (order) return order;
  }
  return a.length - b.length;
}

/** @param {any} a @param {any} b @returns {boolean} */
function same(a, b) {
  if (typeof a !== "object") return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/** @param {any} item @param {any[]} items */
function among(item, items) {
  return items.some((other) => same(item, other));
}

/** A yes counts as one. @param {(number | boolean)[]} items @returns {number} */
function sum(items) {
  let total = 0;
  for (const item of items) total += Number(item);
  return total;
}

/** @param {any[]} items */
function min(items) {
  return items.reduce((least, item) => (compare(item, least) < 0 ? item : least));
}

/** @param {any[]} items */
function max(items) {
  return items.reduce((most, item) => (compare(item, most) > 0 ? item : most));
}

/** Both ends included. @param {number} low @param {number} high */
function range(low, high) {
  return Array.from({ length: Math.max(0, high - low + 1) }, (_, step) => low + step);
}
