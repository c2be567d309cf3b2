// The table: how many are playing, and with which house rule. The address holds both, every link
// carries them on, and the page follows them in place. Nothing changes until all the data that the
// page needs has arrived, so words and referee are never of different editions.

/** @type {{players: ?number, house: string, data: Record<string, any>}} */
const table = { players: null, house: "", data: {} };

/**
 * What a page adds. `needs` are kinds of data, and `draw` runs after every change of table.
 * @typedef {{needs?: string[], standard?: string[], start?: () => void, draw?: () => void}} Feature
 */

/** @type {Feature} */
let feature = {};
const standardBlocks = [...byId("_content").children];
let wanted = { players: "", house: "" };

const edition = () => page.editions[table.house];

/** @param {{players?: string | number | null, house?: string}} change */
async function choose(change) {
  const mine = (wanted = { ...wanted, ...change });
  let house = Object.keys(page.editions).includes(mine.house) ? mine.house : "";
  const data = await editionData(house).catch(() => null);
  if (mine !== wanted) return;
  fill(byId("_notices"));
  if (house !== mine.house) notify(say("no_house_rule", { name: mine.house.slice(0, 60) }));
  if (!data) notify(say("failed"));
  else {
    if (house !== table.house) swapBlocks(data.pages?.[page.name]);
    Object.assign(table, { house, data });
  }
  const { counts, any } = edition();
  table.players = Object.keys(counts).includes(String(mine.players)) ? Number(mine.players) : null;
  if (mine.players && !table.players && any) notify(say("no_count", { players: any }));
  wanted = { players: table.players, house: table.house };
  if (data) {
    lasting.put(`table:${page.game}`, { version: 1, ...wanted });
    editAddress((url) => carry(url, table.house));
  }
  showChoices();
  follow(document.body);
  if (data) feature.draw?.();
  document.documentElement.classList.remove("pending");
}

/** The data that this page needs. `standard` has the standard game's, of which a house rule has only the changes. */
async function editionData(house) {
  const each = async (kinds, from) => {
    const present = kinds.filter((kind) => page.editions[from].files[kind]);
    return Object.fromEntries(await Promise.all(present.map(async (kind) => [kind, await load(kind, from)])));
  };
  const [own, standard] = await Promise.all([
    each(["pages", ...(feature.needs ?? [])], house),
    each(feature.standard ?? [], ""),
  ]);
  return { ...own, standard };
}

/** @param {(string | number[])[]} [steps] New blocks, and runs of standard ones */
function swapBlocks(steps = [[0, standardBlocks.length]]) {
  const blocks = steps.flatMap((step) =>
    Array.isArray(step) ? standardBlocks.slice(...step) : built(step, location.href),
  );
  arrange(byId("_content"), blocks);
}

/** @param {URL} url @param {string} house */
function carry(url, house) {
  for (const [name, value] of [
    ["players", table.players],
    ["with", house],
  ]) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

function showChoices() {
  const { counts, any } = edition();
  if (byId("_players")) {
    const numbers = Object.keys(counts);
    const range = [...new Set([numbers[0], numbers.at(-1)])].join("–");
    const options = [["", any], ...Object.entries(counts)].map(([value, text]) => make("option", { value }, text));
    if (byId("_players").textContent !== options.map((option) => option.textContent).join(""))
      fill(byId("_players"), options);
    byId("_players").value = table.players ?? "";
    byId("_players").previousElementSibling.textContent = table.players ?? range;
  }
  if (byId("_house")) {
    byId("_house").value = table.house;
    byId("_house").previousElementSibling.textContent = byId("_house").selectedOptions[0].text;
    byId("_house").parentElement.classList.toggle("chosen", table.house !== "");
  }
  for (const radio of all("[data-count]")) radio.checked = Number(radio.value) === table.players;
  for (const words of all("[data-count-words]")) words.textContent = counts[table.players] ?? any;
  for (const button of all("[data-house]")) button.setAttribute("aria-pressed", button.dataset.house === table.house);
}

/**
 * Brings the figures, the rules for some counts only, and the links in an element into line with the table.
 * @param {HTMLElement} element @param {?number} players @returns {HTMLElement}
 */
function follow(element, players = table.players) {
  for (const figure of all("[data-by-players]", element)) {
    figure.dataset.all ??= figure.textContent;
    const text = JSON.parse(figure.dataset.byPlayers)[players];
    figure.textContent = text ?? figure.dataset.all;
    figure.classList.toggle("settled", text !== undefined);
  }
  for (const part of all("[data-only]", element)) {
    part.classList.toggle("elsewhere", players !== null && !part.dataset.only.split(" ").includes(String(players)));
  }
  followLinks(element);
  return element;
}

/** Links within `data-with` are about that house rule, and lead to it. @param {HTMLElement} element */
function followLinks(element) {
  for (const link of all('a[href]:not([href^="#"])', element)) {
    if (!link.href.startsWith(ROOT.href)) continue;
    const url = openable(new URL(link.href));
    const inGame = page.game && (link.href.startsWith(HOME.href) || link.hreflang);
    link.href = inGame ? carry(url, link.closest("[data-with]")?.dataset.with ?? table.house) : url;
  }
}

/** A link to a rule in the rulebook. @param {string} rule @param {string} title */
function ruleLink(rule, title) {
  const url = new URL(`rules/#${encodeURIComponent(rule)}`, HOME);
  return make("a", { href: carry(openable(url), table.house) }, title);
}

/** @param {Feature} own */
async function startTable(own) {
  feature = own;
  feature.start?.();
  document.addEventListener("change", ({ target }) => {
    if (target.matches("#_players, [data-count]")) choose({ players: target.value });
    if (target.matches("#_house")) choose({ house: target.value });
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-house]");
    if (button) choose({ house: button.dataset.house });
  });
  addEventListener("pageshow", ({ persisted }) => persisted && choose(rememberedTable() ?? {}));
  await choose(wantedTable());
}
