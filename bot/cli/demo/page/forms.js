// The dialog in which a form of the bot's, or the options of a command, are filled in.

import { $, choice, el, tell, ticked } from "./dom.js";

const TEXT = 4, RADIO = 21, PARAGRAPH = 2;
const dialog = $("#form");

/** Show fields. If `send` throws, the dialog stays, with what was typed and the reason. */
export function openDialog(title, fields, send) {
  $("#form-title").textContent = title;
  $("#fields").replaceChildren(...fields);
  tell($("#form-error"));
  $("#form form").onsubmit = (event) => {
    event.preventDefault();
    send().catch((error) => tell($("#form-error"), error.message));
  };
  dialog.showModal();
  $("#fields").scrollTop = 0;
  $("#fields :is(input, select, textarea)")?.focus();
}

export const closeDialog = () => dialog.close();

export function field(label, hint, input, ...more) {
  input.id = `field-${input.name}`;
  const words = [el("label", { htmlFor: input.id }, label), hint && el("small", {}, hint)];
  return el("div", { className: "field" }, ...words, input, ...more);
}

/** Show one of Discord's modals, and hand its values to `send`. */
export function openForm(form, send) {
  const parts = form.components.map(({ label, description, component }) =>
    (component.type === TEXT ? textPart : choicePart)(label, description, component),
  );
  const values = () => Object.fromEntries(parts.map(({ key, read }) => [key, read()]));
  openDialog(form.title, parts.map((part) => part.element), () => send(values()));
}

function textPart(label, hint, { custom_id, style, value, placeholder, required = true, min_length, max_length }) {
  const limits = { required, minLength: min_length, maxLength: max_length };
  const input = el(style === PARAGRAPH ? "textarea" : "input", { name: custom_id, value, placeholder, rows: 4, ...limits });
  return { key: custom_id, element: field(label, hint, input), read: () => input.value };
}

function choicePart(label, hint, { custom_id, type, options, required = true }) {
  const choices = options.map((option) => choice(type === RADIO ? "radio" : "checkbox", custom_id, option));
  const element = el("fieldset", { className: "field" }, el("legend", {}, label), hint && el("small", {}, hint), ...choices);
  element.onchange = () =>
    element.querySelector("input").setCustomValidity(required && !ticked(element).length ? "Choose one." : "");
  element.onchange();
  return { key: custom_id, element, read: () => (type === RADIO ? ticked(element)[0] : ticked(element)) };
}

$("#cancel").onclick = closeDialog;
