// A validator as a Node program: JSON Lines in, JSON Lines out.

const EXAMPLE = '{"name": "…", "input": {…}}';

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
  return referee.evaluate(request.name, request.input, lang, request.explain === true);
}

/** @param {Referee} referee */
async function serve(referee) {
  const { createInterface } = await import("node:readline");
  process.stdout.on("error", () => process.exit());
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim()) process.stdout.write(JSON.stringify(answer(referee, line)) + "\n");
  }
}
