// The fields in which a game's settings are changed.

import { el } from "../shared/dom";

import type { Setting } from "../shared/types";

/** @param edits The settings that differ from the rules', as `--set` would take them. */
export function drawSetting(setting: Setting, edits: Map<string, string>) {
  const usual = String(setting.value ?? "");
  const field = control(setting, edits.get(setting.id) ?? usual);
  field.id = `setting-${setting.id}`;
  field.addEventListener("input", () => {
    const value =
      field instanceof HTMLInputElement && field.type === "checkbox" ? String(field.checked) : field.value.trim();
    if (value === usual) edits.delete(setting.id);
    else edits.set(setting.id, value);
  });
  const name = setting.id.replaceAll("_", " ");
  const isLong = setting.type === "text" || setting.type.startsWith("[");
  return el(
    "div",
    { class: isLong ? "setting long" : "setting" },
    el("label", { for: field.id }, el("b", {}, name), el("small", {}, setting.doc)),
    field,
    setting.type.startsWith("[") && setting.choices.length > 0 && adder(setting, field),
  );
}

function control({ type, choices }: Setting, value: string) {
  if (type === "bool") return el("input", { type: "checkbox", checked: value === "true" });
  if (type === "int") return el("input", { type: "number", value });
  if (type.startsWith("[") || choices.length === 0) return el("input", { type: "text", value, spellcheck: "false" });
  const none = type.endsWith("?") && el("option", { value: "" }, "None");
  return el(
    "select",
    {},
    none,
    ...choices.map(({ id, name }) => el("option", { value: id, selected: id === value }, name)),
  );
}

/** A menu that adds an item to a list. */
function adder({ id, choices }: Setting, field: HTMLInputElement | HTMLSelectElement) {
  const menu = el(
    "select",
    { "aria-label": `Add to ${id}` },
    el("option", { value: "" }, "Add…"),
    ...choices.map((each) => el("option", { value: each.id }, each.name)),
  );
  menu.addEventListener("change", () => {
    field.value = [field.value.trim(), menu.value].filter(Boolean).join(",");
    menu.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return menu;
}
