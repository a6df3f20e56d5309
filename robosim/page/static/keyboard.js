// Turn the press of a key into the name that robosim's table of keys uses.

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowRight: "→", ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓" };
/** @type {Record<string, string>} */
const SIGN_KEYS = { Period: ".", Comma: ",", BracketLeft: "[", BracketRight: "]" };
const SCROLLING_KEYS = ["↑", "↓", "PageUp", "PageDown"];

/**
 * Returns an empty name for a key that the browser, or the element in focus, needs itself.
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if ((hasModifier && !event.getModifierState("AltGraph")) || event.key === "F5") return "";
  let name = KEY_NAMES[event.key] ?? event.key;
  if (/^\p{L}$/u.test(name)) {
    // On a layout such as Russian, a key counts as the one in the same place on a US keyboard.
    const byPlace = SIGN_KEYS[event.code] ?? event.code.replace("Key", "");
    name = /^[a-z]$/i.test(name) ? name.toUpperCase() : byPlace;
  } else if (event.shiftKey && /^F\d+$/.test(name)) {
    name = `Shift+${name}`;
  }
  const focus = /** @type {HTMLElement} */ (event.composedPath()[0]);
  if (focus.closest("dialog") && name !== "?" && name !== "F1") return "";
  if (name === "Space" && focus.matches("button:focus-visible")) return "";
  return SCROLLING_KEYS.includes(name) && focus.matches(".rows:focus-visible") ? "" : name;
}
