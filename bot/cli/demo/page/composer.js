// The line at the foot of the page: chat, the picker of slash commands, and their options.

import { $, el, tell } from "./dom.js";
import { field, openDialog } from "./forms.js";
import { get, post } from "./server.js";

const INTEGER = 4, NUMBER = 10, ATTACHMENT = 11;
const text = $("#text"), picker = $("#picker");

/** `act(path, body)` sends something to the bot, and throws if that fails. `report` shows such an error. */
export function startComposer(act, report) {
  let catalog = null; // asked for anew each time the picker opens, since it depends on the player and the channel

  async function matches() {
    const typed = text.value.slice(1).trim().toLowerCase();
    const commands = await (catalog ??= get("commands"));
    const rank = ({ name, description }) =>
      [`${typed} `.startsWith(`${name} `), name.startsWith(typed), name.includes(typed), description.toLowerCase().includes(typed)].indexOf(true);
    return commands.filter((command) => rank(command) >= 0).sort((a, b) => rank(a) - rank(b));
  }

  function close() {
    picker.hidden = true;
    catalog = null;
  }

  async function list() {
    if (!text.value.startsWith("/")) return close();
    const entries = (await matches()).map((command) => {
      const onclick = () => choose(command).catch(report);
      return el("button", { onclick, dataset: { command: command.name } }, `/${command.name}`, el("small", {}, command.description));
    });
    picker.replaceChildren(...(entries.length ? entries : [el("small", {}, "No command has that name.")]));
    picker.hidden = !text.value.startsWith("/");
    picker.scrollTop = 0;
  }

  /** Send a command, or first ask for its options. Words after its name go into the first of them. */
  async function choose(command) {
    const rest = text.value.startsWith(`/${command.name} `) ? text.value.slice(command.name.length + 2).trim() : "";
    text.value = "";
    close();
    if (!command.options.length) return act("command", { name: command.name });
    const fields = command.options.map((option) => optionField(command, option));
    const first = fields[0].querySelector("input:not([type=file]), select");
    if (first && rest) first.value = rest;
    const send = async () => act("command", { name: command.name, options: { ...typedOptions(), ...(await files()) } });
    openDialog(`/${command.name}`, [el("small", {}, command.description), ...fields], send);
  }

  async function submit() {
    const typed = text.value.trim();
    if (typed.startsWith("/")) {
      const wanted = typed.slice(1).toLowerCase(); // Enter goes by the name alone, never by the description
      const command = (await matches()).find(({ name }) => name.includes(wanted) || wanted.startsWith(`${name} `));
      if (!command) throw new Error(`There is no command ${typed}.`);
      await choose(command);
    } else if (typed) {
      await act("say", { text: typed });
      text.value = "";
    }
  }

  text.oninput = () => list().catch(report);
  text.addEventListener("keydown", (event) => event.key === "Escape" && close());
  $("header").addEventListener("click", close);
  $("#viewer").addEventListener("change", close);
  $("#slash").onclick = () => {
    text.value = picker.hidden ? "/" : "";
    tell($("#error"));
    list().catch(report);
  };
  $("#composer").onsubmit = (event) => {
    event.preventDefault();
    submit().catch(report);
  };
}

function typedOptions() {
  const inputs = [...document.querySelectorAll("#fields [name]:not([type=file])")].filter((input) => input.value);
  return Object.fromEntries(inputs.map((input) => [input.name, input.suggested?.get(input.value) ?? input.value]));
}

async function files() {
  const uploads = {};
  for (const { name, files: [file] } of document.querySelectorAll("#fields [type=file]")) {
    if (!file) continue;
    const url = await new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
      reader.readAsDataURL(file);
    });
    uploads[name] = { name: file.name, data: url.split(",")[1] ?? "" };
  }
  return uploads;
}

function optionField(command, option) {
  const { name, required, description, type } = option;
  const label = required ? name : `${name} (optional)`;
  if (option.choices?.length) {
    const entries = option.choices.map((one) => el("option", { value: one.value }, one.name));
    return field(label, description, el("select", { name, required }, el("option"), ...entries));
  }
  const input = el("input", { name, required, autocomplete: "off", autocapitalize: "off" });
  if (option.autocomplete) return field(label, description, input, suggestions(command, input));
  if (type === ATTACHMENT) input.type = "file";
  else if (type === INTEGER || type === NUMBER) {
    const limits = { min: option.min_value ?? "", max: option.max_value ?? "" };
    Object.assign(input, { type: "number", step: type === INTEGER ? 1 : "any", ...limits });
  } else if (option.max_length) input.maxLength = option.max_length;
  return field(label, description, input);
}

/** List the bot's suggestions under an input. As in Discord, the input shows one's name and sends its value. */
function suggestions(command, input) {
  const list = el("div", { className: "suggestions" });
  let timer, asked = 0;
  input.suggested = new Map();

  function take({ name, value }) {
    input.suggested.set(name, String(value));
    input.value = name;
    asked += 1;
    list.replaceChildren();
  }

  async function ask() {
    const mine = ++asked;
    const choices = await post("suggest", { name: command.name, focused: input.name, options: typedOptions() });
    if (mine !== asked) return;
    for (const other of document.querySelectorAll("#fields .suggestions")) other.replaceChildren();
    list.append(...choices.map((one) => el("button", { type: "button", onclick: () => take(one) }, one.name)));
  }

  input.onfocus = input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => ask().catch((error) => tell($("#form-error"), error.message)), 150);
  };
  return list;
}
