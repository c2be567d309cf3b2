// A control for each shape of field. Each is given its value, and calls `set` with the next one.
// A number that is out of bounds is kept as typed and marked, never quietly changed.

const MOST_OPTIONS_IN_A_ROW = 8;
let controlsMade = 0;

const freshId = () => `_control-${++controlsMade}`;

/**
 * One of several, as buttons in a row.
 * @param {string} legend @param {[value: any, label: any][]} options @param {any} chosen @param {(value: any) => void} set
 * @param {string} name The start of each radio's id
 */
function optionButtons(legend, options, chosen, set, name = freshId()) {
  const buttons = options.map(([value, label], at) => {
    const radio = make("input", {
      type: "radio",
      name,
      id: `${name}-${at}`,
      value,
      checked: value === chosen,
      onchange: () => set(value),
    });
    return make("label", {}, radio, make("span", {}, label));
  });
  return make("fieldset.field-group", {}, make("legend", {}, legend), make("div.options", {}, buttons));
}

/**
 * One of several, as the system's own menu.
 * @param {string} label @param {[value: string, label: string][]} options @param {?string} chosen @param {(value: string) => void} set
 * @param {string} id
 */
function optionMenu(label, options, chosen, set, id = freshId()) {
  const select = make(
    "select",
    { id, onchange: () => set(select.value) },
    options.map(([value, text]) => make("option", { value }, text)),
  );
  select.value = chosen ?? "";
  return make("div.field", {}, make("label", { for: id }, label), select);
}

/** @param {string} label @param {() => void} onclick @param {Record<string, any>} more */
function quietButton(label, onclick, more = {}) {
  return make("button.button.quiet", { type: "button", onclick, ...more }, label);
}

class Controls {
  /** @param {Fields} fields */
  constructor(fields) {
    this.fields = fields;
    this.speaker = fields.speaker;
  }

  /** Controls for these fields, of which the irrelevant ones are hidden. @param {Field[]} fields @param {object} given @param {Function} set */
  group(fields, given, set) {
    const hide = () => {
      const relevant = this.fields.relevant(fields, given);
      fields.forEach((field, at) => (controls[at].hidden = !relevant.includes(field)));
    };
    const controls = fields.map((field) => {
      const control = this.control(
        this.fields.shape(field),
        this.fields.label(field),
        this.fields.value(field, given),
        (value) => {
          given = { ...given, [field.name]: value };
          hide();
          set(given);
        },
      );
      control.dataset.field = field.name;
      return control;
    });
    hide();
    return controls;
  }

  /** @param {Shape} shape @param {string} label @param {any} value @param {Function} set @returns {HTMLElement} */
  control(shape, label, value, set) {
    if (shape.type === "number") return this.number(shape, label, value, set);
    if (shape.type === "yes/no") return this.yesNo(label, value, set);
    if (shape.type === "choice") return this.choice(shape, label, value, set);
    if (shape.type === "list") return this.list(shape, label, Array.isArray(value) ? value : [], set);
    const members = shape.type === "per" ? this.members(shape) : this.speaker.fields(shape);
    return make(
      "fieldset.field-group.nested",
      {},
      make("legend", {}, label),
      this.group(members, isObject(value) ? value : {}, set),
    );
  }

  /** A `per` value is edited as a record with a field for each option. @param {Shape} shape @returns {Field[]} */
  members(shape) {
    const blank = has(shape, "blank") ? { default: shape.blank } : {};
    return Object.entries(this.speaker.game.choices[shape.choice]).map(([name, label]) => ({
      name,
      label,
      shape: shape.item,
      ...blank,
    }));
  }

  number(shape, label, value, set) {
    const { low, high } = shape;
    const [id, blank] = [freshId(), this.fields.plain(shape)];
    // A phone's digits-only keypad has no minus sign.
    const input = make("input", {
      id,
      type: "number",
      min: low,
      max: high,
      step: 1,
      value,
      placeholder: blank,
      inputmode: low >= 0 && "numeric",
    });
    const error = make("p.error", { id: `${id}-error` }, say("bounds", shape));
    const fits = () => Number.isInteger(value) && low <= value && value <= high;
    const show = () => {
      error.hidden = value === undefined || fits();
      input.setAttribute("aria-invalid", !error.hidden);
      input.setAttribute("aria-describedby", error.hidden ? "" : error.id);
      [less.disabled, more.disabled] = [value === low, value === high];
    };
    const take = (next) => {
      value = next;
      show();
      set(value);
    };
    const stepper = (sign, step, phrase) => {
      const onclick = () => {
        input.value = Math.min(high, Math.max(low, (Number.isFinite(value) ? Math.round(value) : blank) + step));
        take(input.valueAsNumber);
      };
      // Arrow keys do the same, so these are not tab stops.
      return make("button", { type: "button", tabindex: -1, "aria-label": `${say(phrase)}: ${label}`, onclick }, sign);
    };
    const [less, more] = [stepper("−", -1, "less"), stepper("+", 1, "more")];
    input.addEventListener("input", () =>
      take(input.validity.badInput ? "?" : input.value === "" ? blank : input.valueAsNumber),
    );
    input.addEventListener("focus", () => input.select());
    show();
    return make("div.field", {}, make("label", { for: id }, label), make("div.stepper", {}, less, input, more), error);
  }

  yesNo(label, value, set) {
    const box = make("input.switch", {
      type: "checkbox",
      role: "switch",
      checked: value === true,
      onchange: () => set(box.checked),
    });
    return make("label.field", {}, make("span", {}, label), box);
  }

  choice(shape, label, value, set) {
    const options = this.speaker.options(shape).map((name, at) => [name, this.speaker.option(shape.choice, at, LANG)]);
    return (options.length <= MOST_OPTIONS_IN_A_ROW ? optionButtons : optionMenu)(label, options, value, set);
  }

  list(shape, label, value, set) {
    // An option is for the user to choose, so a new one starts empty.
    const fresh = () => (shape.item.type === "choice" ? null : this.fields.plain(shape.item));
    const items = [...value, ...Array.from({ length: Math.max(0, shape.low - value.length) }, fresh)];
    const group = make("fieldset.field-group.nested");
    const resize = (longer) => {
      if (longer) items.push(fresh());
      else items.pop();
      const { add, remove } = draw();
      (longer ? add || remove : remove || add).focus();
      set([...items]);
    };
    const draw = () => {
      const rows = items.map((item, at) =>
        this.control(shape.item, `${at + 1}.`, item, (next) => {
          items[at] = next;
          set([...items]);
        }),
      );
      const add = items.length < shape.high && quietButton(`+ ${say("add")}`, () => resize(true));
      const remove = items.length > shape.low && quietButton(`− ${say("remove")}`, () => resize(false));
      fill(group, make("legend", {}, label), rows, make("div.actions", {}, add, remove));
      return { add, remove };
    };
    draw();
    return group;
  }
}
