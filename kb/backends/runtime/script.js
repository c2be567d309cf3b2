// A validator as a Node program: JSON Lines in, JSON Lines out.

const EXAMPLE = '{"name": "…", "input": {…}}';
const KEYS = ["game", "name", "input", "variants", "lang", "explain", "players"];
const SLIPS = ["sheet", "player", "others", "inputs", "fields", "args", "with", "variant"];

/**
 * A caller may tag a line with keys of its own, but not with one that was plainly meant as input.
 * @param {Referee} referee @param {Record<string, any>} request @returns {string | undefined}
 */
function strayKey(referee, request) {
  const { entries } = referee.game;
  const entry = typeof request.name === "string" && has(entries, request.name) ? entries[request.name] : {};
  const meant = [...(entry.fields ?? []).map((field) => field.name), ...(entry.columns ?? []), ...SLIPS];
  return Object.keys(request).find((key) => meant.includes(key) && !KEYS.includes(key));
}

/** @param {Referee} referee @param {string} line @returns {Line} */
function answer(referee, line) {
  let request;
  try {
    request = JSON.parse(line.replace(/^\ufeff/, ""));
  } catch (cause) {
    return { error: referee.say("en", "json", { cause: cause.message }) };
  }
  if (!isObject(request) || !has(request, "name")) return { error: referee.say("en", "request", { example: EXAMPLE }) };
  const { game, variants } = referee.game;
  const wanted = request.variants ?? [];
  if ((request.game ?? game) !== game || !Array.isArray(wanted) || wanted.some((id) => !variants.includes(id))) {
    return { error: referee.say("en", "compiled", { game, names: variants.join(", ") || "-" }) };
  }
  const lang = typeof request.lang === "string" ? request.lang : "en";
  const name = strayKey(referee, request);
  if (name) return { error: referee.say(lang, "stray", { name, example: EXAMPLE }) };
  let given = request.input ?? {};
  if (request.players != null && isObject(given)) given = { players: request.players, ...given };
  return referee.evaluate(request.name, given, lang, request.explain === true);
}

/** @param {Referee} referee */
async function serve(referee) {
  const { createInterface } = await import("node:readline");
  process.stdout.on("error", () => process.exit());
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim()) process.stdout.write(JSON.stringify(answer(referee, line)) + "\n");
  }
}
