// What a TOML text says, as forms read it.

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(values: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), values);
}

export function tableAt(values: unknown, path: string[]): Table {
  const value = valueAt(values, path);
  return isTable(value) ? value : {};
}

/** A copy with one key set, or with null taken out. */
export function withValue(values: unknown, [key, ...rest]: string[], value: unknown): Table {
  const inner = rest.length > 0 ? withValue(valueAt(values, [key]), rest, value) : value;
  const table = { ...tableAt(values, []), [key]: inner };
  if (inner === null) delete table[key];
  return table;
}

export function textOf(value: unknown) {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

/** An id for a name, which is not among those taken. */
export function idFor(name: string, taken: string[]) {
  const words = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g) ?? ["new"];
  const plain = words.join("_").replace(/^\d/, "the_$&");
  let id = plain;
  for (let number = 2; taken.includes(id); number++) id = `${plain}_${number}`;
  return id;
}

export function capitalised(text: string) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function spaced(id: string) {
  return capitalised(id.replaceAll("_", " "));
}
