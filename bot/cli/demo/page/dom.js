// Small helpers for the document.

export const $ = (selector) => document.querySelector(selector);

/** Make an element. Children that are strings become text, never HTML; false and missing ones are left out. */
export function el(tag, properties = {}, ...children) {
  const { dataset, ...rest } = properties;
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(rest)) if (value != null) element[name] = value;
  Object.assign(element.dataset, dataset);
  element.append(...children.filter(Boolean));
  return element;
}

/** Show a sentence in an alert, or hide the alert if there is none. */
export function tell(alert, text) {
  alert.textContent = text ?? "";
  alert.hidden = !text;
}

export const labelOf = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

/** Make a radio button or a checkbox for one of Discord's options. */
export function choice(type, name, option) {
  const input = el("input", { type, name, value: option.value, checked: option.default });
  const words = el("span", {}, labelOf(option), option.description && el("small", {}, option.description));
  return el("label", { className: "choice" }, input, words);
}

export const ticked = (parent) => [...parent.querySelectorAll("input:checked")].map((input) => input.value);

export const howMany = (least, most) => (least === most ? `${least}` : `${least} to ${most}`);
