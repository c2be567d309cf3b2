// The score pad as the CSV that `ludex score` reads: a row for each player in each round that was started.

/** A spreadsheet would run such a name as a formula. A leading apostrophe makes it text. */
const LIKE_A_FORMULA = /^[=+\-@\p{Cc}]/u;

/** @param {Sheet} sheet @returns {string} */
function padCsv(sheet) {
  const { fields, columns, entry } = sheet;
  const names = sheet.store.names(sheet.count).map((name) => (LIKE_A_FORMULA.test(name) ? `'${name}` : name));
  const cellsOf = (group, input) =>
    group.flatMap((field) => cells(fields, field.name, fields.shape(field), fields.value(field, input)));
  const rows = sheet
    .scoreAll()
    .flatMap(({ started, input }, number) =>
      (started ? input.sheet : []).map((row, seat) => [
        ["name", names[seat]],
        ...(sheet.length > 1 ? [["round", number + 1]] : []),
        ...cellsOf(columns, row),
        ...cellsOf(entry.fields, input),
      ]),
    );
  const lines = [rows[0].map(([header]) => header), ...rows.map((row) => row.map(([, cell]) => cell))];
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${String(cell).replaceAll('"', '""')}"` : cell);
  // The mark at the start makes Excel read it as UTF-8.
  return "\ufeff" + lines.map((line) => line.map(quoted).join(",") + "\r\n").join("");
}

/** A value as headers and cells. @param {Fields} fields @param {string} header @param {Shape} shape @param {any} value */
function cells(fields, header, shape, value) {
  const { speaker } = fields;
  const given = isObject(value) ? value : {};
  if (shape.type === "record") {
    return speaker
      .fields(shape)
      .flatMap((f) => cells(fields, `${header}.${f.name}`, fields.shape(f), fields.value(f, given)));
  }
  if (shape.type === "per") {
    const blank = has(shape, "blank") ? speaker.encode(shape.blank, shape.item) : undefined;
    return speaker
      .options(shape)
      .flatMap((name) => cells(fields, `${header}.${name}`, shape.item, has(given, name) ? given[name] : blank));
  }
  const written = (item) => (typeof item === "boolean" ? (item ? "yes" : "no") : (item ?? ""));
  if (!Array.isArray(value)) return [[header, written(value)]];
  const simple = value.length > 0 && value.every((item) => typeof item !== "object");
  return [[header, simple ? value.map(written).join(",") : JSON.stringify(value)]];
}

/** @param {Sheet} sheet */
function exportPad(sheet) {
  const href = URL.createObjectURL(new Blob([padCsv(sheet)], { type: "text/csv;charset=utf-8" }));
  make("a", { href, download: `${[page.game, table.house, sheet.name].filter(Boolean).join("-")}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
