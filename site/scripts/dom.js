// Making elements and loading data. Words always become text nodes; the only HTML that is ever
// parsed is what the build wrote.

const HOME = new URL(page.home ?? ".", location.href);

/** @param {string} id */
const byId = (id) => document.getElementById(id);

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/**
 * An element such as `make("button.quiet", {onclick}, "Undo")`. What is null or false is left out.
 * @param {string} name A tag, and any classes @param {Record<string, any>} attributes @param {...any} children
 * @returns {HTMLElement}
 */
function make(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {...any} children */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/**
 * Like `fill`, but children that stay are not moved: they keep their focus, and need no new layout.
 * @param {HTMLElement} element @param {HTMLElement[]} children
 */
function arrange(element, children) {
  const kept = new Set(children);
  for (const child of [...element.children]) if (!kept.has(child)) child.remove();
  let next = element.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else element.insertBefore(child, next);
  }
}

/** @param {string} key @param {Record<string, any>} details */
function say(key, details = {}) {
  return page.words[key].replace(/\{(\w+)\}/g, (whole, name) => details[name] ?? whole);
}

/**
 * An element that the build wrote. Its links lead from `base`.
 * @param {string} html @param {URL | string} base @returns {HTMLElement}
 */
function built(html, base = new URL("rules/", HOME)) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const [selector, name] of [
    ['a[href^="."]', "href"],
    ["img", "src"],
  ]) {
    for (const element of all(selector, template.content)) {
      element.setAttribute(name, new URL(element.getAttribute(name), base));
    }
  }
  return document.adoptNode(template.content.firstElementChild);
}

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/** One kind of an edition's data. A failure is not kept, so the next call tries again. @param {string} kind @param {string} house */
function load(kind, house) {
  const path = page.editions[house].files[kind];
  if (!loading.has(path)) {
    const fetching = new Promise((resolve, reject) => {
      const script = make("script", { src: new URL(path, HOME) });
      script.onload = () => resolve(script.ludex);
      script.onerror = () => {
        loading.delete(path);
        reject(new Error(`Could not load ${path}`));
      };
      document.head.append(script);
    });
    loading.set(path, fetching);
  }
  return loading.get(path);
}

/** Says something at the top of the page, until the next choice. @param {string} text */
function notify(text) {
  byId("_notices").append(make("p.notice", {}, text));
}

/** The id that the address ends in. */
function anchor() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

/** Changes the address without adding to the history. @param {(url: URL) => void} change */
function editAddress(change) {
  const url = new URL(location.href);
  change(url);
  if (url.href !== location.href) history.replaceState(null, "", url);
}

/** Redraws, and gives the focus back to the element with the id that had it. @param {() => void} redraw */
function keepingFocus(redraw) {
  const { id } = document.activeElement;
  redraw();
  if (id && document.activeElement.id !== id) byId(id)?.focus({ preventScroll: true });
}
