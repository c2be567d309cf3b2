// Keeps each game that is visited, in the language of the visit, for use with no network.
//
// LANG/GAME/offline.json lists a game's files and their version. Each version has a cache of its own,
// which replaces the last only once it is whole. Pages come from the network when it answers in time,
// so that a corrected rule shows at once. Other files are named for their content, and come from the cache.

const ROOT = self.registration.scope;
const PREFIX = `ludex ${ROOT} `;
const LIST = "offline.json";
const PATIENCE = 1500;
// After one slow answer, pages come from the cache for this long, unless the reader reloads.
const TRUCE = 30_000;
const NAMED_FOR_CONTENT = /\.[0-9a-f]{8,12}\.(min\.)?\w+$/;

let slowUntil = 0;
let queue = Promise.resolve();

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  const game = String(event.data?.keep);
  if (!/^[^/.]+\/[^/.]+\/$/.test(game)) return;
  const reply = (whole) => event.ports[0]?.postMessage(whole);
  queue = queue.then(() => renew(game)).then(reply, () => reply(false));
  event.waitUntil(queue);
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(ROOT)) event.respondWith(respond(request));
});

/** @param {string} game Its folder @returns {Promise<boolean>} Whether a whole copy of it is saved */
async function renew(game) {
  const changed = await keep(game).catch(() => false);
  const games = await savedGames();
  // A new build of one game is likely to be a new build of the others.
  for (const other of changed ? new Set(games.map(({ folder }) => folder)) : []) {
    if (other !== game) await keep(other).catch(() => false);
  }
  const whole = await Promise.all(games.filter(({ folder }) => folder === game).map(isWhole));
  return whole.includes(true);
}

/** @returns {Promise<{name: string, folder: string}[]>} Newest first */
async function savedGames() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
  return names.map((name) => ({ name, folder: name.slice(PREFIX.length).split(" ")[0] }));
}

/** The list goes in last. @param {{name: string, folder: string}} cache */
async function isWhole({ name, folder }) {
  return Boolean(await caches.match(ROOT + folder + LIST, { cacheName: name }));
}

/** Saves a game, or forgets it if the site no longer has it. @param {string} folder @returns {Promise<boolean>} Whether it changed */
async function keep(folder) {
  const list = await fetch(ROOT + folder + LIST, { cache: "no-cache" });
  let name = null;
  if (list.status !== 404) {
    const { version, files } = await list.clone().json();
    name = `${PREFIX}${folder} ${version}`;
    if (await isWhole({ name, folder })) return false;
    const urls = files.map((file) => new URL(file, ROOT).href);
    const responses = await Promise.all(urls.map(download));
    const cache = await caches.open(name);
    await Promise.all(urls.map((url, at) => cache.put(url, responses[at])));
    await cache.put(ROOT + folder + LIST, list);
  }
  for (const old of await savedGames()) {
    if (old.folder === folder && old.name !== name) await caches.delete(old.name);
  }
  return true;
}

/** @param {string} url */
async function download(url) {
  const fixed = NAMED_FOR_CONTENT.test(url);
  const response = (fixed && (await saved(url))) || (await fetch(url, { cache: fixed ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  // Read at once, to free the connection. A copy also loses the mark of a redirect, which a page may not have.
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

/** @param {string} address @returns {Promise<Response | undefined>} */
async function saved(address) {
  const url = new URL(address);
  const plain = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  for (const { name } of await savedGames()) {
    const response = await caches.match(plain, { cacheName: name });
    if (response) return response;
  }
}

/** @param {Request} request */
async function respond(request) {
  const copy = await saved(request.url);
  const waiting = Date.now() < slowUntil && request.cache === "default";
  if (copy && (NAMED_FOR_CONTENT.test(request.url) || waiting)) return copy;
  const fresh = fetch(request, { cache: "no-cache" });
  if (!copy) return fresh.catch(() => unreachable(request));
  const answer = fresh.then((response) => (response.status >= 500 ? copy : response)).catch(() => copy);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const first = await Promise.race([answer, late]);
  if (!first) slowUntil = Date.now() + TRUCE;
  return first ?? copy;
}

/** @param {Request} request */
async function unreachable(request) {
  const notice = `${ROOT}offline.html`;
  return request.mode === "navigate" && (await saved(notice)) ? Response.redirect(notice) : Response.error();
}
