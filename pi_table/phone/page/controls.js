// Fields and dialogs. A field's name is its id, and the key of its draft and of its refusal.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { refusalText, waits } from "./parts.js";
import { change, draft, draftOr, dropDraft, state } from "./state.js";

export const button = (kind, onclick, ...label) => h(`button.${kind}`, { type: "button", onclick }, label);

export function refusalAt(field, advice) {
  const refusal = state.refusals.get(field);
  return h("div", { id: `${field}-refusal`, role: "alert" }, refusal && refusalText(refusal, advice));
}

/** The attributes that tie a field to its help and its refusal. */
export function tiedTo(field, hasHelp) {
  const about = `${field}-refusal${hasHelp ? ` ${field}-help` : ""}`;
  return { "aria-describedby": about, "aria-invalid": state.refusals.has(field) && "true" };
}

export const helpAt = (field, help) => help && h("p.help", { id: `${field}-help` }, help);

export function form(submit, ...content) {
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.dataset.sending) return;  // a double tap
    element.dataset.sending = "yes";
    await submit(element);
    delete element.dataset.sending;
  }
  return h("form", { onsubmit, autocomplete: "off" }, content);
}

/** Shows the choice at once, and goes back to the table's if it is refused. */
async function choose(field, value, changeFor) {
  draft(field, value);
  if (await ask(field, changeFor(value))) return;
  dropDraft(field);
  change();
}

export function toggle({ field, label, help, value, changeFor, isWaiting }) {
  const onchange = (event) => choose(field, event.target.checked, changeFor);
  const input = { type: "checkbox", role: "switch", checked: draftOr(field, value), onchange, ...tiedTo(field, help) };
  return h("div.field", { key: field },
    h("label.label", label, h("input.switch", input)),
    isWaiting && waits(),
    helpAt(field, help),
    refusalAt(field),
  );
}

export function chips(kind, name, options, chosen, onchoose) {
  const chip = ({ value, label }) =>
    h("label.chip", { key: value },
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => onchoose(value) }),
      h("span", label),
    );
  return h(`div.chips.${kind}`, options.map(chip));
}

/** An option's label, for `oneOf` with the kind "list". */
export const explained = (picture, name, help) =>
  [picture, h("span.what", h("strong", name), " ", help && h("small", help))];

export function oneOf({ field, label, help, value, options, changeFor, isWaiting, kind }) {
  kind ??= options.length % 3 ? "pairs" : "threes";
  return h("div.field", { key: field },
    h("fieldset", { "aria-describedby": tiedTo(field, help)["aria-describedby"] },
      h("legend.label", label),
      chips(kind, field, options, draftOr(field, value), (chosen) => choose(field, chosen, changeFor)),
    ),
    isWaiting && waits(),
    helpAt(field, help),
    refusalAt(field),
  );
}

/** A dialog has one field, "sheet". `describe` gives its `{title, content}`. */
export function openSheet(describe) {
  dropDraft("sheet");
  state.refusals.delete("sheet");
  change({ sheet: describe });
}

export const closeSheet = () => change({ sheet: null });

export async function askAndClose(wanted) {
  const { sheet } = state;
  const done = await ask("sheet", wanted);
  if (done && state.sheet === sheet) closeSheet();
  return done;
}
