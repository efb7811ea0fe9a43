import { ConfigurationTarget, workspace } from "vscode";
import manifest from "../package.json";

export const SECTION = "cgec-ls";
const KEYS = Object.keys(manifest.contributes.configuration.properties).map((name) => name.split(".")[1]);

/** Only what the user has set: a default sent from here would override `cgec-ls.toml`. */
export function explicitSettings(): Record<string, unknown> {
  const settings = workspace.getConfiguration(SECTION);
  const isSet = (key: string) => (settings.inspect(key)?.workspaceValue ?? settings.inspect(key)?.globalValue) != null;
  return Object.fromEntries(KEYS.filter((key) => key !== "program" && isSet(key)).map((key) => [key, settings.get(key)]));
}

/** Writes where the value in force comes from. */
export async function changeSetting(key: string, value: string): Promise<void> {
  const settings = workspace.getConfiguration(SECTION);
  const isLocal = settings.inspect(key)?.workspaceValue !== undefined;
  await settings.update(key, value, isLocal ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
}
