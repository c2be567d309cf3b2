// What the page says of itself, and what the browser remembers. Both the early script and the main one
// start with this file. Keys hold the site's path, because several sites can share one origin.

/**
 * @typedef {object} Edition  The standard game, or the game with one house rule.
 * @property {Record<string, string>} counts  Each player count, in words.
 * @property {string} any  All of them, in words.
 * @property {Record<string, Record<string, number>>} rounds  By sheet and player count.
 * @property {Record<string, string>} files  Its data, by kind.
 */

/**
 * @type {{name: string, root: string, languages: string[], game: ?string, home: ?string,
 *   editions: ?Record<string, Edition>, words: Record<string, string>}}
 */
const page = JSON.parse(document.getElementById("_page").textContent);
const ROOT = new URL(page.root, location.href);
const LANG = document.documentElement.lang;

/** Storage may be blocked or full: then nothing is found, and `put` says that it failed. */
class Store {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /** @param {string} name */
  key(name) {
    return `ludex:${ROOT.pathname}:${name}`;
  }

  /** @param {string} name @returns {?string} */
  text(name) {
    try {
      return window[this.area].getItem(this.key(name));
    } catch {
      return null;
    }
  }

  /** @param {string} name @returns {any} */
  get(name) {
    try {
      return JSON.parse(this.text(name));
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {any} value @returns {boolean} */
  put(name, value) {
    try {
      window[this.area].setItem(this.key(name), JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

const lasting = new Store("localStorage");
const thisVisit = new Store("sessionStorage");

/** The choices last made for this game. @returns {?{players: string, house: string}} */
function rememberedTable() {
  const saved = lasting.get(`table:${page.game}`);
  return saved?.version === 1 ? { players: String(saved.players ?? ""), house: String(saved.house ?? "") } : null;
}

/** A link that makes any choice makes them all. Going back must not undo a choice made since. */
function wantedTable() {
  const query = new URLSearchParams(location.search);
  const linked = { players: query.get("players") ?? "", house: query.get("with") ?? "" };
  const returning = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  return (query.has("players") || query.has("with")) && !returning ? linked : (rememberedTable() ?? linked);
}

/** A folder opened from disk shows a listing, so there its page is named. @param {URL} url */
function openable(url) {
  if (url.protocol === "file:" && url.pathname.endsWith("/")) url.pathname += "index.html";
  return url;
}

/** @param {?string} theme "light", "dark", or null to follow the system */
function applyTheme(theme) {
  const media = { light: "not all", dark: "screen" }[theme] ?? "screen and (prefers-color-scheme: dark)";
  document.getElementById("_dark").media = media;
}
