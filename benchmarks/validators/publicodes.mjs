// The generated JavaScript beside Publicodes. Run by ../validator_speed.py, which gives the
// validator's path and sends the sheets. Writes each one's microseconds for a sheet, as JSON.

import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Engine from "publicodes";

const { evaluate } = await import(pathToFileURL(process.argv[2]));
const { sheets, tables } = JSON.parse(readFileSync(0, "utf8"));

/** @param {string} key @param {number[]} rows */
const table = (key, rows) => ({ variations: rows.map((alors, at) => ({ si: `${key} = ${at}`, alors })) });

const SEATS = [0, 1, 2, 3];
const PARTS = {
  "faith-table": table("faith", tables.FAITH),
  "final-scoring": "points",
  "score-territories": table("territories", tables.TERRITORIES),
  "score-characters": table("characters", tables.CHARACTERS),
  "score-ventures": "venture_points",
  "score-military": table("stronger", [5, 2, 0, 0]),
  "score-resources": { valeur: "(wood + stone + servants + coins - 2) / 5", arrondi: "oui" },
};
const engine = new Engine({
  ...Object.fromEntries(Object.keys(sheets[0].sheet[0]).map((field) => [field, 0])),
  ...Object.fromEntries(SEATS.map((at) => [`army${at}`, 0])),
  ...Object.fromEntries(Object.values(PARTS).map((rule, at) => [`part${at}`, rule])),
  stronger: { somme: SEATS.map((at) => ({ variations: [{ si: `army${at} > military`, alors: 1 }, { sinon: 0 }] })) },
});

/** Each player's parts only: no checks and no ranks. @param {{sheet: Record<string, number>[]}} given */
function onPublicodes({ sheet }) {
  const armies = Object.fromEntries(sheet.map((player, at) => [`army${at}`, player.military]));
  return sheet.map((player) => {
    engine.setSituation({ ...player, ...armies });
    return Object.fromEntries(Object.keys(PARTS).map((rule, at) => [rule, engine.evaluate(`part${at}`).nodeValue + 0]));
  });
}

/** @param {object} given */
const generated = (given) => evaluate("final_score", given);

for (const given of sheets) {
  deepStrictEqual(onPublicodes(given), generated(given).rows.map((row) => ({ ...row.parts })));
}

/** The best of several passes. @param {(given: any) => unknown} score @param {number} passes */
function microseconds(score, passes) {
  const times = Array.from({ length: passes }, () => {
    const start = performance.now();
    sheets.forEach((given) => score(given));
    return performance.now() - start;
  });
  return (Math.min(...times) * 1000) / sheets.length;
}

console.log(JSON.stringify({ "generated JavaScript": microseconds(generated, 50), Publicodes: microseconds(onPublicodes, 5) }));
