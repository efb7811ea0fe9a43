import { ConfigurationTarget, workspace } from "vscode";
import manifest from "../package.json";

export const SECTION = "cgec-ls";
const KEYS = Object.keys(manifest.contributes.configuration.properties).map((name) => name.split(".")[1]);

export function isSet(key: string): boolean {
  const values = workspace.getConfiguration(SECTION).inspect(key);
  return (values?.workspaceValue ?? values?.globalValue) != null;
}

/** Only what the user has set: a default sent from here would override `cgec-ls.toml`. */
export function explicitSettings(): Record<string, unknown> {
  const settings = workspace.getConfiguration(SECTION);
  return Object.fromEntries(KEYS.filter((key) => key !== "program" && isSet(key)).map((key) => [key, settings.get(key)]));
}

/** Writes where the value in force comes from. */
export async function changeSetting(key: string, value: string): Promise<void> {
  const settings = workspace.getConfiguration(SECTION);
  const isLocal = settings.inspect(key)?.workspaceValue !== undefined;
  await settings.update(key, value, isLocal ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
}

/** From every level, so that `cgec-ls.toml` decides. */
export async function unsetSetting(key: string): Promise<void> {
  const settings = workspace.getConfiguration(SECTION);
  const values = settings.inspect(key);
  if (values?.workspaceValue !== undefined) await settings.update(key, undefined, ConfigurationTarget.Workspace);
  if (values?.globalValue !== undefined) await settings.update(key, undefined, ConfigurationTarget.Global);
}
