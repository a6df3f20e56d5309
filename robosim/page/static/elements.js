// Find and make elements. Text always goes in as text, never as HTML.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function part(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id */
function copyOfTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (part(document, `#${id}`));
  return document.importNode(template.content, true);
}

/**
 * Leaves the element alone if it has that text already, so that a selection is kept.
 * @param {HTMLElement} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {number} number */
function withCommas(number) {
  return number.toLocaleString("en");
}
