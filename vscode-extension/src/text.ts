// Users' words and file names stay text, wherever VS Code would read something else into them.

/** In a label, `$(name)` is an icon. */
export function asLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** In a notification, `[name](command:…)` is a button. */
export function asMessage(text: string): string {
  return text.replaceAll("](", "] (");
}
