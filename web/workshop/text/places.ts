// The engine counts lines and characters from 1. JavaScript counts UTF-16 units from 0.

export function offsetOf(text: string, line: number, column: number) {
  let start = 0;
  for (let passed = 1; passed < line; passed++) start = text.indexOf("\n", start) + 1 || text.length;
  const before = [...text.slice(start, start + column * 2)].slice(0, column - 1).join("");
  return start + before.length;
}

export function caretAt(text: string, offset: number) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: [...lines[lines.length - 1]].length + 1 };
}

export function rangeOf(text: string, region: { line: number; column: number; end_line: number; end_column: number }) {
  return { from: offsetOf(text, region.line, region.column), to: offsetOf(text, region.end_line, region.end_column) };
}
